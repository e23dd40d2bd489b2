// Run by `ordc desk`: bundles the page, or its service worker, with the packages that it has fetched.
import { createRequire } from "node:module";
import { join } from "node:path";
import { argv } from "node:process";

const [packages, part, outdir, facts] = argv.slice(2);
const esbuild = createRequire(join(packages, "package.json"))("esbuild");
const page = { desk: "main.js", worker: "python/worker.js", styles: "styles/desk.css", icon: "icon.svg" };

await esbuild.build({
  entryPoints: part === "page" ? page : { offline: "offline/worker.js" },
  outdir,
  nodePaths: [join(packages, "node_modules")],
  define: { BUILT: facts },
  loader: { ".woff2": "file", ".svg": "copy" },
  bundle: true,
  minify: true,
  format: part === "page" ? "esm" : "iife",
  target: ["chrome111", "firefox115", "safari16.4"],
  logLevel: "error",
});
