/** Pans and zooms by mouse, wheel and touch. A press that hardly moves is a tap. */
class Camera {
  static TAP_PIXELS = 6;
  static LARGEST_TILE = 320;

  constructor(stage, bounds, period, {onMove, onTap}) {
    Object.assign(this, {stage, bounds, period, onMove, onTap, pointers: new Map(), travelled: 0, fitted: true});
    stage.addEventListener('pointerdown', event => this.press(event));
    window.addEventListener('pointermove', event => this.drag(event));
    window.addEventListener('pointerup', event => this.release(event));
    window.addEventListener('pointercancel', event => this.pointers.delete(event.pointerId));
    stage.addEventListener('wheel', event => this.wheel(event), {passive: false});
    new ResizeObserver(() => this.resize()).observe(stage);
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

  /** Leaves no margin around the map. */
  fill() {
    const {x, y, width, height} = this.bounds;
    this.lookAt({x: x + width / 2, y: y + height / 2}, Math.max(this.stage.clientWidth / width, this.stage.clientHeight / height) || 1);
  }

  lookAt(point, scale) {
    Object.assign(this, {scale, x: this.middle.x - point.x * scale, y: this.middle.y - point.y * scale});
    this.panBy(0, 0);
  }

  /** How far to move a position to its copy, across the wrap, that is nearest to another or to the middle. */
  lapTo(point, near = this.toMap(this.middle)) {
    const lap = axis => this.period[axis] && Math.round((near[axis] - point[axis]) / this.period[axis]) * this.period[axis];
    return {x: lap('x'), y: lap('y')};
  }

  nearest(point) {
    const lap = this.lapTo(point);
    return {x: point.x + lap.x, y: point.y + lap.y};
  }

  /** The positions on the screen. Of a world that wraps, one whole turn shows, centred on the middle. */
  get shown() {
    const middle = this.toMap(this.middle);
    const half = axis => Math.min(this.middle[axis] / this.scale, (this.period[axis] || Infinity) / 2);
    return {left: middle.x - half('x'), right: middle.x + half('x'), top: middle.y - half('y'), bottom: middle.y + half('y')};
  }

  /** Pans just enough to bring a position well into view. */
  follow(point) {
    const {x, y} = this.toScreen(this.nearest(point));
    const {left, right, top, bottom} = this.shown;
    const margin = Math.min(1.5 * this.scale, this.middle.x, this.middle.y);
    const low = this.toScreen({x: left, y: top});
    const high = this.toScreen({x: right, y: bottom});
    const push = (at, from, to) => Math.max(from + margin - at, 0) + Math.min(to - margin - at, 0);
    const [dx, dy] = [push(x, low.x, high.x), push(y, low.y, high.y)];
    if (dx || dy) this.panBy(dx, dy);
  }

  /** Keeps the middle in place when the stage changes its size. */
  resize() {
    const {x, y} = this.lastMiddle ?? this.middle;
    if (this.fitted) this.fit();
    else this.panBy(this.middle.x - x, this.middle.y - y);
  }

  /** Keeps some of the map in the middle, so that it cannot be lost. Across a wrap it comes round again. */
  panBy(dx, dy) {
    const held = (axis, offset, length) => {
      if (this.endless) return offset;
      const middle = (this.middle[axis] - offset) / this.scale;
      const period = this.period[axis];
      const kept = period ? middle - Math.floor(middle / period) * period
                          : Math.min(Math.max(middle, this.bounds[axis]), this.bounds[axis] + length);
      return this.middle[axis] - kept * this.scale;
    };
    this.x = held('x', this.x + dx, this.bounds.width);
    this.y = held('y', this.y + dy, this.bounds.height);
    this.fitted = false;
    this.lastMiddle = this.middle;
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
    if (event.button !== 0 || event.target.closest('.map-buttons')) return;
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
    this.onTap(this.toMap(this.locate(event)), event.pointerType);
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    this.zoomBy(Math.exp(-pixels / 400), this.locate(event));
  }
}
