// The lines of a sheet, as on paper: a column for each team, with its running total.

import type { score } from "../engine/messages";
import { formatList, formatNumber } from "../i18n/language";
import { Icon } from "../ui/Icon";
import { t } from "./phrases";
import { plainText } from "./plainText";
import { ofTeam, teamScores } from "./sheets";

interface LinesTableProps {
  state: score.ScoreState;
  sheet: score.SheetSummary;
  onOpen: (index: number) => void;
}

export function formatGain(points: number): string {
  return formatNumber(points, { signDisplay: "exceptZero" });
}

export function LinesTable({ state, sheet, onOpen }: LinesTableProps) {
  const teams = teamScores(state);
  return (
    <section class="stack">
      <div class="score-table-frame">
        <table class="score-table score-lines">
          <thead>
            <tr>
              <th scope="col">{t("dealHeading")}</th>
              {teams.map(({ seats, names }) => (
                <th key={seats[0]} scope="col">
                  {formatList(names)}
                </th>
              ))}
            </tr>
          </thead>
          {sheet.lines.map((line, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the button in it gives the keyboard a click.
            <tbody
              key={index}
              class={line.mark ? "marked" : undefined}
              onClick={() => onOpen(index)}
            >
              {(line.deal !== null || line.points.some(Boolean)) && (
                <tr>
                  <td class="score-deal">{line.deal !== null && formatNumber(line.deal)}</td>
                  {teams.map(({ seats }) => (
                    <td key={seats[0]}>
                      <strong>{formatNumber(ofTeam(line.scores, seats))}</strong>
                      {ofTeam(line.points, seats) !== 0 && (
                        <small> ({formatGain(ofTeam(line.points, seats))})</small>
                      )}
                    </td>
                  ))}
                </tr>
              )}
              <tr>
                <td colSpan={teams.length + 1} class="score-line-text">
                  <button type="button">
                    <span class="grow">{line.text || t("deal", { number: line.deal ?? 0 })}</span>
                    <Icon name="write" />
                  </button>
                  {line.mark && <p class="print-only">{plainText(line.mark)}</p>}
                </td>
              </tr>
            </tbody>
          ))}
        </table>
      </div>
      {sheet.lines.length > 0 && <p class="muted small">{t("figuresKey")}</p>}
      <p class="muted small">{plainText(sheet.how_to_win)}</p>
      <p class="muted small no-print">{t(sheet.lines.length > 0 ? "tapALine" : "noLines")}</p>
      <p class="print-only">{sheet.result}</p>
    </section>
  );
}
