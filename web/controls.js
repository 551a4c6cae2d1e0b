/* global element, showMap */
// Ties the form, the address and the worker to the viewer of src/render/page.
import {playersField, settingFields} from './fields.js';
import {Flags} from './flags.js';
import {Abandoned, WorkerClient} from './worker_client.js';

/** @import {Choices, PresetSummary} from './mapgen.mjs' */
/** @typedef {{name: string, bytes: Uint8Array<ArrayBuffer> | string, notes: string[]}} Download */

const KINDS = {world: 'Worlds', board: 'Boards', endless: 'Endless maps'};
const FORMAT_TITLES = new Map(Object.entries({
  png: 'PNG', svg: 'SVG', html: 'Page', tiled: 'Tiled', freeciv: 'Freeciv', wesnoth: 'Wesnoth', civ5: 'Civ V',
  civ7: 'Civ VII', unciv: 'Unciv', geojson: 'GeoJSON', csv: 'CSV', heightmap: 'Heightmap',
}));
/** A preset's own window takes seconds to draw. */
const FIRST_WINDOW = '0,0,96x64';

/** @param {string} id */
const part = id => /** @type {HTMLElement} */ (document.getElementById(id));
const presetMenu = /** @type {HTMLSelectElement} */ (part('preset'));
const seedInput = /** @type {HTMLInputElement} */ (part('seed'));
const worker = new WorkerClient();
/** What the form says, which the map follows on Generate. */
let flags = new Flags();
/** @type {PresetSummary[]} */
let presets = [];
let generations = 0;

/** @param {string} text @param {'muted' | 'bad'} look @param {string} place */
function say(text, look = 'muted', place = 'status') {
  Object.assign(part(place), {textContent: text, className: look});
}

/** @param {unknown} error @param {string} [place] */
function complain(error, place) {
  if (!(error instanceof Abandoned)) say(error instanceof Error ? error.message : `${error}`, 'bad', place);
}

async function showPresets() {
  if (!presets.length) presets = await worker.ask('presets');
  const name = flags.get('preset') ?? '';
  const preset = presets.find(known => known.name === name);
  presetMenu.replaceChildren(...preset ? [] : [element('option', {}, name)], ...Object.entries(KINDS).map(([kind, label]) =>
    element('optgroup', {label}, presets.filter(own => own.kind === kind).map(own => element('option', {}, own.name)))));
  presetMenu.value = name;
  part('about').textContent = preset?.description ?? '';
}

/** Builds the fields anew, since one choice changes what the others offer. */
async function showFields() {
  const [asked, address] = [flags, flags.address];
  const choices = await worker.ask('choices', flags.recipe);
  if (asked !== flags || address !== flags.address) return showFields();
  const focused = document.activeElement?.id;
  const changed = () => void showFields().catch(complain);
  part('players-field').replaceChildren(...playersField(choices, flags, changed));
  part('fields').replaceChildren(...settingFields(choices, flags, changed));
  if (focused) part(focused)?.focus({preventScroll: true});
}

/** @param {Download} download */
function save({name, bytes, notes}) {
  const url = URL.createObjectURL(new Blob([bytes], {type: 'application/octet-stream'}));
  element('a', {href: url, download: name}).click();
  // The browser gives no sign when it has read it.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  say([`Saved ${name}.`, ...notes.map(note => `Note: ${note}`)].join('\n'), 'muted', 'saved');
}

/** @param {string} map @param {Choices} choices */
function downloadButtons(map, {kind, exports}) {
  /** @param {string} format @param {() => Promise<Download>} make */
  const button = (format, make) => element('button', {
    id: `save-${format}`, class: 'plain', type: 'button',
    onclick: () => {
      say('Working…', 'muted', 'saved');
      make().then(save, error => complain(error, 'saved'));
    },
  }, FORMAT_TITLES.get(format) ?? format);
  /** @type {('png' | 'svg' | 'html')[]} */
  const pictures = kind === 'endless' ? ['png', 'html'] : ['png', 'svg', 'html'];
  return [
    button('map.json', async () => ({name: 'map.json', bytes: map, notes: []})),
    ...pictures.map(format => button(format, () => worker.ask('draw', map, {format}))),
    ...exports.map(to => button(to, () => worker.ask('export', map, {to}))),
  ];
}

/** @param {Flags} made @param {boolean} isNew false if the address asked for it */
async function makeAndShow(made, isNew) {
  const began = performance.now();
  const map = await worker.ask('generate', made.recipe);
  /** @param {number} picture @returns {Promise<PageData>} */
  const pageData = async picture => JSON.parse(await worker.ask('pageData', map, picture));
  const [data, choices] = await Promise.all([pageData(0), worker.ask('choices', made.recipe)]);
  // Before the title changes, which the entry that is left must keep.
  if (isNew && location.hash !== `#${made.address}`) history.pushState(null, '', `#${made.address}`);
  else history.replaceState(null, '', `#${made.address}`);
  showMap(data, index => pageData(index).then(more => more.pictures[index], error => {
    complain(error);
    return null;
  }));
  part('command').textContent = made.commandLine;
  part('downloads').replaceChildren(...downloadButtons(map, choices));
  say('', 'muted', 'saved');
  part('share').hidden = false;
  const trouble = !data.report.ok ? ' A hard rule is broken: see the report.'
    : data.report.balanced ? '' : ' A balance goal is missed: see the report.';
  say(`Made in ${((performance.now() - began) / 1000).toFixed(1)} s.${trouble}`, trouble ? 'bad' : 'muted');
}

/** A map that is still being made gives way. @param {boolean} isNew */
async function generate(isNew) {
  // 32 bits are short enough to read out and type again.
  seedInput.value = seedInput.value || `${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  flags.set('seed', seedInput.value);
  if (part('stage').hasAttribute('aria-busy')) worker.stop();
  const own = ++generations;
  part('stage').setAttribute('aria-busy', 'true');
  say(presets.length ? 'Generating…' : 'Loading…');
  try {
    await Promise.all([showPresets(), showFields().catch(() => {}), makeAndShow(new Flags(flags.address), isNew)]);
  } catch (error) {
    complain(error);
  }
  if (own === generations) part('stage').removeAttribute('aria-busy');
}

function followAddress() {
  flags = new Flags(location.hash.slice(1));
  flags.set('preset', flags.get('preset') ?? 'continents');
  seedInput.value = flags.get('seed') ?? '';
  part('players-field').replaceChildren();
  part('fields').replaceChildren();
  generate(false);
}

/** Drops every setting, and keeps the seed. */
function startFromPreset() {
  flags = new Flags();
  flags.set('preset', presetMenu.value);
  flags.set('seed', seedInput.value || null);
  if (presets.find(preset => preset.name === presetMenu.value)?.kind === 'endless') flags.set('window', FIRST_WINDOW);
  say('');
  Promise.all([showPresets(), showFields()]).catch(complain);
}

/** @param {string} id @param {() => string} text */
function copyOnClick(id, text) {
  // Only a page from https or localhost has a clipboard.
  part(id).hidden = !navigator.clipboard;
  part(id).addEventListener('click', () =>
    navigator.clipboard.writeText(text()).then(() => say('Copied.', 'muted', 'saved'), error => complain(error, 'saved')));
}

part('maker').addEventListener('submit', event => {
  event.preventDefault();
  seedInput.value = seedInput.value.trim();
  generate(true);
});
part('new-seed').addEventListener('click', () => {
  seedInput.value = '';
  generate(true);
});
presetMenu.addEventListener('change', startFromPreset);
part('reset').addEventListener('click', startFromPreset);
copyOnClick('copy-link', () => location.href);
copyOnClick('copy-command', () => part('command').textContent);
addEventListener('hashchange', followAddress);
// On a small screen the settings would push the report far down.
part('settings').toggleAttribute('open', matchMedia('(min-width: 1200px)').matches);
followAddress();
