/* global element, plainMessage */
// The form's state: a game, a land and flags, and the fields that show them.
import {fieldsFor, settingsWithoutField} from './fields.js';
import {Flags} from './flags.js';
import {Refused} from './worker_client.js';

/** @import {Game, Kind, Land} from './mapgen.mjs' */
/** @import {WorkerClient} from './worker_client.js' */

const GROUP_TITLES = {world: 'Computer games', board: 'Board games', endless: 'Endless maps'};
/** A preset's own window takes seconds to draw. */
const FIRST_WINDOW = '0,0,64x48';
/** What the user has chosen of these lasts from one game to the next. @type {Record<Kind, string[]>} */
const LASTING_FLAGS = {world: ['size', 'players', 'teams'], board: ['players'], endless: []};

/** @param {string} id */
export const part = id => /** @type {HTMLElement} */ (document.getElementById(id));
const gameMenu = /** @type {HTMLSelectElement} */ (part('game'));
const landMenu = /** @type {HTMLSelectElement} */ (part('land'));
export const seedInput = /** @type {HTMLInputElement} */ (part('seed'));

export class Form {
  /** What the form says, which the map follows on Generate. */
  flags = new Flags();
  #worker;
  #onChange;
  /** @type {Game[]} */
  #games = [];
  /** @type {Kind} */
  #kind = 'world';
  /** @type {Map<string, string>} */
  #lasting = new Map();
  /** Only the latest of several updates is shown. */
  #updates = 0;

  /**
   * @param {WorkerClient} worker
   * @param {(work: Promise<string[]>) => void} onChange gets a promise of the settings that had to be left out
   */
  constructor(worker, onChange) {
    this.#worker = worker;
    this.#onChange = onChange;
    for (const menu of [gameMenu, landMenu]) {
      menu.addEventListener('change', () => {
        // Until the new fields come, the old ones would write to the old game's flags.
        part('main-fields').inert = part('fields').inert = true;
        this.#change(this.#flagsOfMenus());
      });
    }
    part('reset').addEventListener('click', () => {
      this.#lasting.clear();
      this.#change(this.#flagsOf(this.flags.get('preset') ?? '', this.#kind));
    });
  }

  /** Shows these flags, without those that the library refuses. Promises the reason for each of them. @param {Flags} flags */
  async show(flags) {
    this.flags = flags;
    const own = ++this.#updates;
    if (!this.#games.length) this.#games = await this.#worker.ask('games');
    const {usable, choices, reasons} = await this.#check(flags);
    if (own !== this.#updates) return [];
    usable.set('seed', flags.get('seed'));
    this.flags = usable;
    this.#kind = choices.kind;
    if (choices.kind === 'endless' && !usable.get('window')) usable.set('window', FIRST_WINDOW);
    this.#showMenus();
    const focused = document.activeElement?.id;
    const {main, more} = fieldsFor(choices, usable, () => this.#change(usable));
    part('main-fields').replaceChildren(...main);
    part('fields').replaceChildren(...more);
    part('main-fields').inert = part('fields').inert = false;
    const others = settingsWithoutField(choices, usable);
    part('other-settings').textContent = others.length ? `The link also sets: ${others.join('; ')}.` : '';
    if (focused) part(focused)?.focus({preventScroll: true});
    return reasons;
  }

  /** @param {Flags} flags */
  #change(flags) {
    flags.set('seed', this.flags.get('seed'));
    this.#onChange(this.show(flags));
  }

  /** Where the library refuses the whole, this adds one flag at a time to find which it takes. @param {Flags} flags */
  async #check(flags) {
    /** @param {Flags} tried */
    const ask = tried => this.#worker.ask('choices', tried.recipe).catch(error => {
      if (error instanceof Refused) return error;
      throw error;
    });
    const whole = await ask(flags);
    if (!(whole instanceof Refused)) return {usable: new Flags(flags.address), choices: whole, reasons: []};
    let usable = new Flags();
    let choices = await this.#worker.ask('choices', {});
    let left = flags.entries.sort(([one], [other]) => Number(other === 'preset') - Number(one === 'preset'));
    /** @type {string[]} */
    let reasons = [];
    // One flag may need another that comes later, as holes need a freeform shape.
    for (let pass = 0; pass < 2; ++pass) {
      const waiting = left;
      [left, reasons] = [[], []];
      for (const [flag, value] of waiting) {
        const answer = await ask(usable.plus(flag, value));
        if (answer instanceof Refused) {
          left.push([flag, value]);
          reasons.push(this.#reasonAgainst(flag, value, answer));
        } else {
          [usable, choices] = [usable.plus(flag, value), answer];
        }
      }
    }
    usable.set('preset', usable.get('preset') ?? this.#games[0].lands[0].preset);
    return {usable, choices, reasons};
  }

  /** @param {string} flag @param {string} value @param {Refused} refusal */
  #reasonAgainst(flag, value, refusal) {
    if (flag === 'preset') return `There is no game or land called “${value}”.`;
    const cause = /unknown key/.test(refusal.message) ? 'There is no such setting.' : plainMessage(refusal.message);
    return `“${`${flag} ${value}`.trim()}” was left out. ${cause}`;
  }

  #showMenus() {
    const preset = this.flags.get('preset') ?? '';
    /** @param {Land} land */
    const isChosen = land => land.preset === preset;
    const game = this.#games.find(({lands}) => lands.some(isChosen));
    const land = game?.lands.find(isChosen);
    /** @param {Game | Land} choice */
    const option = ({id, name}) => element('option', {value: id}, name);
    gameMenu.replaceChildren(...game ? [] : [element('option', {value: ''}, `From the link: ${preset}`)],
      ...Object.entries(GROUP_TITLES).map(([kind, label]) =>
        element('optgroup', {label}, this.#games.filter(own => own.kind === kind).map(option))));
    gameMenu.value = game?.id ?? '';
    part('land-field').hidden = game?.kind !== 'world';
    // A board keeps the menu as it is, so that the next world has the same land.
    if (game?.kind === 'world') {
      landMenu.replaceChildren(...game.lands.map(option));
      landMenu.value = land?.id ?? '';
    }
    part('about').textContent = [game?.description, land?.description].filter(Boolean).join(' ');
  }

  /** @param {string} preset @param {Kind} kind */
  #flagsOf(preset, kind) {
    const flags = new Flags();
    flags.set('preset', preset);
    for (const flag of LASTING_FLAGS[kind]) flags.set(flag, this.#lasting.get(flag) ?? null);
    return flags;
  }

  #flagsOfMenus() {
    const game = this.#games.find(({id}) => id === gameMenu.value);
    if (!game) return this.flags;
    for (const flag of LASTING_FLAGS[this.#kind]) {
      const value = this.flags.get(flag);
      if (value !== null) this.#lasting.set(flag, value);
      else if (this.#kind === 'world') this.#lasting.delete(flag);
    }
    const land = game.lands.find(({id}) => id === landMenu.value) ?? game.lands[0];
    const flags = this.#flagsOf(land.preset, game.kind);
    const knobs = game.kind === 'world' && this.#kind === 'world' ? this.flags.entries.filter(([flag]) => flag === 'set') : [];
    this.#kind = game.kind;
    return knobs.reduce((all, [flag, value]) => all.plus(flag, value), flags);
  }
}
