// A hint in words: the move to make, how the next best compare, and how the deal is likely to end.

import type { play } from "../engine/messages";
import { formatList } from "../i18n/language";
import { Words } from "./Card";
import { t } from "./phrases";

/** The first `picks` moves of the hint are one choice. */
export function HintNotice({ hint, picks }: { hint: play.Hint; picks: number }) {
  const suggested = hint.moves.slice(0, picks).map((it) => it.move.label);
  const lead = hint.moves[0]?.expected_points ?? null;
  return (
    <div class="table-notice advice">
      <b>
        <Words text={t("suggested", { moves: formatList(suggested) })} />
      </b>
      {hint.moves.slice(picks).map((other) => (
        <p key={other.move.move}>
          <Words text={alternativeWords(other, lead)} />
        </p>
      ))}
      {lead !== null && <small>{outlookWords(lead)}</small>}
    </div>
  );
}

function alternativeWords(other: play.AdvisedMove, bestLead: number | null): string {
  const move = other.move.label;
  if (bestLead === null || other.expected_points === null) return t("orMove", { move });
  const count = Math.round(bestLead - other.expected_points);
  if (count <= 0) return t("orAsGood", { move });
  return t("orWorse", { move, points: t("points", { count }) });
}

function outlookWords(lead: number): string {
  const count = Math.round(Math.abs(lead));
  if (count === 0) return t("expectLevel");
  return t(lead > 0 ? "expectAhead" : "expectBehind", { points: t("points", { count }) });
}
