// Runs a Python script in Pyodide, for the build: node run-in-pyodide.mjs PYODIDE SCRIPT ARGUMENT...
// The script sees the working folder's `input` and `output` as `/input` and `/output`.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, script, ...scriptArguments] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: pyodideFolder });
for (const folder of ["input", "output"]) pyodide.mountNodeFS(`/${folder}`, resolve(folder));
try {
  pyodide.runPython(`import sys; sys.argv[1:] = ${JSON.stringify(scriptArguments)}`);
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
