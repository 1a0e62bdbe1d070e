// Playing cards and suit signs, drawn with large corner indices. CSS gives their size.

import { SUIT_PATHS } from "../ui/Suit";
import {
  indexOf,
  isJoker,
  isRed,
  SUIT_OF_SIGN,
  type Suit,
  spoken,
  suitOf,
  useCardName,
} from "./cardNames";

const STAR = "M0-9.5 2.6-3 9.5-2.5 4.2 2 6 9 0 5.2-6 9-4.2 2-9.5-2.5-2.6-3Z";
const SUIT_BOX = "-9.5 -9.5 19 19";
/** A crown for the king, a tiara for the queen and a shield for the jack. */
const COURT_PATHS: Record<string, string> = {
  K: "M12 82 4 28l26 24 20-40 20 40 26-24-8 54ZM12 88h76v10H12Z",
  Q: "M14 82 6 48q16 4 24 18 2-24 20-40 18 16 20 40 8-14 24-18l-8 34ZM14 88h72v10H14ZM50 4a9 9 0 1 1 0 18 9 9 0 0 1 0-18Z",
  J: "M50 14 84 24v28c0 22-14 36-34 46C30 88 16 74 16 52V24Z",
};

function Shape({ path, name, box = SUIT_BOX }: { path: string; name: string; box?: string }) {
  return (
    <svg class={name} viewBox={box} aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

/** The sign of a suit. It is drawn, because phones turn the characters into emoji. */
export function SuitSign({ suit }: { suit: Suit }) {
  return <Shape path={SUIT_PATHS[suit]} name={isRed(suit) ? "suit-sign red" : "suit-sign"} />;
}

/** A card face up. */
export function Card({ card }: { card: string }) {
  const name = useCardName()(card);
  const suit = suitOf(card);
  const pip = isJoker(card) ? STAR : SUIT_PATHS[suit];
  const court = COURT_PATHS[card.charAt(0)];
  return (
    <span class={isRed(suit) ? "playing-card red" : "playing-card"} role="img" aria-label={name}>
      <span class="card-index">
        {!isJoker(card) && <b class={card[0] === "T" ? "wide" : undefined}>{indexOf(card)}</b>}
        <Shape path={pip} name="card-suit" />
      </span>
      {isJoker(card) && <span class="joker-name">{name}</span>}
      {court && <Shape path={court} name="card-court" box="0 0 100 100" />}
      <Shape path={pip} name={court ? "card-pip under-court" : "card-pip"} />
    </span>
  );
}

/** A card face down. */
export function CardBack() {
  return <span class="playing-card back" />;
}

/** Cards side by side. Where they overlap, each index stays in sight. */
export function Fan({ cards }: { cards: readonly string[] }) {
  return (
    <span class="card-fan">
      {cards.map((card) => (
        <Card key={card} card={card} />
      ))}
    </span>
  );
}

/** Words from the rules, with their suit signs drawn and their cards said in full. */
export function Words({ text }: { text: string }) {
  const pieces = text.split(/([♠♥♣♦])/);
  if (pieces.length === 1) return <>{text}</>;
  return (
    <>
      <span aria-hidden="true">
        {pieces.map((piece) => {
          const suit = SUIT_OF_SIGN[piece];
          return suit ? <SuitSign suit={suit} /> : piece;
        })}
      </span>
      <span class="visually-hidden">{spoken(text)}</span>
    </>
  );
}
