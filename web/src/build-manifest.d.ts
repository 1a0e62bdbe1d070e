// What the build tells the app. `tarneeb_dsl/frontends/site/` writes it, and Vite puts it in.

import type { LockfileInfo } from "pyodide";

declare global {
  /** A gzipped file, by its path from the root of the site. */
  interface Download {
    readonly path: string;
    readonly bytes: number;
  }

  interface EngineManifest {
    /** The folder of Pyodide's scripts. */
    readonly pyodide: string;
    readonly info: LockfileInfo;
    readonly wasm: Download;
    readonly stdlib: Download;
    readonly libraries: Download;
    readonly package: Download;
    readonly parser: Download;
    /** Null if the build could not fetch it. */
    readonly hypothesis: Download | null;
  }

  const BUILD: {
    readonly version: string;
    readonly engine: EngineManifest;
    readonly catalogues: Readonly<Record<"en" | "ar" | "fa", string>>;
  };
}
