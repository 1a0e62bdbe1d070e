// What the long tools share: a button to start, progress with a button to stop, and the outcome.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { EngineError } from "../../engine/errors";
import { formatNumber } from "../../i18n/language";
import { Button } from "../../ui/Button";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { t } from "../phrases";
import { type ToolProps, whyUnplayable } from "./toolProps";
import type { Job, JobRequest } from "./useJob";

interface Props<Found> {
  tool: ToolProps;
  job: Job<Found>;
  request: JobRequest;
  startLabel: string;
  /** Draws the findings. Its `tool` has the rules in which they were found. */
  children: (findings: Found, tool: ToolProps) => ComponentChildren;
}

export function JobRunner<Found extends { cut_short: boolean }>(props: Props<Found>) {
  const { tool, job } = props;
  const [studied, setStudied] = useState(tool.rules);
  const isRunning = job.status === "running" || job.status === "stopping";
  const isOutdated = JSON.stringify(studied) !== JSON.stringify(tool.rules);
  const obstacle = tool.checked ? whyUnplayable(tool.checked) : null;
  const faultyRecord = job.error instanceof EngineError && job.error.failure?.record;

  function start() {
    setStudied(tool.rules);
    job.start(props.request);
  }
  return (
    <>
      <div class="job-controls">
        {/* One button for both, so that it keeps the focus. */}
        <Button
          look={isRunning ? undefined : "primary"}
          disabled={!isRunning && obstacle !== null}
          onClick={isRunning ? job.stop : start}
        >
          {isRunning ? t(job.status === "running" ? "stop" : "stopping") : props.startLabel}
        </Button>
        {isRunning && (
          <>
            <progress value={job.share} aria-label={t("progress")} />
            <span aria-hidden="true">{formatNumber(job.share, { style: "percent" })}</span>
          </>
        )}
        {!isRunning && obstacle && <span class="muted">{obstacle}</span>}
      </div>
      <div class="job-remarks stack" role="status">
        {job.findings && <p class="visually-hidden">{t("finished")}</p>}
        {job.findings?.cut_short && <p class="callout warning">{t("cutShort")}</p>}
        {job.status === "over" && isOutdated && <p class="callout warning">{t("outdated")}</p>}
      </div>
      {job.error !== undefined && (
        <ErrorMessage error={job.error}>
          {faultyRecord && (
            <Button
              icon="play"
              onClick={() => tool.onShowRecord({ record: faultyRecord, texts: studied.texts })}
            >
              {t("showOnTable")}
            </Button>
          )}
        </ErrorMessage>
      )}
      {job.findings && props.children(job.findings, { ...tool, rules: studied })}
    </>
  );
}
