/* global copyOnClick, element, plainMessage, showMap, showWindow */
// Ties the form, the address and the worker to the viewer of src/render/page.
import {Downloads} from './downloads.js';
import {Flags} from './flags.js';
import {Form, part, seedInput} from './form.js';
import {Abandoned, WorkerClient} from './worker_client.js';

const worker = new WorkerClient();
const form = new Form(worker, followForm);
const downloads = new Downloads(worker, part('downloads'), part('saved'));
const outdatedNote = element('p', {id: 'outdated'}, 'This map has the earlier settings.');
/** The flags of the map that is shown. @type {Flags | null} */
let shown = null;
/** Counts the maps that were asked for, so that a late answer can tell that it is no longer wanted. */
let requests = 0;
/** A seed that the user has just typed is kept, even if it is that of the map that is shown. */
let seedWasTyped = false;

/** @param {string} text @param {'muted' | 'bad'} look */
function say(text, look = 'muted') {
  Object.assign(part('status'), {textContent: text, className: look});
}

/** @param {unknown} error */
function complain(error) {
  if (!(error instanceof Abandoned)) say(plainMessage(error instanceof Error ? error.message : `${error}`), 'bad');
}

const isBusy = () => part('stage').hasAttribute('aria-busy');
const formMatchesMap = () => shown !== null && form.flags.equals(shown);

/** While the form differs from the map, the page says so, and nothing can be shared or downloaded. */
function markDifference() {
  const differs = shown !== null && !formMatchesMap();
  part('unapplied').hidden = outdatedNote.hidden = part('share-paused').hidden = !differs || isBusy();
  part('share-controls').toggleAttribute('disabled', differs);
  part('generate').textContent = formMatchesMap() && !seedWasTyped ? 'Generate another' : 'Generate';
}

/** @param {Promise<string[]>} leftOut */
async function followForm(leftOut) {
  markDifference();
  try {
    const reasons = await leftOut;
    if (!isBusy()) say(reasons.join(' '), 'bad');
  } catch (error) {
    complain(error);
  }
  markDifference();
}

/** @param {Flags} flags */
async function make(flags) {
  const map = await worker.ask('generate', flags.recipe);
  /** @param {number} picture @returns {Promise<PageData>} */
  const pageData = async picture => JSON.parse(await worker.ask('pageData', map, picture));
  const [data, offers] = await Promise.all([pageData(0), worker.ask('exports', map)]);
  /** @type {PageSource} */
  const source = {
    picture: index => pageData(index).then(more => more.pictures[index], error => {
      complain(error);
      return null;
    }),
    explore: data.kind === 'endless' ? window => explore(flags, window) : undefined,
  };
  const offer = () => {
    shown = flags;
    part('command').textContent = flags.commandLine;
    downloads.offer(map, data.kind, offers);
    part('share').hidden = false;
  };
  return {data, source, offer};
}

/** Moves an endless map's window to where the user has dragged. @param {Flags} from @param {string} window */
async function explore(from, window) {
  if (isBusy()) return;
  const own = requests;
  const flags = new Flags(from.address);
  flags.set('window', window);
  try {
    const {data, source, offer} = await make(flags);
    if (own !== requests) return;
    const following = formMatchesMap() ? form.show(new Flags(flags.address)) : null;
    history.replaceState(null, '', `#${flags.address}`);
    showWindow(data, source);
    offer();
    markDifference();
    await following;
  } catch (error) {
    complain(error);
  }
}

/** @param {boolean} isNew false if the address asked for it */
async function generate(isNew) {
  // 32 bits are short enough to read out and type again.
  seedInput.value = seedInput.value.trim() || `${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  seedWasTyped = false;
  form.flags.set('seed', seedInput.value);
  const flags = new Flags(form.flags.address);
  const began = performance.now();
  say('Generating…');
  const {data, source, offer} = await make(flags);
  // Before the title changes, which the entry that is left must keep.
  if (isNew && location.hash !== `#${flags.address}`) history.pushState(null, '', `#${flags.address}`);
  else history.replaceState(null, '', `#${flags.address}`);
  showMap(data, source);
  offer();
  const trouble = !data.report.ok ? ' A hard rule is broken: see the report.'
    : data.report.balanced ? '' : ' A balance goal is missed: see the report.';
  say(`Made in ${((performance.now() - began) / 1000).toFixed(1)} s.${trouble}`, trouble ? 'bad' : 'muted');
}

/** Runs one job that leads to a map. A map that is still being made gives way. @param {() => Promise<void>} job */
async function run(job) {
  if (isBusy()) worker.stop();
  const own = ++requests;
  part('stage').setAttribute('aria-busy', 'true');
  markDifference();
  await job().catch(complain);
  if (own !== requests) return;
  part('stage').removeAttribute('aria-busy');
  markDifference();
}

/** @param {boolean} newSeed */
function generateFromForm(newSeed) {
  if (newSeed) seedInput.value = '';
  run(async () => {
    // The library must check the latest change first, and a worker that was stopped has not.
    const reasons = await form.show(form.flags);
    if (reasons.length) say(reasons.join(' '), 'bad');
    else await generate(true);
  });
}

function followAddress() {
  const flags = new Flags(location.hash.slice(1));
  flags.set('preset', flags.get('preset') ?? 'continents');
  seedInput.value = flags.get('seed') ?? '';
  say('Loading…');
  run(async () => {
    const reasons = await form.show(flags);
    if (!reasons.length) return generate(false);
    say(`This link is damaged. ${reasons.join(' ')} Press Generate for a map with the rest of it.`, 'bad');
  });
}

part('maker').addEventListener('submit', event => {
  event.preventDefault();
  generateFromForm(formMatchesMap() && !seedWasTyped && document.activeElement !== seedInput);
});
part('new-seed').addEventListener('click', () => generateFromForm(true));
seedInput.addEventListener('input', () => {
  seedWasTyped = true;
  form.flags.set('seed', seedInput.value.trim() || null);
  markDifference();
});
part('undo').addEventListener('click', () => {
  seedInput.value = shown?.get('seed') ?? '';
  seedWasTyped = false;
  part('generate').focus();
  followForm(form.show(new Flags(shown?.address)));
});
copyOnClick(part('copy-link'), () => location.href);
copyOnClick(part('copy-command'), () => part('command').textContent);
addEventListener('hashchange', followAddress);
part('stage').append(outdatedNote);
// On a small screen the downloads would push the report far down.
part('share').toggleAttribute('open', matchMedia('(min-width: 1200px)').matches);
followAddress();
