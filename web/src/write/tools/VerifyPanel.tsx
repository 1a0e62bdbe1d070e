// `verify`: the faults that a search finds in a draft, and how far each claim was checked.

import type { jobs, Problem } from "../../engine/messages";
import { formatList, language } from "../../i18n/language";
import { Words } from "../../table/Card";
import { Button } from "../../ui/Button";
import { Icon, type IconName } from "../../ui/Icon";
import { ProblemText, WithCode } from "../ProblemText";
import { t } from "../phrases";
import { JobRunner } from "./JobRunner";
import type { ToolProps } from "./toolProps";
import { useJob } from "./useJob";

export function VerifyPanel(tool: ToolProps) {
  const job = useJob("verify");
  return (
    <>
      <h2>{t("verifyHeading")}</h2>
      <p class="muted">{t("aboutVerify")}</p>
      <JobRunner
        {...{ tool, job }}
        startLabel={t("startVerify")}
        request={{ kind: "job.verify", rules: tool.rules, language: language.value }}
      >
        {({ ok, cut_short, notes, faults, warnings, claims }, studied) => (
          <>
            {ok && <p class="callout">{t("noFault")}</p>}
            {!cut_short &&
              notes.map((note) => (
                <p key={note} class="muted small">
                  {note}
                </p>
              ))}
            {faults.map((fault, at) => (
              <Fault key={at} fault={fault} tool={studied} />
            ))}
            {warnings.map((problem, at) => (
              <div key={at} class="callout warning stack">
                <ProblemText problem={problem} />
                <div class="row">
                  <LineButton problem={problem} tool={studied} />
                </div>
              </div>
            ))}
            <h3>{t("whatWasChecked")}</h3>
            <ul class="list">
              {claims.map((claim) => (
                <Claim key={claim.claim} {...claim} />
              ))}
            </ul>
          </>
        )}
      </JobRunner>
    </>
  );
}

function Fault({ fault, tool }: { fault: jobs.FoundFault; tool: ToolProps }) {
  const { headline, problem, refused, story, record } = fault;
  const show = (record: string) =>
    tool.onShowRecord({ record, texts: tool.rules.texts, fault: headline });
  return (
    <div class="callout danger stack fault">
      <h3>
        <WithCode text={headline} />
      </h3>
      {refused.map(({ rule, words }) => (
        <blockquote key={rule}>
          <Words text={words} />
        </blockquote>
      ))}
      {problem.hint && (
        <p dir="auto">
          <WithCode text={problem.hint} />
        </p>
      )}
      <div class="row">
        {record && (
          <Button look="primary" icon="play" onClick={() => show(record)}>
            {t("showOnTable")}
          </Button>
        )}
        <LineButton problem={problem} tool={tool} />
      </div>
      <details open={!record}>
        <summary>{t("howItHappens")}</summary>
        {(record ? story : [problem.message, ...story]).map((line, at) => (
          <p key={at} dir="auto">
            <WithCode text={line} />
          </p>
        ))}
      </details>
    </div>
  );
}

/** Leads to the first of a problem's places that is in the draft, if any is. */
function LineButton({ problem, tool }: { problem: Problem; tool: ToolProps }) {
  const places = [problem.place, ...problem.related.map((it) => it.place)];
  const place = places.find((it) => it?.file === tool.rules.names[0]);
  if (!place) return null;
  return (
    <Button icon="write" onClick={() => tool.onShowLine(place.line)}>
      {t("line", { number: place.line })}
    </Button>
  );
}

const STATUSES = {
  holds: { icon: "check", phrase: "holds" },
  fails: { icon: "close", phrase: "fails" },
  "little evidence": { icon: "warning", phrase: "littleEvidence" },
  "not checked": { icon: "minus", phrase: "notChecked" },
} as const satisfies Record<jobs.Claim["status"], { icon: IconName; phrase: string }>;

function Claim({ text, status, checked, note }: jobs.Claim) {
  const { icon, phrase } = STATUSES[status];
  const cases = checked.map(({ how, count, what }) =>
    t(how === "every" ? "allOf" : "sampleOf", { count, what }),
  );
  // Beside a failure, a count of what was tried would read as a count of what failed.
  const showsCases = status !== "fails" && cases.length > 0;
  const evidence = showsCases ? t("checkedOn", { cases: formatList(cases) }) : "";
  return (
    <li class={`list-row claim ${phrase}`}>
      <Icon name={icon} />
      <span class="grow">
        <strong>{text}</strong>
        <small>
          <WithCode text={[t(phrase), evidence, note].filter(Boolean).join(" · ")} />
        </small>
      </span>
    </li>
  );
}
