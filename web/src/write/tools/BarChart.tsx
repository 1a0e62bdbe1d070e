// Figures as level bars, one for each ruleset, with their numbers and 95% intervals.

import type { jobs } from "../../engine/messages";
import { Words } from "../../table/Card";
import { t } from "../phrases";
import { Axis, type ChartProps, formatFigure, isClearlyChanged, isPercentage } from "./figures";

/** Draws the figures that stand `within` one figure, or with none given, within no other. */
export function BarChart({ figures, series, within = "" }: ChartProps & { within?: string }) {
  const rows = figures.filter((it) => it.within === within);
  const shares = new Axis(rows.filter((it) => isPercentage(it.form)));
  const amounts = new Axis(rows.filter((it) => !isPercentage(it.form)));
  return (
    <ul class="bar-chart">
      {rows.map((figure) => (
        <li key={figure.key}>
          <Bars {...{ figure, series }} axis={isPercentage(figure.form) ? shares : amounts} />
          {figures.some((it) => it.within === figure.key) && (
            <details>
              <summary>{t("breakdown")}</summary>
              <BarChart {...{ figures, series }} within={figure.key} />
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}

function Bars(props: { figure: jobs.Statistic; series: readonly string[]; axis: Axis }) {
  const { figure, series, axis } = props;
  return (
    <>
      <p class="bar-label">
        <span>
          <Words text={figure.label} />
        </span>
        {isClearlyChanged(figure) && <span class="changed-mark">{t("changed")}</span>}
      </p>
      <div class="bars">
        {figure.estimates.map((estimate, at) => (
          <div key={at} class="bar-row">
            <span class="visually-hidden">{series[at]}</span>
            <span class="bar-track">
              {estimate && <span class="bar" style={axis.bar(estimate)} />}
              {estimate && <span class="bar-interval" style={axis.interval(estimate)} />}
            </span>
            <bdi dir="ltr">{formatFigure(estimate?.value, figure.form)}</bdi>
          </div>
        ))}
      </div>
    </>
  );
}
