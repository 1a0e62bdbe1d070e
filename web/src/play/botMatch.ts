// Connects the table to a match against bots, which runs in the engine and is saved as it changes.

import { signal } from "@preact/signals";
import { ask, keepSession } from "../engine/client";
import { EngineError } from "../engine/errors";
import type { play } from "../engine/messages";
import { newId } from "../storage/collection";
import type { TableConnection } from "../table/connection";
import { notify } from "../ui/notices";
import { BOTS, matches, type SavedMatch } from "./matches";

/** Who sits at the table. */
export interface Players {
  readonly name: string;
  readonly language: string;
  readonly bot: string;
}

export class BotMatch implements TableConnection {
  /** Why the match could not be opened, or why it cannot go on. */
  readonly error = signal<unknown>(null);
  private readonly session = newId();
  private listener: ((update: play.Update) => void) | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private latest: play.Updates | null = null;
  /** The bots wait between two deals, so that they never run far ahead of the table. */
  private isBetweenDeals = false;

  constructor(
    private readonly id: string,
    /** The match as this tab last read or wrote it. */
    public saved: SavedMatch,
    private readonly players: Players,
  ) {}

  subscribe(listener: (update: play.Update) => void): () => void {
    this.listener = listener;
    const stopKeeping = keepSession(() => (this.latest ? this.opening() : null));
    this.inBackground(async () => {
      const reply = await ask(this.opening(), "play.updates");
      for (const notice of reply.notices) notify(notice);
      await this.accept(reply, this.saved.record === null);
    });
    return () => {
      this.listener = null;
      stopKeeping();
      const close = () =>
        ask({ kind: "play.save", session: this.session, close: true }, "play.saved");
      this.inTurn(close).catch(() => {}); // It was never opened.
    };
  }

  move(move: string, position: number): Promise<play.Refused | null> {
    return this.change({ kind: "play.move", ...this.seated(), move, position });
  }

  undo(): Promise<play.Refused | null> {
    return this.change({ kind: "play.undo", ...this.seated() });
  }

  hint(): Promise<play.Hint | play.Refused> {
    return ask({ kind: "play.hint", ...this.seated() }, ["play.advice", "play.refused"]);
  }

  review(deal: number): Promise<play.Replay> {
    return ask({ kind: "play.review", ...this.seated(), deal }, "play.replayed");
  }

  nextDeal(): void {
    this.isBetweenDeals = false;
    this.letABotMove();
  }

  private seated() {
    return { session: this.session, seat: this.saved.seat };
  }

  private opening(): play.Start | play.Resume {
    const { name, language, bot } = this.players;
    const { rules, record, seat } = this.saved;
    const others: play.BotPlayer = { kind: "bot", bot };
    const person: play.Person = { kind: "person", name, language, bot: BOTS.strong };
    const players = [...Array.from({ length: seat }, () => others), person];
    const table = { session: this.session, players, others };
    return record === null
      ? { kind: "play.start", ...table, rules: rules.choice }
      : { kind: "play.resume", ...table, record, texts: rules.choice.texts };
  }

  private change(request: play.MakeMove | play.Undo): Promise<play.Refused | null> {
    return this.inTurn(async () => {
      const reply = await ask(request, ["play.updates", "play.refused"]).catch((error: unknown) => {
        // A fault of the rules is more than a refusal: the screen offers to show how it came.
        if (error instanceof EngineError && error.failure?.record) this.error.value = error;
        throw error;
      });
      if (reply.kind === "play.refused") return reply;
      this.error.value = null;
      await this.accept(reply);
      return null;
    });
  }

  private letABotMove(): void {
    this.inBackground(async () => {
      if (!this.listener || !this.latest?.is_bots_turn || this.isBetweenDeals) return;
      await this.accept(await ask({ kind: "play.bot", session: this.session }, "play.updates"));
    });
  }

  /** Saves a change, shows it, and lets the bots answer. What is on the screen is always saved. */
  private async accept(reply: play.Updates, isChanged = true): Promise<void> {
    const [update] = reply.updates;
    if (!update) return;
    if (isChanged) {
      const { record } = await ask({ kind: "play.save", session: this.session }, "play.saved");
      if (!this.listener) return;
      this.saved = {
        ...this.saved,
        record,
        deal: update.table.deal,
        isOver: update.result !== null,
      };
      matches.set(this.id, this.saved);
    }
    this.latest = reply;
    this.isBetweenDeals = update.finished_deal !== null;
    this.listener?.(update);
    this.letABotMove();
  }

  /** One change at a time, so that an undo never crosses a bot's move. */
  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    const result = this.queue.then(task);
    this.queue = result.catch(() => {});
    return result;
  }

  private inBackground(task: () => Promise<void>): void {
    this.inTurn(task).catch((error: unknown) => {
      this.error.value = error;
    });
  }
}
