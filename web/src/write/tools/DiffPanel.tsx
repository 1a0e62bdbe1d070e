// `diff`: what a draft changes in its base game, each change with a position that shows it.

import type { jobs } from "../../engine/messages";
import { language } from "../../i18n/language";
import { Words } from "../../table/Card";
import { Button } from "../../ui/Button";
import { Loading } from "../../ui/Loading";
import { t } from "../phrases";
import { baseGameOf } from "./baseGame";
import { JobRunner } from "./JobRunner";
import { type ToolProps, whyUnplayable } from "./toolProps";
import { useJob } from "./useJob";

export function DiffPanel(tool: ToolProps) {
  const job = useJob("diff");
  const base = baseGameOf(tool);
  if (!tool.checked) return <Loading />;
  if (!base) return <p class="callout">{whyUnplayable(tool.checked) ?? t("noBaseGame")}</p>;
  return (
    <>
      <h2>{t("changesFrom", { game: base.title })}</h2>
      <p class="muted">{t("aboutChanges")}</p>
      <JobRunner
        {...{ tool, job }}
        startLabel={t("findChanges")}
        request={{ kind: "job.diff", a: base.choice, b: tool.rules, language: language.value }}
      >
        {({ differences, beside_play, cut_short }, studied) => (
          <>
            {differences.length === 0 && !cut_short && (
              <p class="callout">{t("playsTheSame", { game: base.title })}</p>
            )}
            {differences.map((difference, at) => (
              <Difference key={at} {...{ difference, tool: studied }} game={base.title} />
            ))}
            {beside_play.length > 0 && (
              <p class="muted small">
                {t("besidePlay")} <code dir="ltr">{beside_play.join(", ")}</code>
              </p>
            )}
          </>
        )}
      </JobRunner>
    </>
  );
}

interface DifferenceProps {
  difference: jobs.FoundDifference;
  game: string;
  tool: ToolProps;
}

function Difference({ difference: { parts, position, record }, game, tool }: DifferenceProps) {
  const sides = [
    { name: t("sideA", { game }), words: parts.map((it) => it.a).filter(Boolean) },
    { name: t("sideB"), words: parts.map((it) => it.b).filter(Boolean) },
  ];
  return (
    <div class="panel stack difference">
      <dl>
        {sides.map(({ name, words }) => (
          <div key={name}>
            <dt>{name}</dt>
            {words.length === 0 && <dd class="muted">{t("noSuchRule")}</dd>}
            {words.map((it) => (
              <dd key={it}>
                <Words text={it} />
              </dd>
            ))}
          </div>
        ))}
      </dl>
      <h3>{t(position.length > 0 ? "forExample" : "noPosition")}</h3>
      {position.map((line) => (
        <p key={line}>
          <Words text={line} />
        </p>
      ))}
      {record && (
        <Button
          icon="play"
          onClick={() =>
            tool.onShowRecord({ record, texts: tool.rules.texts, fault: position.at(-1) })
          }
        >
          {t("showOnTable")}
        </Button>
      )}
    </div>
  );
}
