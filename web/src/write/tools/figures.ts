// A simulation's figures as text, and their place on a chart's axis.

import type { analysis, jobs } from "../../engine/messages";
import { formatNumber } from "../../i18n/language";

export interface ChartProps {
  readonly figures: readonly jobs.Statistic[];
  /** What to call each ruleset. The draft is the last. */
  readonly series: readonly string[];
}

export function isPercentage(form: jobs.Statistic["form"]): boolean {
  return form === "share" || form === "edge";
}

/** A dash stands for a figure that these rules do not have. */
export function formatFigure(value: number | undefined, form: jobs.Statistic["form"]): string {
  if (value === undefined) return "–";
  const decimals = isPercentage(form) || Math.abs(value) >= 100 ? 1 : 2;
  return formatNumber(value, {
    style: isPercentage(form) ? "percent" : "decimal",
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
}

/** Whether the interval of the draft's difference from the base game leaves out zero. */
export function isClearlyChanged({ differences: [, difference] }: jobs.Statistic): boolean {
  return (difference?.low ?? 0) > 0 || (difference?.high ?? 0) < 0;
}

/** Where a mark starts on the axis and how long it is, as the variables that the CSS reads. */
export type Extent = { "--from": string; "--length": string };

/** An axis that takes in zero and all these figures, with their intervals. */
export class Axis {
  private readonly low: number;
  readonly high: number;

  constructor(figures: readonly jobs.Statistic[]) {
    const estimates = figures.flatMap((it) => it.estimates).filter((it) => it !== null);
    this.low = Math.min(0, ...estimates.map((it) => it.low ?? it.value));
    this.high = Math.max(0, ...estimates.map((it) => it.high ?? it.value));
  }

  bar({ value }: analysis.Estimate): Extent {
    return this.extent(Math.min(0, value), Math.max(0, value));
  }

  interval({ value, low, high }: analysis.Estimate): Extent {
    return this.extent(low ?? value, high ?? value);
  }

  private extent(from: number, to: number): Extent {
    const [start, end] = [this.percentAlong(from), this.percentAlong(to)];
    return { "--from": `${start}%`, "--length": `${end - start}%` };
  }

  private percentAlong(value: number): number {
    const share = (value - this.low) / (this.high - this.low || 1);
    return 100 * Math.min(1, Math.max(0, share));
  }
}
