/* global element */
// The fields of each kind of map. They show the library's choices, and write to the flags.

/** @import {BoardChoices, Choices, Knob, Modifier, ModifierStep, WorldChoices} from './mapgen.mjs' */
/** @import {Flags} from './flags.js' */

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

/** @param {Knob} knob @param {Flags} flags */
function knobField(knob, flags) {
  const step = knob.high - knob.low > 20 ? 1 : 0.05;
  const slider = element('input', {id: knob.path, type: 'range', min: knob.low, max: knob.high, step, value: knob.value});
  const shown = element('b', {}, `${knob.value}`);
  slider.addEventListener('input', () => {
    shown.textContent = slider.value;
    flags.assign('set', knob.path, slider.value);
  });
  return element('div', {class: 'slider'}, element('label', {for: knob.path}, knob.name, shown), slider,
    element('p', {class: 'muted'}, knob.help));
}

/** @param {WorldChoices} choices @param {Flags} flags @param {() => void} changed */
function worldFields(choices, flags, changed) {
  const {players, width, height, sizes} = choices;
  const size = sizes.find(named => named.width === width && named.height === height)?.id ?? `${width}x${height}`;
  const teams = [['', 'None'], ...teamsFor(players).map(sides => [sides, sides])];
  return [
    labelled('Size', menu('size', sizes.map(named => [named.id, `${titleOf(named.id)}, ${named.width}×${named.height}`]), size, id => {
      flags.set('size', id);
      changed();
    })),
    labelled('Teams', menu('teams', teams, choices.teams.join('v'), sides => {
      flags.set('teams', sides || null);
      changed();
    })),
    ...choices.knobs.map(knob => knobField(knob, flags)),
  ];
}

/**
 * An impossible step cannot be taken: to tap it, or to slide to it, tells why.
 * @param {Modifier} modifier @param {Flags} flags @param {() => void} changed
 */
function modifierField({id, name, steps}, flags, changed) {
  const chosen = steps.find(step => step.chosen) ?? steps[0];
  const slider = element('input', {
    id: `modifier-${id}`, type: 'range', min: steps[0].step, max: steps[steps.length - 1].step, value: chosen.step,
    'aria-describedby': `outcome-${id}`,
  });
  const outcome = element('p', {id: `outcome-${id}`, 'aria-live': 'polite'});
  /** @param {ModifierStep} step */
  const describe = step => {
    outcome.textContent = step.possible ? step.gives : `${signed(step.step)} is impossible: ${step.cause}.`;
    outcome.className = step.possible ? 'muted' : 'bad';
  };
  /** @param {ModifierStep} step */
  const take = step => {
    describe(step);
    // 0 is always open, as the way back where several modifiers are impossible at once.
    const open = step.possible || step.step === 0;
    slider.value = `${(open ? step : chosen).step}`;
    if (!open) return;
    flags.assign('modifier', id, step.step ? signed(step.step) : '');
    changed();
  };
  const stepUnderSlider = () => steps[slider.valueAsNumber - steps[0].step];
  slider.addEventListener('input', () => describe(stepUnderSlider()));
  slider.addEventListener('change', () => take(stepUnderSlider()));
  describe(chosen);
  const buttons = steps.map(step => element('button', {
    id: `step-${id}-${step.step}`, type: 'button', class: step.possible ? '' : 'impossible', 'aria-pressed': `${step.chosen}`,
    'aria-label': `${name} ${signed(step.step)}${step.possible ? '' : ', impossible'}`, onclick: () => take(step),
  }, signed(step.step).replace('-', '−')));
  return element('div', {class: 'slider modifier'}, element('label', {for: slider.id}, name), slider,
    element('div', {class: 'steps'}, buttons), outcome);
}

/** @param {BoardChoices} choices @param {Flags} flags @param {() => void} changed */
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
  return [
    labelled('Shape', shape),
    labelled('Holes', holes),
    ...choices.promos === null ? [] : [element('label', {class: 'switch'}, promos, 'Promo tiles')],
    ...choices.modifiers.map(modifier => modifierField(modifier, flags, changed)),
  ];
}

/** @param {Flags} flags */
function endlessFields(flags) {
  const input = element('input', {id: 'window', value: flags.get('window') ?? '', placeholder: 'X,Y,WxH', autocapitalize: 'off'});
  input.addEventListener('input', () => flags.set('window', input.value.trim() || null));
  return [labelled('Window: X,Y,WxH', input)];
}

/** @param {Choices} choices @param {Flags} flags @param {() => void} changed asks for new choices */
export function settingFields(choices, flags, changed) {
  if (choices.kind === 'endless') return endlessFields(flags);
  return choices.kind === 'world' ? worldFields(choices, flags, changed) : boardFields(choices, flags, changed);
}

/** @param {Choices} choices @param {Flags} flags @param {() => void} changed */
export function playersField(choices, flags, changed) {
  if (choices.kind === 'endless') return [];
  const counts = choices.kind === 'board' ? choices.player_counts : [...Array(MOST_LISTED_PLAYERS + 1).keys()];
  return [labelled('Players', menu('players', counts.map(count => [`${count}`, `${count}`]), `${choices.players}`, count => {
    flags.set('players', count);
    flags.set('teams', null);
    changed();
  }))];
}
