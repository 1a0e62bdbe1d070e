// Starts Pyodide with the application layer in it. It runs in the worker.

import { unzipSync } from "fflate";
import type { loadPyodide, PyodideAPI } from "pyodide";
import { DownloadError, Downloads } from "./downloads";

// `scripts/parser_tables.py` makes the parser's tables for this folder.
const CACHE_HOME = "/cache";
const CACHE = `${CACHE_HOME}/tarneeb-dsl`;

const START = `
import gc, os
gc.set_threshold(200_000)  # Importing and checking make many objects and little garbage.
os.chmod("${CACHE}", 0o700)
from tarneeb_dsl.app.api import Application
Application().handle_json
`;

export class Python {
  private hasHypothesis = false;

  private constructor(
    private readonly pyodide: PyodideAPI,
    private readonly newDownloads: () => Downloads,
    /** Answers a request of the application layer, from JSON text to JSON text. */
    readonly handleJson: (request: string) => string,
  ) {}

  static async start(site: string, onProgress: (share: number) => void): Promise<Python> {
    const newDownloads = () => new Downloads(site, onProgress);
    const downloads = newDownloads();
    const [pyodide, libraries, ownPackage, parser] = await Promise.all([
      startPyodide(site, downloads),
      downloads.bytes(BUILD.engine.libraries),
      downloads.bytes(BUILD.engine.package),
      downloads.bytes(BUILD.engine.parser),
    ]);
    install(pyodide, libraries);
    install(pyodide, ownPackage);
    unpack(pyodide, parser, CACHE);
    return new Python(pyodide, newDownloads, pyodide.runPython(START));
  }

  /** Fetches Hypothesis, which only `verify` needs. */
  async addHypothesis(): Promise<void> {
    if (this.hasHypothesis) return;
    if (!BUILD.engine.hypothesis)
      throw new DownloadError("This site was built without Hypothesis.");
    install(this.pyodide, await this.newDownloads().bytes(BUILD.engine.hypothesis));
    this.hasHypothesis = true;
  }
}

async function startPyodide(site: string, downloads: Downloads): Promise<PyodideAPI> {
  const indexURL = new URL(BUILD.engine.pyodide, site).href;
  const ours = new Map([
    [`${indexURL}pyodide.asm.wasm`, downloads.open(BUILD.engine.wasm, "application/wasm")],
    [`${indexURL}python_stdlib.zip`, downloads.open(BUILD.engine.stdlib)],
  ]);
  // Pyodide has no setting for where its binary comes from, so its two requests are answered here.
  const realFetch = globalThis.fetch;
  globalThis.fetch = (address, options) => ours.get(String(address)) ?? realFetch(address, options);
  try {
    const [loader, runtime] = await Promise.all([
      importScript(`${indexURL}pyodide.mjs`),
      importScript(`${indexURL}pyodide.asm.mjs`),
      ...ours.values(),
    ]);
    return await (loader.loadPyodide as typeof loadPyodide)({
      indexURL,
      createPyodideModule: runtime.default,
      // With no packages listed, Pyodide has no reason to reach for another host.
      lockFileContents: { info: BUILD.engine.info, packages: {} },
      packageBaseUrl: indexURL,
      env: { XDG_CACHE_HOME: CACHE_HOME },
    });
  } finally {
    globalThis.fetch = realFetch;
  }
}

function importScript(address: string) {
  return import(/* @vite-ignore */ address).catch(() => {
    throw new DownloadError(address);
  });
}

function install(pyodide: PyodideAPI, archive: Uint8Array): void {
  unpack(pyodide, archive, pyodide.runPython("import site; site.getsitepackages()[0]"));
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
}

function unpack(pyodide: PyodideAPI, archive: Uint8Array, folder: string): void {
  for (const [name, content] of Object.entries(unzipSync(archive))) {
    const path = `${folder}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content);
  }
}
