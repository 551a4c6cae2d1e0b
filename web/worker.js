// Does the page's work off its thread. worker_client.js sends the requests.
import create, {MapgenError} from './library.js';

/** @import {DrawOptions, ExportOptions, Mapgen, Output, Recipe} from './mapgen.mjs' */

/** One file as it is, or several as a zip. @param {Output} output */
async function asDownload({files, notes}) {
  if (files.length === 1) return {...files[0], notes};
  const {zipSync} = await import('./fflate.js');
  const bytes = zipSync(Object.fromEntries(files.map(file => [file.name, file.bytes])));
  return {name: `${files[0].name.split('/')[0]}.zip`, bytes, notes};
}

/** @param {Mapgen} mapgen */
const tasksOf = mapgen => ({
  presets: mapgen.presets,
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

const tasks = create().then(tasksOf);

addEventListener('message', async ({data: {id, task, values}}) => {
  try {
    postMessage({id, result: await Reflect.get(await tasks, task)(...values)});
  } catch (error) {
    const refused = error instanceof MapgenError;
    postMessage({id, error: refused ? error.message : `mapgen cannot run here: ${error}`, crashed: !refused});
  }
});
