const byId = id => document.getElementById(id);
// `opener` is the row or button that opened a panel, and gets the focus back when it closes.
const state = {view: null, tile: null, start: null, cursor: null, opener: null, drawQueued: false};
// showMap() sets these.
let map, source, grid, ground, views, sitesView, camera;
const explorer = new Explorer(missingWindow, byId('exploring'));

// In pixels.
const BADGE_SIZE = 24;
const LEAST_BADGE_SIZE = 17;
const FINGER_RADIUS = 12;
// In tiles.
const HARBOUR_RADIUS = 0.34;
const SITE_RADIUS = 0.7;

function draw() {
  state.drawQueued = false;
  const canvas = byId('canvas');
  const ratio = window.devicePixelRatio;
  canvas.width = canvas.clientWidth * ratio;
  canvas.height = canvas.clientHeight * ratio;
  const context = canvas.getContext('2d');
  context.setTransform(camera.scale * ratio, 0, 0, camera.scale * ratio, camera.x * ratio, camera.y * ratio);
  const {left, right, top, bottom} = camera.shown;
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  const laps = (period, low, high) => [-period, period, 0].filter((lap, index) =>
    index === 2 || period && lap - 1 < high && lap + period + 1 > low);
  const eachCopy = view => {
    for (const x of laps(grid.period.x, left, right)) {
      for (const y of laps(grid.period.y, top, bottom)) {
        context.save();
        context.translate(x, y);
        view.draw(context, {left: left - x, right: right - x, top: top - y, bottom: bottom - y}, camera.scale);
        context.restore();
      }
    }
  };
  explorer.drawEarlier(context, state.view.name, grid.origin);
  eachCopy(state.view);
  if (byId('routes').checked) drawRoutes(context, map.routes, grid, camera.scale);
  if (drawsSites()) eachCopy(sitesView);
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  if (byId('names').checked) drawNames(context, map.places, grid, camera);
}

/** The pictures of worlds and boards show their own sites. */
function drawsSites() { return state.view.layer || map.kind === 'endless'; }

function missingWindow() {
  const window = source.explore && Explorer.windowAround(grid, camera.shown);
  return window ? () => source.explore(window) : null;
}

function queueDraw() {
  if (!state.drawQueued) requestAnimationFrame(draw);
  state.drawQueued = true;
}

function followCamera() {
  byId('scene').setAttribute('transform', `translate(${camera.x} ${camera.y}) scale(${camera.scale})`);
  byId('scene').style.setProperty('--pen', `${Math.min(4, Math.max(1, camera.scale / 14))}px`);
  for (const [id, tile] of [['reach', map.starts[state.start]?.tile ?? null], ['selection', state.tile], ['cursor', state.cursor]]) {
    const lap = tile === null ? {x: 0, y: 0} : camera.lapTo(grid.centre(tile));
    byId(id).setAttribute('transform', `translate(${lap.x} ${lap.y})`);
  }
  byId('markers').style.setProperty('--badge', Math.min(Math.max(camera.scale, LEAST_BADGE_SIZE) / BADGE_SIZE, 1));
  // On a large tile the badge moves up, and leaves the tile's own symbols in view.
  const lift = camera.scale > 1.5 * BADGE_SIZE ? camera.scale / 2 : 0;
  map.starts.forEach((start, index) => {
    const {x, y} = camera.toScreen(camera.nearest(grid.centre(start.tile)));
    Object.assign(byId('markers').children[index].style, {left: `${x}px`, top: `${y - lift}px`});
  });
  explorer.follow();
  queueDraw();
}

function fillPanel(id, content) {
  const hadFocus = byId(id).contains(document.activeElement);
  byId(id).hidden = !content;
  byId(id).replaceChildren(...content ?? []);
  if (content) byId(id).scrollIntoView();
  if (hadFocus) (content ? byId(id).querySelector('h2') : state.opener?.isConnected ? state.opener : byId('stage')).focus();
}

/** A panel that a row or a button opens lies far from it, so the focus goes along. */
function focusPanel(id, opener) {
  state.opener = opener;
  byId(id).querySelector('h2')?.focus();
}

function showSymbols() {
  const symbols = state.view.symbols ?? [];
  byId('symbols').hidden = !symbols.length;
  byId('symbols').replaceChildren(byId('symbols').firstElementChild, keyList(symbols));
}

function pictureLoaded() {
  showSymbols();
  queueDraw();
}

function outline(tile, kind, size, lap) {
  const points = grid.outline(tile, size, lap).join(' ');
  return [element('polygon', {class: 'casing', points}), element('polygon', {class: kind, points, 'data-tile': tile})];
}

/** Outlines the tiles that count for a start, in one piece across a wrap, and dims all others. */
function showReach(start) {
  const shares = start?.shares ?? [];
  const lapOf = share => camera.lapTo(grid.centre(share.tile), grid.centre(start.tile));
  // A board's tiles have labels that reach nearly to their edges.
  const size = map.kind === 'board' ? 0.94 : 0.88;
  byId('outlines').replaceChildren(...shares.flatMap(share => outline(share.tile, share.kind, size, lapOf(share))));
  const {x, y, width, height} = map.bounds;
  const far = 20 * Math.max(width, height);
  const holes = shares.map(share => `M${grid.outline(share.tile, 1, lapOf(share)).join(' ')}z`).join('');
  byId('veil').setAttribute('d', holes && `M${x - far},${y - far}h${2 * far}v${2 * far}h${-2 * far}z${holes}`);
}

function showView(view) {
  state.view = view;
  // A board's picture labels its own capitals.
  byId('markers').hidden = !map.marksStarts || map.kind === 'board' && !view.layer;
  fillPanel('key', view.layer && keyPanel(view.layer));
  showSymbols();
  queueDraw();
}

function selectTile(tile) {
  state.tile = tile;
  byId('selection').replaceChildren(...tile === null ? [] : outline(tile, 'selected', 1));
  fillPanel('tile', tile === null ? null : tilePanel(map, grid, tile, () => selectTile(null)));
  followCamera();
}

/** Opens a start's panel below that of its tile, or closes both if it is open. The map stays where it is. */
function toggleStart(index) {
  state.start = state.start === index ? null : index;
  const start = map.starts[state.start];
  showReach(start);
  // Closing goes from the top down, so that nothing moves after the focus has returned to its row.
  if (!start) selectTile(null);
  fillPanel('start', start && startPanel(map, grid, start,
    {onClose: () => toggleStart(index), onTile: pointAt, onZoom: () => zoomTo(start.tile)}));
  if (start) selectTile(start.tile);
  for (const badge of document.querySelectorAll('.badge')) badge.classList.toggle('open', Number(badge.dataset.start) === state.start);
}

function zoomTo(tile) {
  if (map.kind === 'board') return;
  const tilesAcross = 12;
  const scale = 2 * Math.min(camera.middle.x, camera.middle.y) / tilesAcross;
  camera.lookAt(grid.centre(tile), Math.max(camera.scale, Math.min(scale, 40)));
}

function visitStart(index, row) {
  toggleStart(index);
  if (state.start === null) return;
  zoomTo(map.starts[index].tile);
  focusPanel('start', row);
}

function visitTile(tile, button) {
  selectTile(tile);
  zoomTo(tile);
  focusPanel('tile', button);
}

/** Shows a row's tile on the map. No panel changes, so the list stays where its reader is. */
function pointAt(tile, row) {
  for (const other of row.parentNode.children) other.classList.toggle('chosen', other === row);
  moveCursor(tile);
}

/** The tile that is drawn at a position, or null. */
function tileShownAt(point) {
  const {left, right, top, bottom} = camera.shown;
  const tile = point.x >= left && point.x <= right && point.y >= top && point.y <= bottom ? grid.tileAt(point) : null;
  return tile !== null && lookOf(ground, tile) ? tile : null;
}

function pick(tile) {
  state.opener = null;
  const start = map.starts.findIndex(candidate => candidate.tile === tile);
  if (start >= 0) toggleStart(start);
  else selectTile(tile === state.tile ? null : tile);
}

/** The tile that a press or the pointer means. An icon stands for its own tile, though it covers others. */
function tileMeantAt(point, pointerType) {
  const distance = place => Math.hypot(camera.nearest(place).x - point.x, camera.nearest(place).y - point.y);
  const finger = pointerType === 'touch' ? FINGER_RADIUS / camera.scale : 0;
  const under = tileShownAt(point);
  // A finger cannot aim at a tile that is smaller than itself, so there the start under it is meant.
  const start = map.starts.find(({tile}) => tile === under || finger > 1 && distance(grid.centre(tile)) <= finger);
  const iconRadius = drawsSites() ? SitesView.sizeAt(camera.scale) / 2 : map.kind === 'board' ? HARBOUR_RADIUS : SITE_RADIUS;
  const [site] = map.sites.filter(own => distance(own) <= Math.max(iconRadius, finger)).sort((a, b) => distance(a) - distance(b));
  return (start ?? site)?.tile ?? under;
}

function tap(point, pointerType) {
  moveCursor(null);
  pick(tileMeantAt(point, pointerType));
  // The panels are out of sight.
  if (isFullScreen()) readOut(state.tile);
}

function isFullScreen() { return byId('stage').classList.contains('full'); }

/** The map covers the whole page. An iPhone has no other full screen. */
function setFullScreen(full) {
  byId('stage').classList.toggle('full', full);
  byId('panels').inert = document.querySelector('header').inert = full;
  byId('full-screen').setAttribute('aria-pressed', full);
  byId('full-screen').setAttribute('aria-label', full ? 'Leave the full screen' : 'Full screen');
  byId('full-screen').title = byId('full-screen').getAttribute('aria-label');
}

/** Zooms around the cursor, so that it stays in sight. */
function zoomBy(factor) {
  if (state.cursor === null) return camera.zoomBy(factor);
  camera.zoomBy(factor, camera.toScreen(camera.nearest(grid.centre(state.cursor))));
  camera.follow(grid.centre(state.cursor));
}

function readOut(tile) {
  byId('readout').hidden = tile === null || !lookOf(ground, tile);
  if (!byId('readout').hidden) byId('readout').textContent = tileReadout(map, grid, tile, state.view.layer);
}

function markCursor(tile) {
  state.cursor = tile;
  byId('cursor').replaceChildren(...tile === null ? [] : outline(tile, 'cursor', 1.1));
  readOut(tile);
}

function moveCursor(tile) {
  markCursor(tile);
  if (tile !== null) camera.follow(grid.centre(tile));
  followCamera();
}

/** The first key only shows the cursor: on the selected tile, or in the middle. */
function withCursor(action) {
  if (state.cursor !== null) action(state.cursor);
  else moveCursor(state.tile ?? grid.tileAt(camera.toMap(camera.middle)) ?? 0);
}

function closeLatest() {
  if (isFullScreen()) setFullScreen(false);
  else if (state.start !== null && (state.tile === null || state.tile === map.starts[state.start].tile)) toggleStart(state.start);
  else if (state.tile !== null) selectTile(null);
  else moveCursor(null);
}

/** Keys work wherever the focus is, but for those that the focused control needs itself. */
function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const focused = selector => event.target.closest?.(selector);
  if (focused('form')) return;
  const stride = event.shiftKey ? 5 : 1;
  const step = (dx, dy) => !focused('select, #side') && (() => withCursor(tile => {
    const {x, y} = grid.coord(tile);
    moveCursor(grid.at({x: x + dx * stride, y: y + dy * stride}) ?? tile);
  }));
  const action = {
    ArrowLeft: step(-1, 0),
    ArrowRight: step(1, 0),
    ArrowUp: step(0, -1),
    ArrowDown: step(0, 1),
    '+': () => zoomBy(1.5),
    '=': () => zoomBy(1.5),
    '-': () => zoomBy(1 / 1.5),
    0: () => camera.fit(),
    Enter: !focused('select, button, #side') && (() => withCursor(tile => pick(lookOf(ground, tile) ? tile : null))),
    Escape: closeLatest,
  }[event.key];
  if (!action) return;
  event.preventDefault();
  if (event.key.startsWith('Arrow')) byId('stage').focus();
  action();
}

function listen() {
  camera = new Camera(byId('stage'), map.bounds, grid.period, {onMove: followCamera, onTap: tap});
  byId('layer').addEventListener('change', event => showView(views[event.target.value]));
  byId('routes').addEventListener('change', queueDraw);
  byId('names').addEventListener('change', queueDraw);
  byId('zoom-in').addEventListener('click', () => zoomBy(1.5));
  byId('zoom-out').addEventListener('click', () => zoomBy(1 / 1.5));
  byId('zoom-fit').addEventListener('click', () => camera.fit());
  byId('full-screen').addEventListener('click', () => setFullScreen(!isFullScreen()));
  byId('stage').addEventListener('pointermove', event => {
    if (event.pointerType === 'mouse') readOut(tileMeantAt(camera.toMap(camera.locate(event))));
  });
  byId('stage').addEventListener('pointerleave', event => {
    if (event.pointerType === 'mouse') readOut(state.cursor);
  });
  window.addEventListener('keydown', pressKey);
}

function showPanels() {
  const orStart = map.starts.length ? `, or a ${map.startWord.toLowerCase()} to see the tiles that count for it` : '';
  byId('hint').replaceChildren(`Select a tile to see what it is${orStart}.`, source.explore ? ' Drag the map to see the land beyond.' : '',
    element('span', {class: 'keys'}, ' Arrow keys move a cursor, Enter selects, + and − zoom.'));
  byId('report').replaceChildren(...reportPanel(map, visitStart));
  // A board lists its harbours among the pieces.
  byId('sites').hidden = !map.sites.length || map.kind === 'board';
  byId('sites').replaceChildren(...sitesPanel(map, grid, visitTile));
  byId('box').hidden = !map.box;
  byId('box').replaceChildren(...map.box ? boxPanel(map.box) : []);
  fillPanel('start', null);
}

/** Takes the data in place of the last, and opens the view of this name. The camera stays where it is. */
function loadMap(data, ownSource, viewName) {
  map = data;
  source = ownSource;
  grid = new Grid(map.grid);
  ground = map.layers.find(layer => layer.name === map.ground);
  sitesView = new SitesView(map, queueDraw);
  const pictureViews = map.pictures.map((picture, index) =>
    new PictureView(picture, pictureLoaded, () => ownSource.picture(index)));
  const layerViews = map.layers.map(layer => new LayerView(layer, grid, ground));
  views = [...pictureViews, ...layerViews];
  if (!camera) listen();
  Object.assign(camera, {bounds: map.bounds, period: grid.period, endless: Boolean(source.explore)});
  Object.assign(state, {tile: null, start: null, cursor: null, opener: null});

  document.title = document.querySelector('h1').textContent = map.title;
  document.body.className = map.kind;
  const options = (label, group) =>
    element('optgroup', {label}, group.map(view => element('option', {value: views.indexOf(view)}, view.title)));
  byId('layer').replaceChildren(options('Pictures', pictureViews), options('Layers', layerViews));
  byId('routes-switch').hidden = !map.routes.length;
  byId('names-switch').hidden = !map.places.length;
  byId('markers').replaceChildren(...map.starts.map(startBadge));
  showPanels();
  byId('layer').value = Math.max(0, views.findIndex(view => view.name === viewName));
  showView(views[byId('layer').value]);
}

/** Shows a map in place of the last. web/viewer.d.ts describes the source. */
function showMap(data, ownSource = {}) {
  explorer.forget();
  loadMap(data, ownSource, data.opening);
  byId('side').scrollTop = 0;
  if (source.explore) camera.fill();
  else camera.fit();
  showReach(null);
  selectTile(null);
  moveCursor(null);
}

/** Shows another window of the same endless map. The land, the selection and the cursor stay where they are. */
function showWindow(data, ownSource) {
  const [before, {tile, cursor, view}] = [grid, state];
  if (view.source) explorer.remember(view, before.origin);
  loadMap(data, ownSource, view.name);
  const shift = {x: grid.origin.x - before.origin.x, y: grid.origin.y - before.origin.y};
  const moved = own => own === null ? null : grid.at({x: before.coord(own).x - shift.x, y: before.coord(own).y - shift.y});
  camera.panBy(shift.x * camera.scale, shift.y * camera.scale);
  selectTile(moved(tile));
  markCursor(moved(cursor));
  followCamera();
}

const storedMap = JSON.parse(byId('map-data').textContent);
if (storedMap) showMap(storedMap);
