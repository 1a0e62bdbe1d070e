// Run by `tarneeb-dsl site` and `serve`, which first put the Python bundle and the catalogues in
// `public/`, and their names in `build-manifest.json`.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { defineConfig, type Plugin } from "vite";

const SERVICE_WORKER = "sw.js";

/** Puts the list of the site's files, and a fingerprint of them, before the service worker. */
function listFilesForOffline(): Plugin {
  return {
    name: "list-files-for-offline",
    writeBundle({ dir = "dist" }) {
      const paths = readdirSync(dir, { recursive: true, encoding: "utf8" })
        .filter((path) => path !== SERVICE_WORKER && statSync(join(dir, path)).isFile())
        .sort();
      const hash = createHash("sha256");
      for (const path of paths) hash.update(path).update(readFileSync(join(dir, path)));
      const site = {
        version: hash.digest("hex").slice(0, 16),
        files: paths.map((path) => path.replaceAll(sep, "/")),
      };
      const worker = join(dir, SERVICE_WORKER);
      writeFileSync(worker, `const SITE=${JSON.stringify(site)};${readFileSync(worker, "utf8")}`);
    },
  };
}

export default defineConfig({
  base: "./",
  logLevel: "warn",
  define: { BUILD: readFileSync("build-manifest.json", "utf8") },
  plugins: [listFilesForOffline()],
  worker: { format: "es" },
  build: {
    target: ["safari16.4", "chrome111", "firefox114"],
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    license: { fileName: "licences.txt" },
    rolldownOptions: {
      input: { index: "index.html", sw: "src/offline/service-worker.ts" },
      output: {
        entryFileNames: ({ name }) => (name === "sw" ? SERVICE_WORKER : "assets/[name]-[hash].js"),
      },
    },
  },
});
