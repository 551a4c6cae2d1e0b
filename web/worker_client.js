/** @import {Tasks} from './worker.js' */

/** The answer of a request that gave way to a newer one. */
export class Abandoned extends Error {}

/** The library refused a request, and goes on working. */
export class Refused extends Error {}

/** Runs the tasks of worker.js, in order. */
export class WorkerClient {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, {resolve: (result: unknown) => void, reject: (reason: Error) => void}>} */
  #waiting = new Map();
  #nextId = 0;

  /**
   * @template {keyof Tasks} Task
   * @param {Task} task @param {Parameters<Tasks[Task]>} values
   */
  ask(task, ...values) {
    const id = this.#nextId++;
    this.#worker ??= this.#start();
    this.#worker.postMessage({id, task, values});
    const answer = new Promise((resolve, reject) => this.#waiting.set(id, {resolve, reject}));
    return /** @type {Promise<Awaited<ReturnType<Tasks[Task]>>>} */ (answer);
  }

  /** Ends all work. The next request starts a new worker. @param {Error} reason */
  stop(reason = new Abandoned()) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const {reject} of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }

  #start() {
    const worker = new Worker(new URL('worker.js', import.meta.url), {type: 'module'});
    worker.addEventListener('error', () => this.stop(new Error('The map generator could not be loaded. Check your connection, and try again.')));
    worker.addEventListener('message', ({data: {id, result, error, crashed}}) => {
      if (crashed) this.stop(new Error(error));
      else if (error) this.#waiting.get(id)?.reject(new Refused(error));
      else this.#waiting.get(id)?.resolve(result);
      this.#waiting.delete(id);
    });
    return worker;
  }
}
