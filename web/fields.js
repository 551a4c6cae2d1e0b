/* global element, plainMessage, sentence */
// The fields of each kind of map. They show the library's choices, and write to the flags.

/** @import {BoardChoices, Choices, Knob, Modifier, ModifierStep, WorldChoices} from './mapgen.mjs' */
/** @import {Flags} from './flags.js' */

/** @typedef {{main: HTMLElement[], more: HTMLElement[]}} Fields those that always show, and those that unfold */

const MOST_LISTED_PLAYERS = 16;

/** @param {string} id */
const titleOf = id => id[0].toUpperCase() + id.slice(1);
/** @param {number} step */
const signed = step => step > 0 ? `+${step}` : `${step}`;
/** @param {string} text @param {HTMLElement} control */
const labelled = (text, control) => element('label', {class: 'field'}, element('span', {}, text), control);

/**
 * A value that is not among the options, as from a link, joins them.
 * @param {string} id @param {string[][]} options each a value and its text
 * @param {string} value @param {(value: string) => void} onChange
 */
function menu(id, options, value, onChange) {
  const all = options.some(([known]) => known === value) ? options : [...options, [value, value]];
  const select = element('select', {id}, all.map(([own, text]) => element('option', {value: own}, text)));
  select.value = value;
  select.addEventListener('change', () => onChange(select.value));
  return select;
}

/** Equal teams, or two that are as equal as can be. @param {number} players */
function teamsFor(players) {
  const sizes = Array.from({length: players}, (_, index) => players - index);
  const equal = sizes.filter(size => size > 1 && size < players && players % size === 0)
    .map(size => Array(players / size).fill(size).join('v'));
  return players > 2 && players % 2 ? [`${(players + 1) / 2}v${(players - 1) / 2}`, ...equal] : equal;
}

/**
 * A browser moves a slider as soon as a finger lands on it. If the finger then scrolls the page, this moves it back.
 * @param {Record<string, string | number>} attributes
 * @param {() => void} onSlide @param {() => void} onRelease
 */
function slider(attributes, onSlide, onRelease) {
  const input = element('input', {type: 'range', ...attributes});
  let before = input.value;
  let scrolling = false;
  const begin = () => {
    before = input.value;
    scrolling = false;
  };
  const slide = () => {
    if (scrolling) input.value = before;
    onSlide();
  };
  input.addEventListener('pointerdown', begin);
  input.addEventListener('keydown', begin);
  input.addEventListener('pointercancel', () => {
    scrolling = true;
    slide();
  });
  input.addEventListener('input', slide);
  input.addEventListener('change', () => scrolling ? slide() : onRelease());
  return input;
}

/** @param {Knob} knob @param {Flags} flags @param {() => void} changed */
function knobField(knob, flags, changed) {
  const step = knob.high - knob.low > 20 ? 1 : 0.05;
  const shown = element('b', {}, `${knob.value}`);
  const input = slider({id: knob.path, min: knob.low, max: knob.high, step, value: knob.value}, () => {
    shown.textContent = input.value;
  }, () => {
    flags.assign('set', knob.path, input.value);
    changed();
  });
  return element('div', {class: 'slider'}, element('label', {for: knob.path}, knob.name, shown), input,
    element('p', {class: 'muted'}, knob.help));
}

/** @param {number[]} counts @param {number} players @param {Flags} flags @param {() => void} changed */
function playersField(counts, players, flags, changed) {
  return labelled('Players', menu('players', counts.map(count => [`${count}`, `${count}`]), `${players}`, count => {
    flags.set('players', count);
    flags.set('teams', null);
    flags.set('layout', null);
    changed();
  }));
}

/** @param {WorldChoices} choices @param {Flags} flags @param {() => void} changed @returns {Fields} */
function worldFields(choices, flags, changed) {
  const {players, width, height, sizes} = choices;
  const size = sizes.find(named => named.width === width && named.height === height)?.id ?? `${width}x${height}`;
  const teams = [['', 'None'], ...teamsFor(players).map(sides => [sides, sides])];
  const main = [
    playersField([...Array(MOST_LISTED_PLAYERS + 1).keys()], players, flags, changed),
    labelled('Teams', menu('teams', teams, choices.teams.join('v'), sides => {
      flags.set('players', `${players}`);
      flags.set('teams', sides || null);
      changed();
    })),
    labelled(`Size: ${width} × ${height} tiles`, menu('size', sizes.map(named => [named.id, titleOf(named.id)]), size, id => {
      flags.set('size', id);
      changed();
    })),
  ];
  return {main, more: choices.knobs.map(knob => knobField(knob, flags, changed))};
}

/**
 * An impossible step cannot be taken: to tap it, or to slide to it, tells why.
 * @param {Modifier} modifier @param {Flags} flags @param {() => void} changed
 */
function modifierField({id, name, steps}, flags, changed) {
  const chosen = steps.find(step => step.chosen) ?? steps[0];
  const stepUnderSlider = () => steps[input.valueAsNumber - steps[0].step];
  const input = slider({
    id: `modifier-${id}`, min: steps[0].step, max: steps[steps.length - 1].step, value: chosen.step,
    'aria-describedby': `outcome-${id}`,
  }, () => describe(stepUnderSlider()), () => take(stepUnderSlider()));
  const outcome = element('p', {id: `outcome-${id}`, 'aria-live': 'polite'});
  /** @param {ModifierStep} step */
  const describe = step => {
    outcome.textContent = step.possible ? sentence(step.gives) : plainMessage(`${signed(step.step)} is impossible: ${step.cause}`);
    outcome.className = step.possible ? 'muted' : 'bad';
  };
  /** @param {ModifierStep} step */
  const take = step => {
    describe(step);
    // 0 is always open, as the way back where several modifiers are impossible at once.
    const open = step.possible || step.step === 0;
    input.value = `${(open ? step : chosen).step}`;
    if (!open) return;
    flags.assign('modifier', id, step.step ? signed(step.step) : '');
    changed();
  };
  describe(chosen);
  const buttons = steps.map(step => element('button', {
    id: `step-${id}-${step.step}`, type: 'button', class: step.possible ? '' : 'impossible', 'aria-pressed': `${step.chosen}`,
    'aria-label': `${name} ${signed(step.step)}${step.possible ? '' : ', impossible'}`, onclick: () => take(step),
  }, signed(step.step).replace('-', '−')));
  return element('div', {class: 'slider modifier'}, element('label', {for: input.id}, name), input,
    element('div', {class: 'steps'}, buttons), outcome);
}

/** @param {BoardChoices} choices @param {Flags} flags @param {() => void} changed @returns {Fields} */
function boardFields(choices, flags, changed) {
  /** @param {string[]} names */
  const titled = names => names.map(name => [name, titleOf(name)]);
  const shape = menu('shape', titled(choices.shape_names), choices.shape, form => {
    flags.set('shape', form);
    flags.set('holes', null);
    changed();
  });
  const holes = menu('holes', titled(choices.holes_names), choices.holes, amount => {
    // Only a freeform board has holes.
    if (amount !== 'none') flags.set('shape', 'freeform');
    flags.set('holes', amount);
    changed();
  });
  const promos = Object.assign(element('input', {id: 'promos', type: 'checkbox'}), {checked: choices.promos});
  promos.addEventListener('change', () => {
    flags.set('promos', promos.checked ? '' : null);
    changed();
  });
  const layout = labelled('Layout', menu('layout', choices.layouts.map(({id, name}) => [id, name]), choices.layout, id => {
    flags.set('players', `${choices.players}`);
    flags.set('layout', id);
    changed();
  }));
  layout.classList.add('wide');
  return {
    main: [...choices.layouts.length > 1 ? [layout] : [], playersField(choices.player_counts, choices.players, flags, changed)],
    more: [
      labelled('Shape', shape),
      labelled('Holes', holes),
      ...choices.promos === null ? [] : [element('label', {class: 'switch'}, promos, 'Promo tiles')],
      ...choices.modifiers.map(modifier => modifierField(modifier, flags, changed)),
    ],
  };
}

/** The window, as four numbers. @param {Flags} flags @param {() => void} changed @returns {Fields} */
function endlessFields(flags, changed) {
  const values = (flags.get('window') ?? '').split(/[,x]/);
  const more = ['Left column', 'Top row', 'Width in tiles', 'Height in tiles'].map((name, index) => {
    const input = element('input', {id: `window-${index}`, type: 'number', value: values[index] ?? ''});
    input.addEventListener('change', () => {
      values[index] = input.value || '0';
      flags.set('window', `${values[0]},${values[1]},${values[2]}x${values[3]}`);
      changed();
    });
    return labelled(name, input);
  });
  return {main: [], more};
}

/** @param {Choices} choices @param {Flags} flags @param {() => void} changed asks for new choices */
export function fieldsFor(choices, flags, changed) {
  if (choices.kind === 'endless') return endlessFields(flags, changed);
  return choices.kind === 'world' ? worldFields(choices, flags, changed) : boardFields(choices, flags, changed);
}

/** The flags from a link that no field shows, in words. @param {Choices} choices @param {Flags} flags */
export function settingsWithoutField(choices, flags) {
  const shown = 'preset seed players teams size layout shape holes promos modifier window'.split(' ');
  const knobs = choices.kind === 'world' ? choices.knobs.map(knob => knob.path) : [];
  return flags.entries.filter(([flag, value]) => flag === 'set' ? !knobs.includes(value.split('=')[0]) : !shown.includes(flag))
    .map(([flag, value]) => flag === 'set' ? value : `${flag} ${value}`.trim());
}
