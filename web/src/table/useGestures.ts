// Turns taps into requests on a connection, and keeps what is said in answer.

import { useRef, useState } from "preact/hooks";
import type { play } from "../engine/messages";
import { describeError } from "../ui/ErrorMessage";
import type { TableConnection } from "./connection";

/** What the player has done or been told at one position. It lapses with the next update. */
interface Pending {
  update: play.Update;
  picked?: string[];
  leaving?: string[];
  refusal?: string;
  hint?: play.Hint;
}

/** The card of the hand that a move is made with, if it is made by tapping one. */
export function tappedCard(update: play.Update, move: play.LegalMove): string | undefined {
  return move.name === update.prompt?.card_move ? String(move.arguments[0]?.items[0]) : undefined;
}

/** The gestures that are open at `update`. `beforeMove` is called as a move is sent. */
export function useGestures(
  connection: TableConnection,
  update: play.Update,
  beforeMove: () => void,
) {
  const [kept, keep] = useState<Pending>({ update });
  const latest = useRef(update);
  latest.current = update;
  const isBusy = useRef(false);
  const pending: Pending = kept.update === update ? kept : { update };
  const picked = pending.picked ?? [];
  const legalCards = update.legal_moves.flatMap((move) => tappedCard(update, move) ?? []);

  /** Runs one request at a time, and shows its refusal or its failure. */
  async function request(send: () => Promise<play.Refused | null>): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    try {
      const refused = await send();
      if (refused) keep({ update: latest.current, refusal: refused.words });
    } catch (error) {
      keep({ update: latest.current, refusal: describeError(error) });
    } finally {
      isBusy.current = false;
    }
  }

  function sendMoves(moves: string[], leaving: string[]): Promise<void> {
    return request(async () => {
      keep({ update, leaving });
      beforeMove();
      for (const [at, move] of moves.entries()) {
        const refused = await connection.move(move, update.position + at);
        if (refused) return refused;
      }
      return null;
    });
  }

  function sendCards(cards: string[]): Promise<void> {
    const moves = cards.map((card) => `${update.prompt?.card_move} ${card}`);
    return sendMoves(
      moves,
      cards.filter((card) => legalCards.includes(card)),
    );
  }

  return {
    ...pending,
    picked,
    legalCards,
    makeMove: (move: play.LegalMove) => sendMoves([move.move], []),
    confirmPicks: () => sendCards(picked),
    /** A card that is not legal is sent too, so that the rules can say why. */
    tapCard(card: string): void {
      const { prompt } = update;
      if (!prompt?.card_move) return;
      if (prompt.picks === 1 || !legalCards.includes(card)) {
        void sendCards([card]);
        return;
      }
      const next = picked.includes(card) ? picked.filter((it) => it !== card) : [...picked, card];
      keep({ ...pending, picked: next.slice(-prompt.picks) });
    },
    askHint: () =>
      request(async () => {
        const hint = await connection.hint?.();
        if (hint?.kind === "play.advice") keep({ update, picked, hint });
        return hint?.kind === "play.refused" ? hint : null;
      }),
    undo: () => request(async () => (await connection.undo?.()) ?? null),
    request,
  };
}
