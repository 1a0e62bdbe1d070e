// The scores of a deal, each with the words of the rules that gave it.

import type { score } from "../engine/messages";
import { formatList } from "../i18n/language";
import { formatGain } from "./LinesTable";

export function Reasons(props: { names: readonly string[]; reasons: readonly score.Reason[] }) {
  return (
    <ul class="score-reasons">
      {props.reasons.map(({ seats, points, words }, index) => {
        const cited = props.reasons.slice(0, index).flatMap((reason) => reason.words);
        return (
          <li key={index}>
            <span class="row spread">
              <span>{formatList(seats.map((seat) => props.names[seat] ?? ""))}</span>
              <strong>{formatGain(points)}</strong>
            </span>
            <small class="muted">{words.filter((it) => !cited.includes(it)).join(" ")}</small>
          </li>
        );
      })}
    </ul>
  );
}
