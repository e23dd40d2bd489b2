// The page's side of a worker that runs Python. Python keeps nothing, so a worker can be stopped at any time.

/** @typedef {{message: string, help?: string, cite?: string}} Fault */
/** @typedef {(share: number | null, stage?: string) => void} Advance */
/** @typedef {{needs?: string[], advance?: Advance}} Options `needs` names the archives to unpack first. */

/** Something is wrong with what the user gave, in words that are fit to show. */
export class Refusal extends Error {
  /** @param {Fault[]} faults */
  constructor(faults) {
    super(faults[0].message);
    this.faults = faults;
  }
}

export class Cancelled extends Error {}

const UNSTARTED = {
  message: "ordc could not start in this browser",
  help: "Your drafts are safe. Check the connection and reload the page; if that fails, try a newer browser",
};

export class Python {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, {resolve(value: any): void, reject(error: Error): void, advance?: Advance}>} */
  #waiting = new Map();
  #count = 0;

  /**
   * Calls a function of `ordc.desk.work`, starting the worker if need be.
   * @param {string} name @param {Record<string, unknown>} request @param {Options} [options]
   * @returns {Promise<any>}
   */
  call(name, request, { needs = [], advance } = {}) {
    const id = ++this.#count;
    /** @type {Uint8Array[]} */
    const blobs = [];
    const json = JSON.stringify(request, (_, value) => (value instanceof Uint8Array ? { blob: blobs.push(value) - 1 } : value));
    (this.#worker ??= this.#started()).postMessage({ id, name, json, blobs, needs, root: document.baseURI });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject, advance }));
  }

  /** @param {Error} [error] what every unanswered call ends with */
  stop(error = new Cancelled()) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.values()) reject(error);
    this.#waiting.clear();
  }

  #started() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.stop(new Refusal([UNSTARTED]));
    worker.onmessage = ({ data }) => {
      const waiting = this.#waiting.get(data.id);
      if (data.broken) return this.stop(new Refusal([data.broken]));
      if ("share" in data) {
        // Every call waits for what is being fetched.
        for (const each of data.stage ? this.#waiting.values() : [waiting]) each?.advance?.(data.share, data.stage);
        return;
      }
      this.#waiting.delete(data.id);
      const { result, faults } = JSON.parse(data.json, (key, value) => (key === "data" ? data.blobs[value.blob] : value));
      if (faults) waiting?.reject(new Refusal(faults));
      else waiting?.resolve(result);
    };
    return worker;
  }
}

/**
 * Asks for `work` to be done after a pause. However often it is asked for, one run is under way and one waits.
 * @param {() => Promise<unknown>} work @param {number} pause in milliseconds
 */
export function settling(work, pause) {
  let timer, running, again;
  async function run() {
    if (running) return void (again = true);
    running = true;
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
      again = true;
    } finally {
      running = false;
      if (again) ask();
      again = false;
    }
  }
  function ask(wait = pause) {
    clearTimeout(timer);
    timer = setTimeout(run, wait);
  }
  return ask;
}
