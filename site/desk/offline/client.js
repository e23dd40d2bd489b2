// The page's side of the service worker. A browser allows one only on https, or on this computer.
import { Refusal } from "../python/client.js";

const TYPES = {
  html: "text/html; charset=utf-8",
  css: "text/css",
  js: "text/javascript",
  json: "application/json",
  svg: "image/svg+xml",
  png: "image/png",
};
const root = new URL(".", document.baseURI).href;
const PREVIEW = `ordc-preview ${root}`;

/** Resolves to whether the desk is now kept for use offline. */
export async function keepOffline() {
  try {
    const registration = await navigator.serviceWorker.register("offline.js");
    const coming = registration.installing ?? registration.waiting;
    while (!registration.active && coming && coming.state !== "redundant") {
      await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
    }
    return Boolean(registration.active);
  } catch {
    return false;
  }
}

/**
 * Puts a site where the service worker finds it, and gives the address of its first page.
 * @param {{name: string, data: Uint8Array<ArrayBuffer>}[]} files
 */
export async function hostPreview(files) {
  if (!(await keepOffline())) {
    const help = "A preview needs an https address and room in the browser's storage. Download the site, unzip it and open index.html";
    throw new Refusal([{ message: "this browser cannot show a preview here", help }]);
  }
  await forgetPreview();
  const cache = await caches.open(PREVIEW);
  const stored = files.map(({ name, data }) => {
    const headers = { "Content-Type": TYPES[name.split(".").at(-1) ?? ""] ?? "application/octet-stream" };
    return cache.put(`${root}preview/${name}`, new Response(data, { headers }));
  });
  await Promise.all(stored);
  return `${root}preview/index.html`;
}

export const forgetPreview = async () => self.caches?.delete(PREVIEW);
