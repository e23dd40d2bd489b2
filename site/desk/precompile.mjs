// Run by `ordc desk`: has the page's own Python run a script's `precompile` on each archive, in place.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { argv } from "node:process";

const [packages, script, ...archives] = argv.slice(2);
const pyodide = await createRequire(join(packages, "package.json"))("pyodide").loadPyodide();

pyodide.runPython(readFileSync(script, "utf8"));
for (const archive of archives) {
  pyodide.FS.writeFile("/archive.zip", readFileSync(archive));
  pyodide.runPython("precompile(Path('/archive.zip'))");
  writeFileSync(archive, pyodide.FS.readFile("/archive.zip"));
}
