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
const heading = (content, onClose) => element('h2', {tabindex: -1}, content,
  element('button', {class: 'close', type: 'button', 'aria-label': 'Close', onclick: onClose}, '×'));
const outlineSample = (grid, kind) => element('svg', {class: 'sample', viewBox: '-11 -11 22 22', role: 'img', 'aria-label': kind},
  element('polygon', {class: kind, points: grid.corners.map(([x, y]) => [14 * x, 14 * y]).join(' ')}));
const plainButton = (text, onclick) => element('button', {class: 'plain', type: 'button', onclick}, text);
const siteIcon = type => element('span', {class: 'icon', style: `background: url(${type.icon}) center / contain`});
const keyList = items => element('ul', {class: 'symbols'}, items.map(item => element('li', {},
  item.icon ? siteIcon(item) : element('span', {class: 'icon'}, swatch(item.colour)),
  element('span', {}, item.count ? element('b', {}, `${item.count} `) : null, item.name))));
const textOf = (layer, tile) => lookOf(layer, tile).name ?? layer.values[tile] + layer.unit;
const contentsOf = (map, tile) => map.layers.filter(layer => layer.group === 'content' && lookOf(layer, tile));
const placesAt = (map, tile) =>
  map.places.filter((place, index) => place.tile === tile || map.placeLayers.some(layer => layer[tile] === index));

/** A row that can be clicked, and reached and pressed with the keyboard. */
function actionRow(cells, action) {
  const line = row('td', cells);
  line.tabIndex = 0;
  line.addEventListener('click', () => action(line));
  line.addEventListener('keydown', event => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    action(line);
  });
  return line;
}

function startBadge(start, index) {
  return element('span', {
    class: 'badge', style: `background: ${start.colour}; color: ${start.ink}`, 'data-start': index, 'aria-label': start.title,
  }, start.label);
}

function keyPanel(layer) {
  const title = element('div', {}, element('h2', {}, layer.title), element('p', {class: 'muted'}, layer.help));
  if (layer.scale) {
    return [title,
      element('div', {class: 'ramp', style: `background: linear-gradient(to right, ${layer.scale.stops})`}),
      element('div', {class: 'ends'}, [layer.scale.low, layer.scale.high].map(end => element('span', {}, end + layer.unit)))];
  }
  const named = Object.values(layer.looks).filter(look => look.name && !layer.marksSides);
  return [title, named.length
    ? element('ul', {class: 'chips'}, named.map(look => element('li', {}, swatch(look.colour), look.name)))
    : element('p', {class: 'muted'}, 'Select a tile to see its value.')];
}

/** A tile in one line: where and what it is, and its value in the layer that is shown. */
function tileReadout(map, grid, tile, shownLayer) {
  const stated = map.layers.filter(layer => layer.group !== 'content' && lookOf(layer, tile) &&
    (layer === shownLayer || layer.name === 'number'));
  return [
    grid.place(tile),
    ...map.sites.filter(site => site.tile === tile).map(site => map.siteTypes[site.type].name),
    contentsOf(map, tile).map(layer => textOf(layer, tile)).join(', '),
    ...stated.map(layer => `${layer.title}: ${textOf(layer, tile)}`),
  ].join(' · ');
}

/** What the tile is and gives comes first. A start's own tile folds the rest away, to leave room for the start. */
function tilePanel(map, grid, tile, onClose) {
  const inGroup = group => map.layers.filter(layer => layer.group === group && lookOf(layer, tile));
  const describe = layer => {
    const {own, rule} = lookOf(layer, tile);
    if (rule === undefined) return [layer.title, textOf(layer, tile)];
    return [layer.title, swatch(own), textOf(layer, tile), element('div', {class: 'muted'}, rule)];
  };
  const sites = map.sites.filter(site => site.tile === tile).flatMap(site => {
    const type = map.siteTypes[site.type];
    return [[map.kind === 'board' ? 'Beside it' : 'Site', siteIcon(type), type.name, element('div', {class: 'muted'}, type.rule)], ...site.facts];
  });
  const gains = map.starts.flatMap(start => start.shares.filter(share => share.tile === tile)
    .map(share => [start.title, `gains ${share.amount}`]));
  const worth = inGroup('worth').map(layer => element('li', {}, `${layer.title} `, element('b', {}, textOf(layer, tile))));
  const details = facts([...gains, ...inGroup('detail').map(describe)]);
  return [
    heading(`Tile ${grid.place(tile)}`, onClose),
    element('ul', {class: 'worth'}, worth),
    facts([...sites, ...contentsOf(map, tile).map(describe), ...placesAt(map, tile).map(place => [place.kind, place.name])]),
    map.starts.some(start => start.tile === tile) ? element('details', {}, element('summary', {}, 'More'), details) : details,
  ];
}

function startPanel(map, grid, start, {onClose, onTile, onZoom}) {
  const lines = start.shares.map(share => {
    const rivals = share.rivals.length ? ` with ${share.rivals.map(rival => map.starts[rival].label).join(', ')}` : '';
    const name = element('div', {class: 'sampled'}, outlineSample(grid, share.kind),
      element('span', {}, share.name, ' ', element('span', {class: 'place'}, `(${grid.place(share.tile)})${rivals}`)));
    return actionRow([name, share.steps, share.weight, share.amount], line => onTile(share.tile, line));
  });
  const points = [['Strong', start.strengths], ['Weak', start.weaknesses]].filter(([, text]) => text);
  return [
    heading([start.title, map.kind === 'world' ? plainButton('Zoom to it', onZoom) : null], onClose),
    facts([...start.figures, ['Value', `${start.value} (${start.difference} from the mean)`], ['Room', `${start.room} tiles`], ...points, ...start.facts]),
    element('h3', {}, 'What the outlines mean'),
    element('ul', {}, map.outlines.map(({kind, meaning}) => element('li', {class: 'sampled'}, outlineSample(grid, kind), meaning))),
    table(['Tile', 'Steps', 'Weight', 'Share'], lines, element('tfoot', {}, row('td', ['Value', '', '', start.value]))),
  ];
}

function sitesPanel(map, grid, onTile) {
  return [element('h2', {}, 'Sites'), ...map.siteTypes.map((type, index) => {
    const tiles = map.sites.filter(site => site.type === index).map(site => site.tile);
    return element('details', {}, element('summary', {}, siteIcon(type), `${type.name}: ${tiles.length}`),
      element('div', {class: 'places'}, tiles.map(tile => plainButton(grid.place(tile), event => onTile(tile, event.currentTarget)))));
  })];
}

/** What a group needs to lay a board out on their table. */
function boxPanel({tileString, pieces, lists}) {
  const copy = tileString && copyOnClick(element('button', {id: 'copy-tile-string', class: 'plain', type: 'button'}, 'Copy'), () => tileString);
  return [
    ...(tileString ? [
      element('h2', {}, 'Tile string', copy),
      element('code', {id: 'tile-string', class: 'copyable'}, tileString),
      element('p', {class: 'muted'}, 'The tiles around the centre, ring by ring and clockwise from the top. Paste it into Tabletop Simulator or another galaxy builder.'),
    ] : []),
    element('h2', {}, 'Take from the box'),
    keyList(pieces),
    facts(lists),
  ];
}

/** A score is neither met nor missed, so it gets no tick and no cross. */
function ruleList(title, rules, scores = false) {
  const items = rules.map(rule => {
    const [look, mark, label] = scores ? ['rule score', '•', 'score'] : rule.ok ? ['rule', '✓', 'holds'] : ['rule bad', '✗', 'broken'];
    return element('li', {class: look, 'data-rule': rule.id}, element('span', {class: 'mark', role: 'img', 'aria-label': label}, mark),
      element('span', {}, sentence(rule.detail)));
  });
  return items.length ? [element('h3', {}, title), element('ul', {}, items)] : [];
}

/** A game with values of its own compares its starts by those. */
function figuresTable(map, onStart) {
  const rows = map.starts.map((start, index) => actionRow(
    [startBadge(start, index), ...start.figures.map(([, figure]) => figure)], line => onStart(index, line)));
  return element('div', {id: 'figures'}, table([map.startWord, ...map.starts[0].figures.map(([name]) => name)], rows),
    element('p', {class: 'muted'}, `Each figure is a ${map.startWord.toLowerCase()}’s share of the tiles near it. Far tiles count for less, and rivals split those that both reach.`));
}

function startsTable(map, onStart) {
  const {starts, teams} = map;
  const missed = id => map.report.rules.some(rule => rule.id === id && !rule.ok);
  const least = figure => Math.min(...starts.map(start => Number(start[figure])));
  const figure = (start, name) =>
    element('span', {class: missed(`${name}_spread`) && Number(start[name]) === least(name) ? 'bad' : ''}, start[name]);
  const headings = [map.startWord, ...(teams.length ? ['Team'] : []), 'Value', 'From mean', 'Room'];
  return table(headings, starts.flatMap((start, index) => {
    const points = [start.strengths && `▲ ${start.strengths}`, start.weaknesses && `▼ ${start.weaknesses}`].filter(Boolean);
    return [
      actionRow([startBadge(start, index), ...(teams.length ? [start.team] : []), figure(start, 'value'),
        element('span', {class: start.behind ? 'bad' : ''}, start.difference), figure(start, 'room')], line => onStart(index, line)),
      ...(points.length ? [element('tr', {class: 'points muted'}, element('td', {colspan: headings.length}, points.join(' ')))] : []),
    ];
  }));
}

function termsList(map) {
  const word = map.startWord.toLowerCase();
  return [element('h3', {}, 'What the figures mean'), facts([
    ['Weight', map.kind === 'world' ? 'What a tile is worth: the sum of its yields, where some count for more than others.' : 'What a tile is worth.'],
    ['Value', `The weight of the tiles near a ${word}. Far ones count for less, and rivals share those that both reach.`],
    ['Room', `The tiles that a ${word} reaches on foot before any other does.`],
    ['Spread', 'The largest less the smallest, over the mean.'],
  ])];
}

function reportPanel(map, onStart) {
  const {report, starts, teams} = map;
  const unjudged = report.rules.find(rule => rule.id === 'judged');
  if (unjudged) return [element('h2', {}, 'Map report'), element('p', {class: 'verdict bad'}, sentence(unjudged.detail))];
  const isScore = rule => report.scores?.includes(rule.id);
  const judged = report.rules.filter(rule => !isScore(rule));
  const verdict = (ok, good, bad) => element('span', {class: ok ? 'good' : 'bad'}, ok ? good : bad);
  const teamRows = teams.map(team => row('td', [element('span', {}, swatch(team.colour), team.name), team.members, team.value, team.room]));
  return [
    element('h2', {}, 'Map report'),
    element('p', {class: 'verdict'}, verdict(report.ok, 'Every hard rule holds.', 'A hard rule is broken.'), ' ',
      starts.length || map.kind === 'board' || !report.balanced ? verdict(report.balanced, 'Balanced.', 'A balance goal is missed.') : null),
    ...ruleList('Broken or missed', judged.filter(rule => !rule.ok)),
    ...(map.weakest ? [element('p', {id: 'weakest'}, map.weakest.why)] : []),
    ...(teams.length ? [element('div', {id: 'teams'}, table(['Team', 'Starts', 'Value', 'Room'], teamRows))] : []),
    ...(!starts.length ? [] : starts[0].figures.length ? [figuresTable(map, onStart)] : [startsTable(map, onStart), ...termsList(map)]),
    ...(report.warnings.length ? [element('h3', {}, 'Warnings'), element('ul', {}, report.warnings.map(text => element('li', {}, plainMessage(text))))] : []),
    ...ruleList('Hard rules that hold', judged.filter(rule => rule.ok && rule.hard)),
    ...ruleList('Goals that are met', judged.filter(rule => rule.ok && !rule.hard)),
    ...ruleList('Scores', report.rules.filter(isScore), true),
    element('details', {}, element('summary', {}, 'All figures'), facts(map.metrics)),
  ];
}
