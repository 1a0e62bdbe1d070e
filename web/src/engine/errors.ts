// Why the engine gave no answer.

import type { Failure } from "./messages";

/**
 * `failure`: Python refused the request, and says why. `stopped`: the request crashed or hung the
 * worker, which has been replaced. `unavailable`: a part of the engine could not be downloaded.
 */
export type EngineErrorReason = "failure" | "stopped" | "unavailable";

export class EngineError extends Error {
  constructor(
    readonly reason: EngineErrorReason,
    message: string,
    readonly failure?: Failure,
  ) {
    super(message);
  }
}
