// A component's way to show the reply to a request that changes nothing.

import { useEffect, useState } from "preact/hooks";
import { ask, engineState, type ReplyKind, type ReplyOf } from "./client";
import { EngineError } from "./errors";
import type { Request } from "./messages";

export interface Answer<T> {
  /** While `isPending`, this is the reply to the request before, so that nothing flickers. */
  readonly reply?: T;
  readonly error?: unknown;
  readonly isPending: boolean;
}

/** Asks again whenever the request differs. Null asks nothing. */
export function useReply<Kind extends ReplyKind>(
  request: Request | null,
  kind: Kind,
): Answer<ReplyOf<Kind>> {
  const key = JSON.stringify(request);
  const [last, setLast] = useState<{ key: string; reply?: ReplyOf<Kind>; error?: unknown }>();
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    if (!request) return;
    const abort = new AbortController();
    ask(request, kind, abort.signal).then(
      (reply) => abort.signal.aborted || setLast({ key, reply }),
      (error: unknown) => abort.signal.aborted || setLast({ key, error }),
    );
    return () => abort.abort();
  }, [key, attempt]);

  const lackedEngine = last?.error instanceof EngineError && last.error.reason === "unavailable";
  const canTryAgain = lackedEngine && engineState.value === "ready";
  useEffect(() => {
    if (canTryAgain) setAttempt(attempt + 1);
  }, [canTryAgain]);

  if (!request) return { isPending: false };
  const isPending = last?.key !== key;
  return { reply: last?.reply, error: isPending ? undefined : last?.error, isPending };
}
