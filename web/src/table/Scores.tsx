// The totals above the table, the score of one deal with its rules, and the whole sheet.

import type { play } from "../engine/messages";
import { formatNumber } from "../i18n/language";
import { Words } from "./Card";
import { valuesFor } from "./displays";
import { Fact } from "./Facts";
import { t } from "./phrases";
import { hasPartners, teamOf } from "./seating";

/** A number that keeps its sign in front of it in right-to-left text. */
export function Points({ points, isSigned = false }: { points: number; isSigned?: boolean }) {
  const sign = points < 0 ? "−" : isSigned && points > 0 ? "+" : "";
  return <bdi dir="ltr">{sign + formatNumber(Math.abs(points))}</bdi>;
}

/** Each team's total. Two partnerships are "us" and "them" to a player who has a `seat`. */
export function Totals({
  info,
  table,
  seat,
}: {
  info: play.TableInfo;
  table: play.TableView;
  seat: number | null;
}) {
  const own = teamOf(info, seat ?? 0);
  const isUsAndThem = seat !== null && hasPartners(info) && info.teams.length === 2;
  const teams = info.teams.map((_, at) => (own + at) % info.teams.length);
  return (
    <ul class="table-totals" aria-label={t("score")}>
      {teams.map((team) => (
        <li key={team} class={team === own ? "ours" : "theirs"}>
          <span class="totals-name">
            <bdi>{isUsAndThem ? t(team === own ? "us" : "them") : info.teams[team]?.name}</bdi>
          </span>
          <b>
            <Points points={table.totals[team] ?? 0} />
          </b>
          {hasPartners(info) && (
            <span class="totals-facts">
              {valuesFor(table, "team", team).map((it) => (
                <Fact key={it.key} fact={it} />
              ))}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

/** How a deal came out, and each entry of its score with the rule that gave it. */
export function DealEntries({ info, score }: { info: play.TableInfo; score: play.DealScore }) {
  const { entries } = score;
  return (
    <div class="deal-entries">
      {score.outcome.length > 0 && (
        <p>
          <Words text={score.outcome.join(/[.!?؟]$/.test(score.outcome[0] ?? "") ? " " : " · ")} />
        </p>
      )}
      {entries.length === 0 && <p>{t(score.is_void ? "voidDeal" : "nobodyScores")}</p>}
      <ul>
        {entries.map((entry, at) => (
          <li key={at}>
            <span>
              <b>
                <bdi>{info.teams[entry.team]?.name}</bdi>
              </b>
              {" · "}
              <Words text={entry.reason} />
            </span>
            <b class={entry.points < 0 ? "entry-points loss" : "entry-points"}>
              <Points points={entry.points} isSigned />
            </b>
            {entry.rule !== entries[at - 1]?.rule && (
              <small>
                <Words text={entry.rule} />
              </small>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

interface SheetProps {
  info: play.TableInfo;
  scores: readonly play.DealScore[];
  onReplay: ((deal: number) => void) | undefined;
}

/** Every finished deal with the totals after it. A deal opens to show its entries. */
export function ScoreSheet({ info, scores, onReplay }: SheetProps) {
  if (scores.length === 0) return <p>{t("noScores")}</p>;
  return (
    <div class="match-sheet" style={{ "--teams": info.teams.length }}>
      <div class="match-sheet-row" aria-hidden="true">
        <span />
        {info.teams.map((team) => (
          <bdi key={team.name}>{team.name}</bdi>
        ))}
      </div>
      {scores.map((score) => (
        <details key={score.deal} open={score === scores.at(-1)}>
          <summary class="match-sheet-row">
            <span>{t("deal", { number: score.deal })}</span>
            {info.teams.map((team, at) => (
              <span key={team.name}>
                <span class="visually-hidden">{team.name}</span>
                <b>
                  <Points points={score.totals[at] ?? 0} />
                </b>
                <small>
                  <Points points={score.gained[at] ?? 0} isSigned />
                </small>
              </span>
            ))}
          </summary>
          <DealEntries info={info} score={score} />
          {onReplay && (
            <button type="button" class="button" onClick={() => onReplay(score.deal)}>
              {t("replay")}
            </button>
          )}
        </details>
      ))}
    </div>
  );
}
