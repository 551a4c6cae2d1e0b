/* global element, plainMessage, sentence */
// The buttons that save a map, and what the page says after one is pressed.
import {Abandoned} from './worker_client.js';

/** @import {DrawOptions, ExportOffer} from './mapgen.mjs' */
/** @import {Download} from './worker.js' */
/** @import {WorkerClient} from './worker_client.js' */
/** @typedef {Partial<Omit<Download, 'bytes'>> & {name: string, bytes: BlobPart}} SavedFile */

/** @type {{id: string, name: string, description: string, options: DrawOptions, kinds: string[]}[]} */
const PICTURES = [
  {id: 'png', name: 'PNG', description: 'It is a picture to look at or to post.', options: {}, kinds: ['world', 'board', 'endless']},
  {id: 'svg', name: 'SVG', description: 'It prints sharply at any size.', options: {format: 'svg'}, kinds: ['world', 'board']},
  {id: 'poster', name: 'Poster', description: 'It shows the map with the names of its places.', options: {style: 'poster'}, kinds: ['world']},
  {id: 'html', name: 'Web page', description: 'It shows the map as this page does, and needs no network.', options: {format: 'html'},
    kinds: ['world', 'board', 'endless']},
];

/** Without its quotes, an id in a note becomes words. */
const QUOTED_ID = /"([a-z0-9_ ]+)"/g;

/** @param {SavedFile} file */
function save({name, bytes}) {
  const url = URL.createObjectURL(new Blob([bytes], {type: 'application/octet-stream'}));
  element('a', {href: url, download: name}).click();
  // The browser gives no sign when it has read it.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** @param {string} title @param {string[]} lines */
function foldedList(title, lines) {
  return lines.length ? [element('details', {}, element('summary', {}, `${title} (${lines.length})`),
    element('ul', {}, lines.map(line => element('li', {}, line))))] : [];
}

/** What was saved, how to play on it, and whether it is fair there. @param {SavedFile} file @param {string} description */
function describeSaved({name, instructions, fairness, errors = [], notes = []}, description) {
  const steps = instructions?.folder ? [...name.endsWith('.zip') ? ['Unpack the zip.'] : [], instructions.folder, ...instructions.lobby] : [];
  const fair = fairness?.ok && fairness.balanced;
  return [
    element('p', {}, 'Saved ', element('b', {id: 'saved-name'}, name), `. ${description}`),
    ...errors.map(error => element('p', {class: 'bad'}, plainMessage(error))),
    ...fairness && !errors.length ? [element('p', {class: fair ? 'good' : 'bad'},
      fair ? 'It is fair by the game’s own rules.' : 'By the game’s own rules, it misses a balance goal.')] : [],
    ...steps.length ? [element('ol', {id: 'instructions'}, steps.map(step => element('li', {}, step)))] : [],
    ...foldedList('Changes that evened it out', fairness?.changes.map(change => sentence(change.replaceAll('_', ' ').replace('->', 'to'))) ?? []),
    ...foldedList('What the file could not hold', notes.map(note => plainMessage(note.replace(QUOTED_ID, '$1')))),
  ];
}

export class Downloads {
  #worker;
  #buttons;
  #result;
  /** The text of the map that the buttons save. */
  #map = '';

  /** @param {WorkerClient} worker @param {HTMLElement} buttons @param {HTMLElement} result */
  constructor(worker, buttons, result) {
    this.#worker = worker;
    this.#buttons = buttons;
    this.#result = result;
  }

  /** @param {string} map @param {string} kind @param {ExportOffer[]} offers */
  offer(map, kind, offers) {
    this.#map = map;
    /** @param {ExportOffer} offer */
    const exportButton = ({to, name, description, own}) => this.#button(to, own ? `Download for ${name}` : name, description,
      () => this.#worker.ask('export', map, {to}), own);
    /** @param {string} title @param {HTMLElement[]} buttons */
    const group = (title, buttons) => buttons.length ? [element('h3', {}, title), element('div', {class: 'places'}, buttons)] : [];
    const pictures = PICTURES.filter(({kinds}) => kinds.includes(kind))
      .map(({id, name, description, options}) => this.#button(id, name, description, () => this.#worker.ask('draw', map, options)));
    this.#buttons.replaceChildren(
      ...offers.filter(offer => offer.own).map(exportButton),
      ...group('For a game', offers.filter(offer => offer.game && !offer.own).map(exportButton)),
      ...group('As a picture', pictures),
      ...group('For editors and programs', [
        ...offers.filter(offer => !offer.game).map(exportButton),
        this.#button('map.json', 'mapgen', 'It is the whole map in mapgen’s own format.', async () => ({name: 'map.json', bytes: map})),
      ]));
    this.#result.replaceChildren();
  }

  /**
   * @param {string} format @param {string} label @param {string} description
   * @param {() => Promise<SavedFile>} make @param {boolean} main
   */
  #button(format, label, description, make, main = false) {
    const map = this.#map;
    const onclick = async () => {
      this.#show([element('p', {class: 'muted'}, 'Working…')]);
      try {
        const file = await make();
        save(file);
        if (map === this.#map) this.#show(describeSaved(file, description));
      } catch (error) {
        const cause = error instanceof Abandoned ? 'You asked for another map.' : plainMessage(/** @type {Error} */ (error).message);
        this.#show([element('p', {class: 'bad'}, `Nothing was saved. ${cause}`)]);
      }
    };
    return element('button', {id: `save-${format}`, class: main ? 'plain main-download' : 'plain', type: 'button', title: description, onclick}, label);
  }

  /** @param {HTMLElement[]} content */
  #show(content) {
    this.#result.replaceChildren(...content);
    // Its beginning matters most, where it is taller than the space.
    for (const part of [this.#result, content[0]]) part.scrollIntoView({block: 'nearest'});
  }
}
