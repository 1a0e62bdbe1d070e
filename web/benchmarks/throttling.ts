// A slow connection and a slow processor. Chromium's own throttling of the processor does not
// reach workers, where Python runs, so both are made outside the browser.

import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "@playwright/test";
import type { Connection } from "../e2e/staticHost";

const PACKET_BYTES = 16_384;
const RUNNING_MS = 3;

/** All responses share the rate, and each starts after one round trip. */
export function slowConnection(bitsASecond: number, roundTripMs: number): Connection {
  let freeAt = 0;
  return async (body, response) => {
    await sleep(roundTripMs);
    for (let start = 0; start < body.length; start += PACKET_BYTES) {
      const packet = body.subarray(start, start + PACKET_BYTES);
      freeAt = Math.max(freeAt, performance.now()) + (packet.length * 8000) / bitsASecond;
      await sleep(freeAt - performance.now());
      response.write(packet);
    }
    response.end();
  };
}

export async function pageProcesses(browser: Browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer");
}

/**
 * Lets the processes of this browser's pages, workers and all, run for one part in `factor` of the
 * time. Call the result to end that. It needs Unix signals.
 */
export async function slowProcessor(browser: Browser, factor: number) {
  const renderers = new Set((await pageProcesses(browser)).map(({ id }) => id));
  const signalAll = (signal: NodeJS.Signals) => {
    for (const id of renderers) {
      try {
        process.kill(id, signal);
      } catch {
        renderers.delete(id); // A spare process has ended.
      }
    }
  };
  let isOver = false;
  const pausing = (async () => {
    while (!isOver) {
      const start = performance.now();
      await sleep(RUNNING_MS);
      signalAll("SIGSTOP");
      await sleep((performance.now() - start) * (factor - 1));
      signalAll("SIGCONT");
    }
  })();
  return () => {
    isOver = true;
    return pausing;
  };
}
