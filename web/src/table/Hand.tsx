// The viewer's own cards, as buttons. The arrow keys go along them.

import { useState } from "preact/hooks";
import { Card } from "./Card";
import { useCardName } from "./cardNames";
import { t } from "./phrases";

/** A longer hand is set in two rows on a narrow screen. */
const MOST_IN_A_ROW = 13;

interface Props {
  cards: readonly string[];
  /** The cards that can be tapped now, or null if no card is asked for. */
  legal?: readonly string[] | null;
  /** The cards picked so far, if several are one choice. */
  picked?: readonly string[] | null;
  /** Cards whose move has been sent. */
  leaving?: readonly string[];
  hinted?: readonly string[];
  /** Cards that have just come from another player or from the stock. */
  received?: readonly string[];
  onTap?: (card: string) => void;
}

export function Hand({
  cards,
  legal = null,
  picked = null,
  leaving,
  hinted,
  received,
  onTap,
}: Props) {
  const cardName = useCardName();
  const [focused, setFocused] = useState("");
  const tabStop = cards.includes(focused)
    ? focused
    : (cards.find((it) => legal?.includes(it)) ?? cards[0]);
  const half = Math.ceil(cards.length / 2);
  const rows = cards.length > MOST_IN_A_ROW ? [cards.slice(0, half), cards.slice(half)] : [cards];

  const button = (card: string) => {
    const isLegal = legal?.includes(card) ?? false;
    const states = {
      legal: isLegal,
      illegal: legal !== null && !isLegal,
      leaving: leaving?.includes(card),
      hinted: hinted?.includes(card),
      received: received?.includes(card),
    };
    const classes = Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []));
    const name = cardName(card);
    return (
      <button
        key={card}
        type="button"
        class={["hand-card", ...classes].join(" ")}
        data-card={card}
        tabIndex={card === tabStop ? 0 : -1}
        aria-label={states.illegal ? t("notAllowed", { card: name }) : name}
        aria-pressed={picked ? picked.includes(card) : undefined}
        onFocus={() => setFocused(card)}
        onClick={() => onTap?.(card)}
      >
        <Card card={card} />
      </button>
    );
  };
  return (
    <div class="hand" role="toolbar" aria-label={t("hand")} onKeyDown={moveFocus}>
      {rows.map((row, at) => (
        <div key={at} class="hand-row">
          {row.map(button)}
        </div>
      ))}
    </div>
  );
}

function moveFocus(event: KeyboardEvent): void {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const places: Record<string, number> = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    Home: 0,
    End: -1,
  };
  const next = places[event.key];
  if (next === undefined) return;
  event.preventDefault();
  buttons.at(next % buttons.length)?.focus();
}
