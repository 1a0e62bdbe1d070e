// The lines of a sheet, with each team's points and total. The newest is first, except on paper.

import type { score } from "../engine/messages";
import { formatList, formatNumber } from "../i18n/language";
import { Icon } from "../ui/Icon";
import { isPrinting } from "../ui/printing";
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
  const lines = [...sheet.lines.entries()];
  if (!isPrinting.value) lines.reverse();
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
          {lines.map(([index, line]) => (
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
                      <span class="score-gain">{formatGain(ofTeam(line.points, seats))}</span>
                      <small>
                        {t("total")} <strong>{formatNumber(ofTeam(line.scores, seats))}</strong>
                      </small>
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
      <p class="muted small">{plainText(sheet.how_to_win)}</p>
      <p class="muted small no-print">{t(sheet.lines.length > 0 ? "tapALine" : "noLines")}</p>
      <p class="print-only">{sheet.result}</p>
    </section>
  );
}
