// One Python worker, with a watchdog that gives up on it when it falls silent.

import { EngineError } from "./errors";
import type { FromWorker, ToWorker } from "./protocol";

// Counted in ticks of a timer, and not by the clock, because a phone that sleeps stops both.
const SILENT_SECONDS = { start: 90, request: 40 };

export class WatchedWorker {
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

  constructor(private readonly onProgress: (share: number) => void) {}

  /** Sends a message and gives the reply's JSON, if any. Send the next only after it. */
  exchange(message: ToWorker): Promise<string> {
    let watchdog: ReturnType<typeof setInterval>;
    return new Promise<string>((resolve, reject) => {
      let silence = 0;
      watchdog = setInterval(() => {
        silence += 1;
        if (silence > SILENT_SECONDS[message.type]) reject(new EngineError("stopped", ""));
      }, 1000);
      this.worker.onerror = (event) =>
        reject(
          new EngineError(message.type === "start" ? "unavailable" : "stopped", event.message),
        );
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        silence = 0;
        if (data.type === "progress") this.onProgress(data.share);
        else if (data.type === "ready") resolve("");
        else if (data.type === "reply") resolve(data.json);
        else reject(new EngineError(data.type === "crashed" ? "stopped" : data.type, data.detail));
      };
      this.worker.postMessage(message);
    }).finally(() => clearInterval(watchdog));
  }

  terminate(): void {
    this.worker.terminate();
  }
}
