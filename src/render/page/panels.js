// The panels beside the map. Text only ever enters the page as text nodes, and every figure comes with the data.

function element(tag, attributes = {}, ...children) {
  const isSvg = tag === 'svg' || tag === 'polygon';
  const node = isSvg ? document.createElementNS(document.getElementById('overlay').namespaceURI, tag)
                     : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === 'onclick') node.addEventListener('click', value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(child => child !== null));
  return node;
}

const swatch = colour => element('span', {class: 'swatch', style: `background: ${colour}`});
const facts = rows => element('dl', {}, rows.flatMap(([term, ...value]) => [element('dt', {}, term), element('dd', {}, ...value)]));
const row = (tag, cells) => element('tr', {}, cells.map(cell => element(tag, {}, cell)));
const table = (headings, rows, ...foot) =>
  element('table', {}, element('thead', {}, row('th', headings)), element('tbody', {}, rows), ...foot);
const heading = (content, onClose) => element('h2', {}, content,
  element('button', {class: 'close', type: 'button', 'aria-label': 'Close', onclick: onClose}, '×'));
const outlineSample = kind => element('svg', {class: 'sample', viewBox: '-11 -11 22 22', role: 'img', 'aria-label': kind},
  element('polygon', {class: kind, points: '7,-4 7,4 0,8 -7,4 -7,-4 0,-8'}));

function startBadge(start, index, onclick) {
  return element('button', {
    class: 'badge', type: 'button', style: `background: ${start.colour}; color: ${start.ink}`,
    'data-start': index, 'aria-label': start.title, onclick,
  }, start.label);
}

function keyPanel(layer) {
  const title = element('h2', {}, layer.title);
  if (layer.scale) {
    return [title,
      element('div', {class: 'ramp', style: `background: linear-gradient(to right, ${layer.scale.stops})`}),
      element('div', {class: 'ends'}, [layer.scale.low, layer.scale.high].map(end => element('span', {}, end + layer.unit)))];
  }
  const named = Object.values(layer.looks).filter(look => look.name);
  return [title, named.length
    ? element('ul', {class: 'chips'}, named.map(look => element('li', {}, swatch(look.colour), look.name)))
    : element('p', {class: 'muted'}, 'Select a tile to see its number.')];
}

function tilePanel(map, grid, tile, onClose) {
  const {x, y} = grid.coord(tile);
  const rows = map.layers.filter(layer => lookOf(layer, tile)).map(layer => {
    const {name, colour, rule} = lookOf(layer, tile);
    if (rule === undefined) return [layer.title, name ?? layer.values[tile] + layer.unit];
    return [layer.title, swatch(colour), name ?? '', element('div', {class: 'muted'}, rule)];
  });
  const gains = map.starts.flatMap(start => start.shares.filter(share => share.tile === tile)
    .map(share => [start.title, `gains ${share.amount}`]));
  return [heading(`Tile ${x}, ${y}`, onClose), facts([...rows, ...gains])];
}

function startPanel(map, grid, start, {onClose, onTile}) {
  const lines = start.shares.map(share => {
    const {x, y} = grid.coord(share.tile);
    const rivals = share.rivals.length ? ` with ${share.rivals.map(rival => map.starts[rival].label).join(', ')}` : '';
    const name = element('div', {class: 'sampled'}, outlineSample(share.kind),
      element('span', {}, share.name, ' ', element('span', {class: 'place'}, `(${x}, ${y})${rivals}`)));
    const line = row('td', [name, share.steps, share.weight, share.amount]);
    line.addEventListener('click', () => onTile(share.tile));
    return line;
  });
  return [
    heading(start.title, onClose),
    facts([['Value', `${start.value} (${start.difference} from the mean)`], ['Room', `${start.room} tiles`]]),
    element('h3', {}, 'What the outlines mean'),
    element('ul', {}, map.outlines.map(({kind, meaning}) => element('li', {class: 'sampled'}, outlineSample(kind), meaning))),
    table(['Tile', 'Steps', 'Weight', 'Share'], lines, element('tfoot', {}, row('td', ['Value', '', '', start.value]))),
  ];
}

function reportPanel(map, onStart) {
  const {report, starts} = map;
  const rules = (title, hard) => {
    const items = report.rules.filter(rule => rule.hard === hard).map(rule =>
      element('li', {class: rule.ok ? 'rule' : 'rule bad'},
        element('span', {class: 'mark', role: 'img', 'aria-label': rule.ok ? 'holds' : 'broken'}, rule.ok ? '✓' : '✗'),
        element('span', {}, element('b', {}, rule.id), ' ', rule.detail)));
    return items.length ? [element('h3', {}, title), element('ul', {}, items)] : [];
  };
  const verdict = (ok, good, bad) => element('span', {class: ok ? 'good' : 'bad'}, ok ? good : bad);
  const teams = starts.some(start => start.team);
  const startRows = starts.map((start, index) => row('td', [
    startBadge(start, index, () => onStart(index)), ...(teams ? [start.team] : []), start.value,
    element('span', {class: start.behind ? 'bad' : ''}, start.difference), start.room]));
  return [
    element('h2', {}, 'Map report'),
    element('p', {class: 'verdict'}, verdict(report.ok, 'Every hard rule holds.', 'A hard rule is broken.'), ' ',
      starts.length ? verdict(report.balanced, 'Balanced.', 'A balance goal is missed.') : null),
    ...(starts.length ? [table([map.startWord, ...(teams ? ['Team'] : []), 'Value', 'From mean', 'Room'], startRows)] : []),
    ...rules('Hard rules', true),
    ...rules('Goals and scores', false),
    ...(report.warnings.length ? [element('h3', {}, 'Warnings'), element('ul', {}, report.warnings.map(text => element('li', {}, text)))] : []),
    element('details', {}, element('summary', {}, 'All figures'), facts(Object.entries(report.metrics))),
  ];
}
