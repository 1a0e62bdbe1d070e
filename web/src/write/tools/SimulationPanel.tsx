// `compare`: bots play the same cards by the draft and by its base game, and the figures are drawn.

import { useState } from "preact/hooks";
import type { jobs } from "../../engine/messages";
import { formatNumber, language } from "../../i18n/language";
import { Words } from "../../table/Card";
import { Segmented } from "../../ui/Segmented";
import { t } from "../phrases";
import { BarChart } from "./BarChart";
import { baseGameOf } from "./baseGame";
import { ColumnChart } from "./ColumnChart";
import { formatFigure, isClearlyChanged } from "./figures";
import { JobRunner } from "./JobRunner";
import type { ToolProps } from "./toolProps";
import { useJob } from "./useJob";
import "./charts.css";

const MATCH_COUNTS = [200, 2000, 20_000];
/** These sections come first and are open. The others follow, folded. */
const MAIN_SECTIONS = ["matches", "lengths", "measures", "roles"];
const HIGHLIGHTED_SECTIONS = ["matches", "measures", "roles", "deals", "moves"];

export function SimulationPanel(tool: ToolProps) {
  const job = useJob("simulation");
  const [trials, setTrials] = useState(2000);
  const base = baseGameOf(tool);
  const rules = base ? [base.choice, tool.rules] : [tool.rules];
  return (
    <>
      <h2>{t("howDoesItPlay")}</h2>
      <p class="muted">{base ? t("aboutCompare", { game: base.title }) : t("aboutSimulate")}</p>
      <div class="field">
        <span>{t("matchCount")}</span>
        <Segmented
          label={t("matchCount")}
          options={MATCH_COUNTS.map((it) => ({ value: String(it), label: formatNumber(it) }))}
          value={String(trials)}
          onChange={(value) => setTrials(Number(value))}
        />
      </div>
      <JobRunner
        {...{ tool, job }}
        startLabel={t("startSimulation")}
        request={{
          kind: "job.simulate",
          rules,
          trials,
          whole_matches: true,
          language: language.value,
        }}
      >
        {(findings, studied) => <Figures findings={findings} game={baseGameOf(studied)?.title} />}
      </JobRunner>
    </>
  );
}

function Figures({ findings, game }: { findings: jobs.SimulationFindings; game?: string }) {
  const { trials, figures, section_titles: titles } = findings;
  if (trials === 0) return null;
  const series = game === undefined ? [t("yourRules")] : [game, t("yourRules")];
  const sections = [...new Set([...MAIN_SECTIONS, ...Object.keys(titles)])];
  return (
    <>
      <p class="muted small">{t("matchesPlayed", { count: trials })}</p>
      {game !== undefined && <Highlights figures={figures} titles={titles} />}
      <ul class="chart-key" aria-hidden="true">
        {series.map((name) => (
          <li key={name}>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
      {sections
        .filter((section) => section in titles)
        .map((section) => {
          const Chart = section === "lengths" ? ColumnChart : BarChart;
          return (
            <details
              key={section}
              class="panel chart-section"
              open={MAIN_SECTIONS.includes(section)}
            >
              <summary>{titles[section]}</summary>
              <Chart figures={figures.filter((it) => it.section === section)} series={series} />
            </details>
          );
        })}
      <p class="muted small">{t("aboutIntervals")}</p>
    </>
  );
}

/** From each section, the figure that the draft changes most surely. */
function Highlights({
  figures,
  titles,
}: {
  figures: readonly jobs.Statistic[];
  titles: jobs.SimulationFindings["section_titles"];
}) {
  const surestFirst = figures
    .filter((it) => !it.within && isClearlyChanged(it))
    .sort((a, b) => sureness(b) - sureness(a));
  const changed = HIGHLIGHTED_SECTIONS.flatMap(
    (section) => surestFirst.find((it) => it.section === section) ?? [],
  );
  if (changed.length === 0) return <p class="callout">{t("noClearChange")}</p>;
  return (
    <div class="callout stack highlights">
      <h3>{t("clearestChanges")}</h3>
      <ul>
        {changed.map(({ section, key, label, form, estimates: [before, after] }) => (
          <li key={`${section} ${key}`}>
            <span>
              <Words text={label} />
              <small>{titles[section]}</small>
            </span>
            <b>
              {t("fromTo", {
                before: formatFigure(before?.value, form),
                after: formatFigure(after?.value, form),
              })}
            </b>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** A difference as a multiple of its margin of error. */
function sureness({ differences: [, difference] }: jobs.Statistic): number {
  if (!difference || difference.high === null) return 0;
  return Math.abs(difference.value) / (difference.high - difference.value || Number.EPSILON);
}
