// A view draws on a canvas whose unit is the width of a tile.

const lookOf = (layer, tile) => layer.looks[layer.values[tile]];

class PictureView {
  constructor(picture, onLoad) {
    this.name = picture.name;
    this.title = picture.title;
    this.frame = picture.frame;
    this.image = new Image();
    this.image.addEventListener('load', onLoad);
    this.image.src = picture.url;
  }

  draw(context) {
    if (!this.image.complete) return;
    context.imageSmoothingQuality = 'high';
    context.drawImage(this.image, this.frame.x, this.frame.y, this.frame.width, this.frame.height);
  }
}

/** One layer in flat colours. Tiles that it leaves out show `backdrop`, a second layer, dimmed. */
class LayerView {
  static MOST_SHAPES = 20000;

  constructor(layer, grid, backdrop) {
    Object.assign(this, {layer, grid, backdrop, name: layer.name, title: layer.title});
  }

  colourOf(tile) { return lookOf(this.layer, tile)?.colour ?? lookOf(this.backdrop, tile)?.dimmed; }

  draw(context, topLeft, bottomRight) {
    const {grid} = this;
    const left = Math.max(0, Math.floor(topLeft.x) - 1);
    const right = Math.min(grid.width, Math.ceil(bottomRight.x) + 1);
    const top = Math.max(0, Math.floor(topLeft.y / grid.rowHeight) - 1);
    const bottom = Math.min(grid.height, Math.ceil(bottomRight.y / grid.rowHeight) + 1);
    if ((right - left) * (bottom - top) > LayerView.MOST_SHAPES) {
      this.bricks ??= this.drawBricks();
      context.imageSmoothingEnabled = false;
      context.drawImage(this.bricks, 0, 0, grid.width + 0.5, grid.height * grid.rowHeight);
      return;
    }
    for (let y = top; y < bottom; ++y) {
      for (let tile = y * grid.width + left; tile < y * grid.width + right; ++tile) {
        const colour = this.colourOf(tile);
        if (!colour) continue;
        context.fillStyle = colour;
        context.beginPath();
        for (const corner of grid.outline(tile, 1.01)) context.lineTo(...corner);
        context.fill();
      }
    }
  }

  /** Two pixels a tile, for when tiles are too small to show their corners. */
  drawBricks() {
    const {grid} = this;
    const canvas = Object.assign(document.createElement('canvas'), {width: 2 * grid.width + 1, height: grid.height});
    const context = canvas.getContext('2d');
    const image = context.createImageData(canvas.width, canvas.height);
    const pixels = new DataView(image.data.buffer);
    for (let tile = 0; tile < grid.width * grid.height; ++tile) {
      const colour = this.colourOf(tile);
      if (!colour) continue;
      const {x, y} = grid.coord(tile);
      const offset = 4 * (y * canvas.width + 2 * (x + grid.shift(y)));
      const rgba = parseInt(`${colour.slice(1)}ff`, 16);
      pixels.setUint32(offset, rgba);
      pixels.setUint32(offset + 4, rgba);
    }
    context.putImageData(image, 0, 0);
    return canvas;
  }
}
