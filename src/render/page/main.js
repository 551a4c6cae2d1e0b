const byId = id => document.getElementById(id);
const map = JSON.parse(byId('map-data').textContent);
const grid = new Grid(map.grid);
const state = {view: null, tile: null, start: null, drawQueued: false};
const pictureViews = map.pictures.map(picture => new PictureView(picture, queueDraw));
const ground = map.layers.find(layer => layer.name === map.ground);
const layerViews = map.layers.map(layer => new LayerView(layer, grid, ground));
const camera = new Camera(byId('stage'), map.bounds, {onMove: followCamera, onTap: tap});

function draw() {
  state.drawQueued = false;
  const canvas = byId('canvas');
  const ratio = window.devicePixelRatio;
  canvas.width = canvas.clientWidth * ratio;
  canvas.height = canvas.clientHeight * ratio;
  const context = canvas.getContext('2d');
  context.setTransform(camera.scale * ratio, 0, 0, camera.scale * ratio, camera.x * ratio, camera.y * ratio);
  state.view.draw(context, camera.toMap({x: 0, y: 0}), camera.toMap({x: canvas.clientWidth, y: canvas.clientHeight}));
}

function queueDraw() {
  if (!state.drawQueued) requestAnimationFrame(draw);
  state.drawQueued = true;
}

function followCamera() {
  byId('scene').setAttribute('transform', `translate(${camera.x} ${camera.y}) scale(${camera.scale})`);
  byId('scene').style.setProperty('--pen', `${Math.min(4, Math.max(1, camera.scale / 14))}px`);
  map.starts.forEach((start, index) => {
    const {x, y} = camera.toScreen(grid.centre(start.tile));
    Object.assign(byId('markers').children[index].style, {left: `${x}px`, top: `${y}px`});
  });
  queueDraw();
}

function fillPanel(id, content) {
  byId(id).hidden = !content;
  byId(id).replaceChildren(...content ?? []);
  if (content) byId('side').scrollTop = byId(id).offsetTop;
}

function outline(tile, kind, size) {
  const points = grid.outline(tile, size).join(' ');
  return [element('polygon', {class: 'casing', points}), element('polygon', {class: kind, points, 'data-tile': tile})];
}

/** Dims everything but these tiles. */
function veilAround(tiles) {
  const {x, y, width, height} = map.bounds;
  const far = 20 * Math.max(width, height);
  const sheet = `M${x - far},${y - far}h${2 * far}v${2 * far}h${-2 * far}z`;
  byId('veil').setAttribute('d', tiles.length ? sheet + tiles.map(tile => `M${grid.outline(tile).join(' ')}z`).join('') : '');
}

function showView(view) {
  state.view = view;
  // A board's picture labels its own capitals.
  byId('markers').hidden = map.kind === 'board' && !view.layer;
  fillPanel('key', view.layer && keyPanel(view.layer));
  queueDraw();
}

function selectTile(tile) {
  state.tile = tile;
  byId('selection').replaceChildren(...tile === null ? [] : outline(tile, 'selected', 1));
  fillPanel('tile', tile === null ? null : tilePanel(map, grid, tile, () => selectTile(null)));
}

/** Opens a start's panel, or closes it if it is open. */
function toggleStart(index) {
  state.start = state.start === index ? null : index;
  const start = map.starts[state.start];
  selectTile(null);
  const shares = start?.shares ?? [];
  // A board's tiles have labels that reach nearly to their edges.
  const size = map.kind === 'board' ? 0.94 : 0.88;
  byId('outlines').replaceChildren(...shares.flatMap(share => outline(share.tile, share.kind, size)));
  veilAround(shares.map(share => share.tile));
  fillPanel('start', start && startPanel(map, grid, start, {onClose: () => toggleStart(index), onTile: selectTile}));
  for (const badge of document.querySelectorAll('.badge')) {
    badge.setAttribute('aria-pressed', Number(badge.dataset.start) === state.start);
  }
  // On tiles this small the badge would hide the outlines.
  if (camera.scale < 10) showStart();
}

function showStart() {
  if (state.start === null || map.kind !== 'world') return;
  const tilesAcross = 12;
  const scale = 2 * Math.min(camera.middle.x, camera.middle.y) / tilesAcross;
  camera.lookAt(grid.centre(map.starts[state.start].tile), Math.max(camera.scale, Math.min(scale, 40)));
}

function visitStart(index) {
  toggleStart(index);
  showStart();
}

function tap(point) {
  const tile = grid.tileAt(point, map.grid.wraps);
  const start = map.starts.findIndex(candidate => candidate.tile === tile);
  if (start >= 0) toggleStart(start);
  else selectTile(tile === state.tile || !lookOf(ground, tile) ? null : tile);
}

function setUp() {
  document.body.classList.add(map.kind);
  const views = [...pictureViews, ...layerViews];
  const options = (label, group) =>
    element('optgroup', {label}, group.map(view => element('option', {value: views.indexOf(view)}, view.title)));
  byId('layer').append(options('Pictures', pictureViews), options('Layers', layerViews));
  byId('layer').addEventListener('change', event => showView(views[event.target.value]));
  // A drag that began on a badge ends in a click on it, since the badge moves along. Keys click with no detail.
  byId('markers').append(...map.starts.map((start, index) => startBadge(start, index, event => {
    if (event.detail === 0 || !camera.wasDragged) toggleStart(index);
  })));
  byId('zoom-in').addEventListener('click', () => camera.zoomBy(1.5));
  byId('zoom-out').addEventListener('click', () => camera.zoomBy(1 / 1.5));
  byId('zoom-fit').addEventListener('click', () => camera.fit());
  window.addEventListener('keydown', event => {
    if (event.key !== 'Escape') return;
    if (state.tile !== null) selectTile(null);
    else if (state.start !== null) toggleStart(state.start);
  });
  byId('hint').textContent = map.starts.length
    ? `Select a tile to see what it is, or a ${map.startWord.toLowerCase()} to see the tiles that count for it.`
    : 'Select a tile to see what it is.';
  byId('report').append(...reportPanel(map, visitStart));
  byId('layer').value = Math.max(0, views.findIndex(view => view.name === map.opening));
  showView(views[byId('layer').value]);
  camera.fit();
}

setUp();
