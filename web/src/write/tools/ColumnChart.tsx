// A distribution as columns side by side, such as how many deals the matches last.

import type { jobs } from "../../engine/messages";
import { Axis, type ChartProps, formatFigure } from "./figures";

const MOST_LABELS = 8;

function hasCases(figure: jobs.Statistic): boolean {
  return figure.estimates.some((it) => it && it.value > 0);
}

export function ColumnChart({ figures, series }: ChartProps) {
  const shown = figures.slice(figures.findIndex(hasCases), figures.findLastIndex(hasCases) + 1);
  const axis = new Axis(shown);
  const labelStep = Math.ceil(shown.length / MOST_LABELS);
  const describe = ({ label, estimates, form }: jobs.Statistic) =>
    `${label}: ${estimates.map((it, at) => `${series[at]} ${formatFigure(it?.value, form)}`).join(", ")}`;
  return (
    <div class="column-chart">
      <span class="column-top" aria-hidden="true">
        <bdi dir="ltr">{formatFigure(axis.high, shown[0]?.form ?? "share")}</bdi>
      </span>
      {shown.map((figure, at) => (
        <div key={figure.key} class="column-group" role="img" title={describe(figure)}>
          <div class="columns">
            {figure.estimates.map((it, place) => (
              <span key={place} style={it ? axis.bar(it) : undefined} />
            ))}
          </div>
          <span class="column-label">{at % labelStep === 0 && figure.label}</span>
        </div>
      ))}
    </div>
  );
}
