/** Where tiles lie, in tile widths. Odd rows of pointy-top hexes are shifted right, and odd columns of flat-top ones down. */
class Grid {
  constructor(description) {
    Object.assign(this, description);
    this.stagger = {x: this.shape === 'hex' || this.shape === 'iso' ? 0.5 : 0, y: this.shape === 'hex-flat' ? 0.5 : 0};
    // 0 where the edges do not join.
    this.period = {x: this.wraps.x ? this.width * this.columnWidth : 0, y: this.wraps.y ? this.height * this.rowHeight : 0};
  }

  coord(tile) { return {x: tile % this.width, y: Math.floor(tile / this.width)}; }
  shifted({x, y}) { return {x: x + (y & 1) * this.stagger.x, y: y + (x & 1) * this.stagger.y}; }

  /** Its coordinates as the user knows them: a window's are those of the endless world. */
  place(tile) {
    const {x, y} = this.coord(tile);
    return `${x + this.origin.x}, ${y + this.origin.y}`;
  }

  /** The tile at any coordinate, wrapped; null beyond an edge. */
  at({x, y}) {
    const column = this.wraps.x ? (x % this.width + this.width) % this.width : x;
    const line = this.wraps.y ? (y % this.height + this.height) % this.height : y;
    return column >= 0 && line >= 0 && column < this.width && line < this.height ? line * this.width + column : null;
  }

  centreOf(coord) {
    const {x, y} = this.shifted(coord);
    return {x: (x + 0.5) * this.columnWidth, y: (y + 0.5) * this.rowHeight};
  }

  centre(tile) { return this.centreOf(this.coord(tile)); }

  outline(tile, size = 1, lap = {x: 0, y: 0}) {
    const {x, y} = this.centre(tile);
    return this.corners.map(([dx, dy]) => [x + lap.x + dx * size, y + lap.y + dy * size]);
  }

  /** The tile whose centre is nearest, or null outside the map. */
  tileAt(point) {
    const [column, line] = [Math.floor(point.x / this.columnWidth), Math.floor(point.y / this.rowHeight)];
    const distance = coord => Math.hypot(this.centreOf(coord).x - point.x, this.centreOf(coord).y - point.y);
    const around = [-1, 0, 1].flatMap(dx => [-1, 0, 1].map(dy => ({x: column + dx, y: line + dy})));
    return this.at(around.sort((a, b) => distance(a) - distance(b))[0]);
  }
}
