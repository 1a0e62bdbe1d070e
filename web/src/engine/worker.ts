// The Web Worker in which Python runs, so that the page never waits for it.

import { DownloadError } from "./downloads";
import type { FromWorker, ToWorker } from "./protocol";
import { Python } from "./python";

let python: Python | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

async function answer(message: ToWorker): Promise<FromWorker> {
  if (message.type === "start") {
    python = await Python.start(message.site, (share) => send({ type: "progress", share }));
    return { type: "ready" };
  }
  if (!python) throw new Error("A request came before Python had started.");
  if (message.needsHypothesis) await python.addHypothesis();
  return { type: "reply", json: python.handleJson(message.json) };
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  answer(data).then(send, (error: unknown) =>
    send({ type: error instanceof DownloadError ? "unavailable" : "crashed", detail: `${error}` }),
  );
});
