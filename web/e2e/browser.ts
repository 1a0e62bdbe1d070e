// The browser that the tests and the benchmark drive: the system's Chromium.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
}

/** A name for this machine that the browser trusts no more than an address on a home network. */
export const HOME_NETWORK_HOST = "laptop.test";

/** `CHROMIUM` names another. If none is found, Playwright looks for its own. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? findChromium(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    `--host-resolver-rules=MAP ${HOME_NETWORK_HOST} 127.0.0.1`,
  ],
};

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
