// Runs a long job in the engine, one step at a time, so that other requests get their turn.

import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../engine/client";
import type { jobs } from "../../engine/messages";
import { newId } from "../../storage/collection";

type Findings = NonNullable<jobs.JobState["findings"]>;
type Start = jobs.StartVerify | jobs.StartDiff | jobs.StartSimulation;

/** The request that starts a job, less the job's name. */
export type JobRequest<Each = Start> = Each extends Start ? Omit<Each, "job"> : never;

export interface Job<Found> {
  readonly status: "idle" | "running" | "stopping" | "over";
  /** How much is done, from 0 to 1. */
  readonly share: number;
  readonly findings?: Found;
  readonly error?: unknown;
  start(request: JobRequest): void;
  /** Ends it early, with what it has found so far. */
  stop(): void;
}

/** A job that gives findings of one kind. It is stopped when the component goes. */
export function useJob<Kind extends Findings["kind"]>(
  kind: Kind,
): Job<Extract<Findings, { kind: Kind }>> {
  type Found = Extract<Findings, { kind: Kind }>;
  const [state, setState] = useState<Omit<Job<Found>, "start" | "stop">>({
    status: "idle",
    share: 0,
  });
  const isStopping = useRef(false);
  useEffect(
    () => () => {
      isStopping.current = true;
    },
    [],
  );

  async function run(request: JobRequest): Promise<Found> {
    const job = newId();
    let reply = await ask({ ...request, job }, "job.state");
    while (!reply.findings) {
      const { share } = reply.progress;
      setState((before) => ({ ...before, share: Math.max(before.share, share) }));
      reply = await ask({ kind: isStopping.current ? "job.stop" : "job.step", job }, "job.state");
    }
    if (reply.findings.kind !== kind) throw new Error(`${request.kind} gave other findings`);
    return reply.findings as Found;
  }

  return {
    ...state,
    start(request) {
      isStopping.current = false;
      setState({ status: "running", share: 0 });
      run(request).then(
        (findings) => setState({ status: "over", share: 1, findings }),
        (error: unknown) => setState({ status: "over", share: 1, error }),
      );
    },
    stop() {
      isStopping.current = true;
      setState((before) => ({ ...before, status: "stopping" }));
    },
  };
}
