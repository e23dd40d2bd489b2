/// <reference path="../built.d.ts" />
// The service worker. It keeps every file of the desk for use offline, and serves the preview of the public site.

const worker = /** @type {any} */ (self);
const root = worker.registration.scope;
const PREFIX = `ordc-desk ${root} `;
const PATIENCE = 3000;

async function keepAll() {
  const cache = await caches.open(PREFIX + BUILT.name);
  const reused = BUILT.kept.map(async (path) => {
    const earlier = await caches.match(root + path);
    await (earlier ? cache.put(root + path, earlier) : cache.add(root + path));
  });
  await Promise.all([...reused, cache.add(new Request(root, { cache: "no-cache" })), cache.add(`${root}licenses.txt`)]);
  await worker.skipWaiting();
}

async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + BUILT.name);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The page names the files of its own version, so it alone is asked for afresh. */
async function page() {
  const fresh = await fetch(root, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  return (fresh?.ok && !fresh.redirected && fresh) || (await caches.match(root)) || fetch(root);
}

/** A preview's address is never asked of the server, for it would name parts of a draft. @param {Request} request */
async function file(request) {
  const path = request.url.replace(/[?#].*/, "");
  if (path === root || path === `${root}index.html`) return page();
  const kept = await caches.match(path.endsWith("/") ? `${path}index.html` : path);
  if (kept || !path.startsWith(`${root}preview/`)) return kept ?? fetch(request);
  return new Response("This page is not in the preview. Build the site again at the desk.", { status: 404 });
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(root)) event.respondWith(file(event.request));
});
