// The C interface as JavaScript. mapgen.d.mts describes it.
import createEngine from './engine.js';

/** @import {Engine} from './engine.js' */
/** @import {LiveWorld, Mapgen, Output, Recipe} from './mapgen.mjs' */

const FAULT = 1;
const BAD_INPUT = 2;

export class MapgenError extends Error {
  /** @param {number} status @param {string} message @param {string} [map] */
  constructor(status, message, map) {
    super(message);
    this.name = 'MapgenError';
    this.status = status;
    this.map = map;
  }
}

/** @param {unknown} value */
const toJson = value => JSON.stringify(value, (key, item) => {
  if (key === 'seed' && typeof item === 'number' && item > Number.MAX_SAFE_INTEGER) {
    throw new MapgenError(BAD_INPUT, 'a number this large has lost its last digits; give the seed as a string');
  }
  // JSON would turn these into null, which stands for the default.
  if (typeof item === 'number' && !Number.isFinite(item)) throw new MapgenError(BAD_INPUT, `${key} is ${item}`);
  return typeof item === 'bigint' ? String(item) : item;
});

/** C would wrap a larger number round in silence. @param {number} value */
function toInt32(value) {
  const whole = Math.floor(value);
  if (whole !== (whole | 0)) throw new MapgenError(BAD_INPUT, `${value} is not a number that fits in 32 bits`);
  return whole;
}

/** @param {unknown} map */
function mapText(map) {
  if (typeof map !== 'string') throw new MapgenError(BAD_INPUT, 'a map is the text of its map.json');
  return map;
}

/** @param {Engine} engine @param {number} size */
function allocate(engine, size) {
  const pointer = engine._malloc(size);
  if (!pointer) throw new MapgenError(FAULT, 'out of memory');
  return pointer;
}

/** Copies a result out of the engine's memory, and frees it. @param {Engine} engine @param {number} result */
function takeResult(engine, result) {
  try {
    const text = engine.UTF8ToString(engine._mapgen_text(result));
    const status = engine._mapgen_status(result);
    if (status) throw new MapgenError(status, engine.UTF8ToString(engine._mapgen_error(result)), text || undefined);
    const files = Array.from({length: engine._mapgen_file_count(result)}, (_, index) => {
      const first = engine._mapgen_file_bytes(result, index);
      return {
        name: engine.UTF8ToString(engine._mapgen_file_name(result, index)),
        bytes: engine.HEAPU8.slice(first, first + engine._mapgen_file_size(result, index)),
      };
    });
    return {text, files};
  } finally {
    engine._mapgen_free(result);
  }
}

/** Calls mapgen_NAME. @param {Engine} engine @param {string} name @param {...(string | number)} values */
function call(engine, name, ...values) {
  /** @type {number[]} */
  const copies = [];
  try {
    const numbers = values.map(value => {
      if (typeof value === 'number') return value;
      const bytes = new TextEncoder().encode(`${value}\0`);
      const copy = allocate(engine, bytes.length);
      copies.push(copy);
      engine.HEAPU8.set(bytes, copy);
      return copy;
    });
    return takeResult(engine, engine[`_mapgen_${name}`](...numbers));
  } finally {
    for (const copy of copies) engine._free(copy);
  }
}

/** @param {Engine} engine @param {Recipe} recipe @returns {LiveWorld} */
function openLiveWorld(engine, recipe) {
  const place = allocate(engine, 4);
  try {
    const ready = JSON.parse(call(engine, 'live_open', toJson(recipe), place).text);
    let world = engine.getValue(place, '*');
    /** @param {string} name @param {...number} numbers */
    const ask = (name, ...numbers) => {
      if (!world) throw new MapgenError(BAD_INPUT, 'this live world is closed');
      return JSON.parse(call(engine, name, world, ...numbers.map(toInt32)).text);
    };
    return {
      ready,
      move: (x, y) => ask('live_move', x, y),
      step: (budget = 0) => ask('live_step', budget),
      roadMap: (x, y, width, height) => ask('live_road_map', x, y, width, height),
      close() {
        engine._mapgen_live_close(world);
        world = 0;
      },
    };
  } finally {
    engine._free(place);
  }
}

/** @returns {Promise<Mapgen>} */
export default async function create() {
  const engine = await createEngine();
  /** @param {string} name @param {string} map @param {object} options @returns {Output} */
  const output = (name, map, options) => {
    const {text, files} = call(engine, name, mapText(map), toJson(options));
    return {...JSON.parse(text), files};
  };
  return {
    version: engine.UTF8ToString(engine._mapgen_version()),
    presets: () => JSON.parse(call(engine, 'presets').text),
    games: () => JSON.parse(call(engine, 'games').text),
    choices: (recipe = {}) => JSON.parse(call(engine, 'choices', toJson(recipe)).text),
    generate: (recipe = {}) => call(engine, 'generate', toJson(recipe)).text,
    judge: map => JSON.parse(call(engine, 'judge', mapText(map), '{}').text),
    draw: (map, options = {}) => output('draw', map, options),
    exports: map => JSON.parse(call(engine, 'exports', mapText(map), '{}').text),
    export: (map, options) => output('export', map, options),
    live: recipe => openLiveWorld(engine, recipe),
    addFile(name, content) {
      engine.FS.mkdirTree(`/${name}`.replace(/[^/]*$/, ''));
      engine.FS.writeFile(name, content);
    },
    pageData: (map, picture, width) => call(engine, 'draw', mapText(map), toJson({page_picture: picture, width})).text,
  };
}
