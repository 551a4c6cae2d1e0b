// A view draws on a canvas whose unit is the width of a tile.

const lookOf = (layer, tile) => layer.looks[layer.values[tile]];

class PictureView {
  static LEAST_DETAILED_TILE = 76;

  /**
   * A picture with `manyShapes` is rasterised once, since drawing them all would make panning slow.
   * One that is not drawn yet comes from `request`, which gives null if it fails.
   */
  constructor(picture, onLoad, request) {
    Object.assign(this, picture, {onLoad, request});
  }

  async load() {
    this.image = new Image();
    if (!this.url) Object.assign(this, await this.request());
    if (!this.url) return;
    // A board has a second picture with large numbers, for when its tiles are small.
    if (this.largePrint) this.distant = new PictureView(this.largePrint, this.onLoad);
    this.image.addEventListener('load', () => {
      this.source = this.image;
      if (this.manyShapes) {
        this.source = Object.assign(document.createElement('canvas'), {width: this.image.width, height: this.image.height});
        this.source.getContext('2d').drawImage(this.image, 0, 0);
      }
      this.onLoad();
    });
    this.image.src = this.url;
  }

  draw(context, shown, scale) {
    if (!this.image) this.load();
    if (this.distant && scale < PictureView.LEAST_DETAILED_TILE) return this.distant.draw(context);
    if (!this.source) return;
    context.imageSmoothingQuality = 'high';
    // Half a pixel more hides the seam between copies.
    const overlap = 0.5 / context.getTransform().a;
    const {x, y, width, height} = this.frame;
    context.drawImage(this.source, x - overlap, y - overlap, width + 2 * overlap, height + 2 * overlap);
  }
}

/** One layer in flat colours. Tiles that it leaves out show `backdrop`, a second layer, dimmed. */
class LayerView {
  static MOST_SHAPES = 20000;
  static LEAST_PRINTED_TILE = 36;

  constructor(layer, grid, backdrop) {
    Object.assign(this, {layer, grid, backdrop, name: layer.name, title: layer.title});
  }

  colourOf(tile) {
    const backdrop = lookOf(this.backdrop, tile);
    return backdrop && (lookOf(this.layer, tile)?.colour ?? backdrop.dimmed);
  }

  draw(context, shown, scale) {
    const {grid} = this;
    const left = Math.max(0, Math.floor(shown.left / grid.columnWidth) - 1);
    const right = Math.min(grid.width, Math.ceil(shown.right / grid.columnWidth) + 1);
    const top = Math.max(0, Math.floor(shown.top / grid.rowHeight) - 1);
    const bottom = Math.min(grid.height, Math.ceil(shown.bottom / grid.rowHeight) + 1);
    if (right <= left || bottom <= top) return;
    if ((right - left) * (bottom - top) > LayerView.MOST_SHAPES) {
      this.bricks ??= this.drawBricks();
      context.imageSmoothingEnabled = false;
      context.drawImage(this.bricks, 0, 0, (grid.width + grid.stagger.x) * grid.columnWidth,
        (grid.height + grid.stagger.y) * grid.rowHeight);
      return;
    }
    const sides = new Path2D();
    for (let y = top; y < bottom; ++y) {
      for (let tile = y * grid.width + left; tile < y * grid.width + right; ++tile) {
        const colour = this.colourOf(tile);
        if (!colour) continue;
        const corners = grid.outline(tile, 1.01);
        context.fillStyle = colour;
        context.beginPath();
        for (const corner of corners) context.lineTo(...corner);
        context.fill();
        if (this.layer.printed && scale >= LayerView.LEAST_PRINTED_TILE) this.print(context, tile);
        if (this.layer.marksSides) this.addSides(sides, corners, this.layer.values[tile]);
      }
    }
    Object.assign(context, {strokeStyle: '#1565c0', lineWidth: 0.2, lineCap: 'round'}).stroke(sides);
  }

  /** The value on its tile. Browsers draw no font smaller than a pixel, so it is drawn large and scaled down. */
  print(context, tile) {
    if (!lookOf(this.layer, tile)) return;
    const {x, y} = this.grid.centre(tile);
    context.save();
    context.transform(0.01, 0, 0, 0.01, x, y);
    Object.assign(context, {font: 'bold 26px sans-serif', textAlign: 'center', textBaseline: 'middle',
      fillStyle: '#fff', strokeStyle: '#10151a', lineWidth: 4, lineJoin: 'round'});
    context.strokeText(this.layer.values[tile], 0, 0, 80);
    context.fillText(this.layer.values[tile], 0, 0, 80);
    context.restore();
  }

  addSides(path, corners, bits) {
    corners.forEach((corner, side) => {
      if (!(bits >> side & 1)) return;
      path.moveTo(...corner);
      path.lineTo(...corners[(side + 1) % corners.length]);
    });
  }

  /** A pixel a tile, or two where rows or columns are staggered, for tiles too small to show their corners. */
  drawBricks() {
    const {grid} = this;
    const [across, down] = [1 + 2 * grid.stagger.x, 1 + 2 * grid.stagger.y];
    const canvas = Object.assign(document.createElement('canvas'),
      {width: across * (grid.width + grid.stagger.x), height: down * (grid.height + grid.stagger.y)});
    const context = canvas.getContext('2d');
    const image = context.createImageData(canvas.width, canvas.height);
    const pixels = new DataView(image.data.buffer);
    for (let tile = 0; tile < grid.width * grid.height; ++tile) {
      const colour = this.colourOf(tile);
      if (!colour) continue;
      const {x, y} = grid.shifted(grid.coord(tile));
      const offset = 4 * (down * y * canvas.width + across * x);
      const rgba = parseInt(`${colour.slice(1)}ff`, 16);
      pixels.setUint32(offset, rgba);
      pixels.setUint32(offset + 4 * ((down - 1) * canvas.width + across - 1), rgba);
    }
    context.putImageData(image, 0, 0);
    return canvas;
  }
}

/** The sites, large enough to find at any zoom. */
class SitesView {
  static LEAST_PIXELS = 28;
  static MOST_PIXELS = 56;

  constructor({sites, siteTypes}, onLoad) {
    this.sites = sites;
    this.icons = siteTypes.map(type => Object.assign(new Image(), {onload: onLoad, src: type.icon}));
  }

  /** An icon's width, in tiles. */
  static sizeAt(scale) { return Math.min(Math.max(1.4 * scale, SitesView.LEAST_PIXELS), SitesView.MOST_PIXELS) / scale; }

  draw(context, shown, scale) {
    const size = SitesView.sizeAt(scale);
    for (const site of this.sites) {
      const {x, y} = site;
      const inside = x > shown.left - size && x < shown.right + size && y > shown.top - size && y < shown.bottom + size;
      if (inside && this.icons[site.type].complete) context.drawImage(this.icons[site.type], x - size / 2, y - size / 2, size, size);
    }
  }
}

/** An endless world's roads and trails from site to site, which may run on far beyond the window. */
function drawRoutes(context, routes, grid, scale) {
  Object.assign(context, {lineCap: 'round', lineJoin: 'round'});
  for (const [colour, pixels] of [['#10151a', 5], ['#ffd23e', 2.5]]) {
    for (const route of routes) {
      context.setLineDash(route.kind === 'trail' ? [6 / scale, 6 / scale] : []);
      context.beginPath();
      for (const [x, y] of route.course ?? []) context.lineTo(x - grid.origin.x + 0.5, y - grid.origin.y + 0.5);
      Object.assign(context, {strokeStyle: colour, lineWidth: pixels / scale}).stroke();
    }
  }
}

/** The names of the places that are large enough at this zoom, largest first, where each has room. */
function drawNames(context, places, grid, camera) {
  const LEAST_PLACE_PIXELS = 60;
  const taken = [];
  Object.assign(context, {textAlign: 'center', textBaseline: 'middle', lineJoin: 'round', lineWidth: 3, strokeStyle: '#10151ac0'});
  for (const place of [...places].sort((a, b) => b.tiles - a.tiles)) {
    const across = Math.sqrt(Math.max(place.tiles, 2)) * camera.scale;
    if (across < LEAST_PLACE_PIXELS) break;
    const size = Math.min(11 + across / 90, 17);
    context.font = `${place.water ? 'italic' : '600'} ${size}px Georgia, serif`;
    const {x, y} = camera.toScreen(camera.nearest(grid.centre(place.tile)));
    const half = context.measureText(place.name).width / 2 + 4;
    if (taken.some(other => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < size + 4)) continue;
    taken.push({x, y, half});
    context.fillStyle = place.water ? '#d5ecff' : '#fff';
    context.strokeText(place.name, x, y);
    context.fillText(place.name, x, y);
  }
}
