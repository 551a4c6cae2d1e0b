/** Pans and zooms by mouse, wheel, touch and keys. A press that hardly moves is a tap. */
class Camera {
  static TAP_PIXELS = 6;
  static LARGEST_TILE = 320;

  constructor(stage, bounds, {onMove, onTap}) {
    Object.assign(this, {stage, bounds, onMove, onTap, pointers: new Map(), travelled: 0, fitted: true});
    stage.addEventListener('pointerdown', event => this.press(event));
    window.addEventListener('pointermove', event => this.drag(event));
    window.addEventListener('pointerup', event => this.release(event));
    window.addEventListener('pointercancel', event => this.pointers.delete(event.pointerId));
    stage.addEventListener('wheel', event => this.wheel(event), {passive: false});
    stage.addEventListener('keydown', event => this.key(event));
    new ResizeObserver(() => this.fitted ? this.fit() : this.panBy(0, 0)).observe(stage);
  }

  get middle() { return {x: this.stage.clientWidth / 2, y: this.stage.clientHeight / 2}; }
  get wasDragged() { return this.travelled > Camera.TAP_PIXELS; }
  get fittingScale() {
    return 0.98 * Math.min(this.stage.clientWidth / this.bounds.width, this.stage.clientHeight / this.bounds.height) || 1;
  }

  toScreen({x, y}) { return {x: this.x + x * this.scale, y: this.y + y * this.scale}; }
  toMap({x, y}) { return {x: (x - this.x) / this.scale, y: (y - this.y) / this.scale}; }

  fit() {
    const {x, y, width, height} = this.bounds;
    this.lookAt({x: x + width / 2, y: y + height / 2}, this.fittingScale);
    this.fitted = true;
  }

  lookAt(point, scale) {
    Object.assign(this, {scale, x: this.middle.x - point.x * scale, y: this.middle.y - point.y * scale});
    this.panBy(0, 0);
  }

  /** Keeps some of the map in the middle, so that it cannot be lost. */
  panBy(dx, dy) {
    const held = (offset, middle, start, length) =>
      Math.min(Math.max(offset, middle - (start + length) * this.scale), middle - start * this.scale);
    this.x = held(this.x + dx, this.middle.x, this.bounds.x, this.bounds.width);
    this.y = held(this.y + dy, this.middle.y, this.bounds.y, this.bounds.height);
    this.fitted = false;
    this.onMove();
  }

  zoomBy(factor, around = this.middle) {
    const anchor = this.toMap(around);
    const largest = Math.max(Camera.LARGEST_TILE, 2 * this.fittingScale);
    this.scale = Math.min(Math.max(this.scale * factor, this.fittingScale / 2), largest);
    const moved = this.toScreen(anchor);
    this.panBy(around.x - moved.x, around.y - moved.y);
  }

  locate(event) {
    const box = this.stage.getBoundingClientRect();
    return {x: event.clientX - box.left, y: event.clientY - box.top};
  }

  press(event) {
    if (event.button !== 0 || event.target.closest('#zoom')) return;
    this.travelled = this.pointers.size === 0 ? 0 : Infinity;
    this.pointers.set(event.pointerId, this.locate(event));
  }

  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const now = this.locate(event);
    const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    if (!this.wasDragged) this.travelled = distance(now, before);
    if (!this.wasDragged) return;
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.pointers.set(event.pointerId, now);
    this.panBy((now.x - before.x) / this.pointers.size, (now.y - before.y) / this.pointers.size);
    if (other && distance(before, other) > 0) {
      this.zoomBy(distance(now, other) / distance(before, other), {x: (now.x + other.x) / 2, y: (now.y + other.y) / 2});
    }
  }

  release(event) {
    if (!this.pointers.delete(event.pointerId) || this.wasDragged || event.target.closest?.('button')) return;
    this.onTap(this.toMap(this.locate(event)));
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    this.zoomBy(Math.exp(-pixels / 400), this.locate(event));
  }

  key(event) {
    if (event.target !== this.stage || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = 40;
    const action = {
      ArrowLeft: () => this.panBy(step, 0),
      ArrowRight: () => this.panBy(-step, 0),
      ArrowUp: () => this.panBy(0, step),
      ArrowDown: () => this.panBy(0, -step),
      '+': () => this.zoomBy(1.5),
      '=': () => this.zoomBy(1.5),
      '-': () => this.zoomBy(1 / 1.5),
      0: () => this.fit(),
      Enter: () => this.onTap(this.toMap(this.middle)),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
