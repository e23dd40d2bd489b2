/// <reference path="../built.d.ts" />
// Runs ordc under Pyodide, one request at a time.

const PACKAGES = "/ordc";
const TO_START = ["pyodide.asm.wasm", "python_stdlib.zip", "core.zip", "ordc.zip"];
const STAGES = { pdf: "Loading the PDF reader", prover: "Loading the prover", site: "Loading the site builder" };
const DOOR = `
import sys
sys.path.insert(0, "${PACKAGES}")
sys.dont_write_bytecode = True
from ordc.desk.work.calls import call
lambda name, request, blobs, progress: call(name, request, [blob.to_bytes() for blob in blobs], progress)
`;

/** @type {{pyodide: any, door: any} | undefined} */
let python;
const unpacked = new Set();
let queue = Promise.resolve();
/** @type {(bytes: number) => void} */
let arrived = () => {};

// Pyodide fetches its own files and reports no progress, so every response is counted here.
const plainFetch = self.fetch.bind(self);
self.fetch = async (...request) => {
  const response = await plainFetch(...request);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const counter = new WritableStream({ write: (chunk) => arrived(chunk.length) });
  response.clone().body?.pipeTo(counter).catch(() => {});
  return response;
};

/** @param {string} stage @param {string[]} names */
function expect(stage, names) {
  const total = names.reduce((sum, name) => sum + BUILT.files[name].size, 0);
  let done = 0;
  arrived = (bytes) => postMessage({ stage, share: (done += bytes) / total });
  arrived(0);
}

/** @param {string} name @param {string} root */
const address = (name, root) => new URL(BUILT.files[name].path, root).href;

/** @param {string} name @param {string} root */
const fetched = async (name, root) => (await fetch(address(name, root))).arrayBuffer();

/** @param {string} root */
async function started(root) {
  expect("Starting ordc", TO_START);
  const stdLibURL = address("python_stdlib.zip", root);
  const loading = import(address("pyodide.mjs", root)).then((module) => module.loadPyodide({ stdLibURL }));
  const [pyodide, ...archives] = await Promise.all([loading, fetched("core.zip", root), fetched("ordc.zip", root)]);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  return { pyodide, door: pyodide.runPython(DOOR) };
}

async function prepare({ needs, root }) {
  python ??= await started(root);
  for (const name of needs.filter((each) => !unpacked.has(each))) {
    expect(STAGES[name], [`${name}.zip`]);
    python.pyodide.unpackArchive(await fetched(`${name}.zip`, root), "zip", { extractDir: PACKAGES });
    python.pyodide.runPython("import importlib; importlib.invalidate_caches()");
    unpacked.add(name);
  }
  arrived = () => {};
  return python;
}

async function answer(request) {
  const { id, name, json, blobs } = request;
  let help = "Check the connection and try again. If the desk has just been updated, reload the page";
  try {
    const { door } = await prepare(request);
    help = "The file may be too large for a browser. Your work is unchanged";
    postMessage({ id, share: null });
    const proxy = door(name, json, blobs, (share) => postMessage({ id, share }));
    const [reply, files] = proxy.toJs();
    proxy.destroy();
    postMessage({ id, json: reply, blobs: files });
  } catch (error) {
    const cause = String(Object(error).message).trim().split("\n").at(-1);
    postMessage({ broken: { message: `ordc could not go on (${cause})`, help } });
  }
}

self.onmessage = ({ data }) => {
  queue = queue.then(() => answer(data));
};
