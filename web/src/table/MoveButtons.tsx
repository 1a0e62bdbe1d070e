// The legal moves that are not cards of the hand, as buttons.

import { useState } from "preact/hooks";
import type { play } from "../engine/messages";
import { capitalised } from "../i18n/language";
import { Words } from "./Card";

/** A move with no more forms than this has a button for each, with its whole label. */
const FEW = 3;

interface Props {
  moves: readonly play.LegalMove[];
  hinted: readonly string[];
  onMove: (move: play.LegalMove) => void;
}

export function MoveButtons({ moves, ...rest }: Props) {
  const names = [...new Set(moves.map((move) => move.name))];
  const groups = names.map((name) => moves.filter((move) => move.name === name));
  const single = groups.filter((group) => group.length <= FEW).flat();
  if (moves.length === 0) return null;
  return (
    <div class="move-buttons">
      {groups
        .filter((group) => group.length > FEW)
        .map((group) => (
          <MoveChoices key={group[0]?.name} moves={group} {...rest} />
        ))}
      {single.length > 0 && (
        <div class="move-row">
          {single.map((move) => (
            <MoveButton key={move.move} move={move} words={move.label} {...rest} />
          ))}
        </div>
      )}
    </div>
  );
}

/** All the arguments but the last, in words. */
function headOf(move: play.LegalMove): string {
  return move.arguments
    .slice(0, -1)
    .map((it) => it.words)
    .join(" ");
}

/** The forms of one move. With two arguments, as in a bid of 8 in hearts, it takes two taps. */
function MoveChoices({ moves, hinted, onMove }: Props) {
  const [chosen, setChosen] = useState<string | null>(null);
  const heads = [...new Set(moves.map(headOf))];
  const advised = moves.find((move) => move.move === hinted[0]);
  const head = heads.find((it) => it === chosen) ?? (advised ? headOf(advised) : heads[0]);
  return (
    <fieldset class="move-choices">
      <legend>{moves[0]?.term}</legend>
      {head !== "" && (
        <div class="move-row heads">
          {heads.map((it) => (
            <button key={it} type="button" aria-pressed={it === head} onClick={() => setChosen(it)}>
              <Words text={it} />
            </button>
          ))}
        </div>
      )}
      <div class="move-row values">
        {moves
          .filter((move) => headOf(move) === head)
          .map((move) => (
            <MoveButton
              key={move.move}
              {...{ move, hinted, onMove }}
              words={move.arguments.map((it) => it.words).join(" ")}
            />
          ))}
      </div>
    </fieldset>
  );
}

function MoveButton({
  move,
  words,
  hinted,
  onMove,
}: Omit<Props, "moves"> & { move: play.LegalMove; words: string }) {
  return (
    <button
      type="button"
      class={hinted.includes(move.move) ? "move-button hinted" : "move-button"}
      data-move={move.move}
      onClick={() => onMove(move)}
    >
      <Words text={capitalised(words)} />
    </button>
  );
}
