// Does the page's work off its thread. worker_client.js sends the requests.
import create, {MapgenError} from './library.js';

/** @import {DrawOptions, ExportOptions, Mapgen, Output, Recipe} from './mapgen.mjs' */

const FAULT = 1;
const NOT_STARTED = 'The map generator could not start. Check your connection and try again, or use a newer browser.';
const STOPPED = 'The map generator stopped, most likely for want of memory. Try a smaller map.';

/** One file as it is, or several as a zip. @param {Output} output */
async function asDownload({files, ...summary}) {
  if (files.length === 1) return {...files[0], ...summary};
  const {zipSync} = await import('./fflate.js');
  const bytes = zipSync(Object.fromEntries(files.map(file => [file.name, file.bytes])));
  return {name: `${files[0].name.split('/')[0]}.zip`, bytes, ...summary};
}

/** @typedef {Awaited<ReturnType<typeof asDownload>>} Download */

/** @param {Mapgen} mapgen */
const tasksOf = mapgen => ({
  games: mapgen.games,
  exports: mapgen.exports,
  choices: mapgen.choices,
  pageData: mapgen.pageData,
  /** A map that breaks a rule is shown too, with its report. @param {Recipe} recipe */
  generate(recipe) {
    try {
      return mapgen.generate(recipe);
    } catch (error) {
      if (error instanceof MapgenError && error.map) return error.map;
      throw error;
    }
  },
  /** @param {string} map @param {DrawOptions} options */
  draw: (map, options) => asDownload(mapgen.draw(map, options)),
  /** @param {string} map @param {ExportOptions} options */
  export: (map, options) => asDownload(mapgen.export(map, options)),
});

/** @typedef {ReturnType<typeof tasksOf>} Tasks */

const loading = create().then(tasksOf, () => null);

addEventListener('message', async ({data: {id, task, values}}) => {
  const tasks = await loading;
  if (!tasks) return postMessage({id, error: NOT_STARTED, crashed: true});
  try {
    postMessage({id, result: await Reflect.get(tasks, task)(...values)});
  } catch (error) {
    if (error instanceof MapgenError && error.status !== FAULT) return postMessage({id, error: error.message});
    // The cause is for a programmer, so it goes to the console.
    console.error(error);
    postMessage({id, error: STOPPED, crashed: true});
  }
});
