// How the page asks the application layer, which runs in Python in a worker.
// Nothing is downloaded until `startEngine` or `ask` is called.

import { signal } from "@preact/signals";
import { EngineError } from "./errors";
import type { Failure, Reply, Request } from "./messages";
import { WatchedWorker } from "./watched-worker";

export type ReplyKind = Exclude<Reply["kind"], Failure["kind"]>;
export type ReplyOf<Kind extends ReplyKind> = Extract<Reply, { kind: Kind }>;

/** `failed`: it could not be downloaded. `unsupported`: it came, but this browser cannot run it. */
export const engineState = signal<"off" | "starting" | "ready" | "failed" | "unsupported">("off");

/** How far the engine is with starting, from 0 to 1. */
export const startProgress = signal(0);

// The rest stands for starting Python, which reports no progress.
const SHARE_FOR_DOWNLOAD = 0.9;

const sessions = new Set<() => Request | null>();
let worker: WatchedWorker | undefined;
let hasStartedBefore = false;
let queue: Promise<unknown> = Promise.resolve();

/** Starts the engine, if it is not running, so that it is ready when it is needed. */
export function startEngine(): void {
  inTurn(runningWorker).catch(() => {}); // `engineState` shows the failure.
}

/**
 * The reply to a request, which must be of one of the given kinds. Throws `EngineError`.
 * Requests are answered in order. One that is aborted before its turn is never sent.
 */
export async function ask<Kind extends ReplyKind>(
  request: Request,
  kinds: Kind | readonly Kind[],
  abort?: AbortSignal,
): Promise<ReplyOf<Kind>> {
  const reply = await inTurn(async () => {
    abort?.throwIfAborted();
    const running = await runningWorker();
    abort?.throwIfAborted();
    return send(running, request);
  });
  if (reply.kind === "failure") throw new EngineError("failure", reply.message, reply);
  const expected: readonly string[] = typeof kinds === "string" ? [kinds] : kinds;
  if (!expected.includes(reply.kind)) throw new Error(`${request.kind} gave ${reply.kind}`);
  return reply as ReplyOf<Kind>;
}

/**
 * Has a session opened again whenever the worker is replaced. `reopen` gives the request that does
 * it, from what was last saved, or null. Call the result when the session is closed.
 */
export function keepSession(reopen: () => Request | null): () => void {
  sessions.add(reopen);
  return () => void sessions.delete(reopen);
}

function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

async function send(running: WatchedWorker, request: Request): Promise<Reply> {
  const json = JSON.stringify(request);
  const needsHypothesis = request.kind === "job.verify";
  try {
    return JSON.parse(await running.exchange({ type: "request", json, needsHypothesis }));
  } catch (error) {
    if (error instanceof EngineError && error.reason === "stopped") {
      running.terminate();
      worker = undefined;
      startEngine();
    }
    throw error;
  }
}

async function runningWorker(): Promise<WatchedWorker> {
  while (!worker) {
    worker = await startedWorker();
    await reopenSessions(worker);
  }
  engineState.value = "ready";
  return worker;
}

async function startedWorker(): Promise<WatchedWorker> {
  engineState.value = "starting";
  const started = new WatchedWorker((share) => {
    startProgress.value = Math.round(share * SHARE_FOR_DOWNLOAD * 100) / 100;
  });
  try {
    await started.exchange({ type: "start", site: new URL(".", location.href).href });
    performance.mark("engine-ready");
    return started;
  } catch (error) {
    started.terminate();
    const hasCrashed = error instanceof EngineError && error.reason === "stopped" && error.message;
    engineState.value = hasCrashed ? "unsupported" : "failed";
    throw new EngineError("unavailable", error instanceof Error ? error.message : "");
  }
}

/** A session whose opening stops the worker is given up, so that it cannot do so for ever. */
async function reopenSessions(started: WatchedWorker): Promise<void> {
  // The first worker has lost nothing: its sessions are opened by their own screens.
  const lost = hasStartedBefore ? [...sessions] : [];
  hasStartedBefore = true;
  for (const reopen of lost) {
    const request = reopen();
    try {
      if (request) await send(started, request);
    } catch {
      sessions.delete(reopen);
      if (worker !== started) return;
    }
  }
}
