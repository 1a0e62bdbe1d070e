// A plain web host for what `tarneeb-dsl site` writes. It serves under a sub-path, as GitHub Pages
// does, and sends no header of the app's own.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const SUB_PATH = "/clubs/cards/";
const TEXT_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

/** Runs the command line, and gives what it prints. */
export function runCommand(...words: string[]): string {
  const options = { cwd: REPOSITORY, encoding: "utf8" } as const;
  return execFileSync("python", ["-m", "tarneeb_dsl", ...words], options);
}

let writtenSite: Map<string, Buffer> | undefined;

function siteFiles(): Map<string, Buffer> {
  if (writtenSite) return writtenSite;
  const folder = mkdtempSync(join(tmpdir(), "site-"));
  runCommand("site", "-o", folder);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  writtenSite = new Map(
    paths
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path))]),
  );
  rmSync(folder, { recursive: true });
  return writtenSite;
}

/** How a body gets to the browser. */
export type Connection = (body: Buffer, response: ServerResponse) => unknown;

export class StaticHost {
  /** By path from the root of the site. A test may change them. */
  readonly files = new Map(siteFiles());
  /** Each file that was sent, with its size on the wire. */
  readonly sent: { path: string; bytes: number }[] = [];
  /** A file is answered only when this has finished with its path. */
  beforeSending: (path: string) => Promise<unknown> | undefined = () => undefined;
  private readonly compressed = new WeakMap<Buffer, Buffer>();
  private readonly server: Server;

  constructor(private readonly connection: Connection = (body, response) => response.end(body)) {
    this.server = createServer((request, response) => this.answer(request.url ?? "", response));
  }

  async start(): Promise<this> {
    for (const [path, content] of this.files) this.bodyOf(path, content);
    await new Promise<void>((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    return this;
  }

  address(host = "127.0.0.1"): string {
    return `http://${host}:${(this.server.address() as AddressInfo).port}${SUB_PATH}`;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private bodyOf(path: string, content: Buffer): Buffer {
    if (!TEXT_TYPES[extname(path)]) return content;
    const body = this.compressed.get(content) ?? gzipSync(content);
    this.compressed.set(content, body);
    return body;
  }

  private async answer(url: string, response: ServerResponse): Promise<void> {
    const path = url.slice(SUB_PATH.length) || "index.html";
    await this.beforeSending(path);
    const content = url.startsWith(SUB_PATH) && this.files.get(path);
    if (!content) return void response.writeHead(404).end();
    const [body, type] = [this.bodyOf(path, content), TEXT_TYPES[extname(path)]];
    response.writeHead(200, {
      "Cache-Control": "max-age=600",
      "Content-Length": body.length,
      ...(type && { "Content-Type": type, "Content-Encoding": "gzip" }),
    });
    this.sent.push({ path, bytes: body.length });
    this.connection(body, response);
  }
}
