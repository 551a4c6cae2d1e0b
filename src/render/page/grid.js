/** Where tiles lie, in tile widths. Odd rows of hexes are shifted right. */
class Grid {
  constructor({shape, width, height}) {
    this.hexes = shape === 'hex';
    this.width = width;
    this.height = height;
    this.rowHeight = this.hexes ? Math.sqrt(3) / 2 : 1;
    const third = this.rowHeight / 3;
    this.corners = this.hexes
      ? [[0.5, -third], [0.5, third], [0, 2 * third], [-0.5, third], [-0.5, -third], [0, -2 * third]]
      : [[0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]];
  }

  shift(row) { return this.hexes ? (row & 1) / 2 : 0; }
  coord(tile) { return {x: tile % this.width, y: Math.floor(tile / this.width)}; }

  centre(tile) {
    const {x, y} = this.coord(tile);
    return {x: x + 0.5 + this.shift(y), y: (y + 0.5) * this.rowHeight};
  }

  outline(tile, size = 1) {
    const {x, y} = this.centre(tile);
    return this.corners.map(([dx, dy]) => [x + dx * size, y + dy * size]);
  }

  /** The tile whose centre is nearest, or null outside the map. */
  tileAt(point, wraps) {
    const upper = Math.floor(point.y / this.rowHeight - 0.5);
    const [near] = [upper, upper + 1].map(y => {
      const x = Math.floor(point.x - this.shift(y));
      return {x, y, distance: Math.hypot(point.x - x - 0.5 - this.shift(y), point.y - (y + 0.5) * this.rowHeight)};
    }).sort((a, b) => a.distance - b.distance);
    // The seam cuts the last hex of each odd row, and its other half shows at the west edge.
    if (wraps && near.x === -1 && point.x >= 0) near.x = this.width - 1;
    const inside = near.x >= 0 && near.y >= 0 && near.x < this.width && near.y < this.height;
    return inside ? near.y * this.width + near.x : null;
  }
}
