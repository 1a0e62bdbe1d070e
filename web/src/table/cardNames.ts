// Cards, which are spelt as a rank and a suit (`TH`), in signs and in spoken words.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { play } from "../engine/messages";
import { t } from "./phrases";

export const SUITS = ["S", "H", "C", "D"] as const;
export type Suit = (typeof SUITS)[number];
export const SUIT_OF_SIGN: Record<string, Suit> = { "♠": "S", "♥": "H", "♣": "C", "♦": "D" };

export function suitOf(card: string): Suit {
  return card[1] as Suit;
}

export function isJoker(card: string): boolean {
  return card[0] === "X";
}

export function isRed(suit: Suit): boolean {
  return suit === "H" || suit === "D";
}

/** The rank as it is printed on the card. */
export function indexOf(card: string): string {
  return card[0] === "T" ? "10" : card.charAt(0);
}

function spokenRank(index: string): string {
  return index === "J" || index === "Q" || index === "K" || index === "A"
    ? t(`rank${index}`)
    : index;
}

/** What the rules of the table call their jokers. */
export const JokerNames = createContext<play.TableInfo["jokers"]>({});

/** The function that names a card as a screen reader should say it. */
export function useCardName(): (card: string) => string {
  const jokers = useContext(JokerNames);
  return (card) =>
    isJoker(card)
      ? (jokers[card] ?? t("joker"))
      : t("card", { rank: spokenRank(indexOf(card)), suit: t(`suit${suitOf(card)}`) });
}

/** A sentence with its cards and suit signs in words, which screen readers say better. */
export function spoken(words: string): string {
  return words.replace(/(10|[0-9JQKA])?([♠♥♣♦])/g, (_, index: string | undefined, sign: string) => {
    const suit = t(`suit${SUIT_OF_SIGN[sign] as Suit}`);
    return index ? t("card", { rank: spokenRank(index), suit }) : suit;
  });
}
