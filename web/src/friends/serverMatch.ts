// Connects the card table to one match on the server.

import { signal } from "@preact/signals";
import type { play } from "../engine/messages";
import type { TableConnection } from "../table/connection";
import { Refusal, reasonWords } from "./refusals";
import type { TableSocket } from "./tableSocket";

/** How long after a deal's end a spectator is taken on to the present, with nothing to press. */
const SPECTATORS_PAUSE_MILLISECONDS = 12_000;

export class ServerMatch implements TableConnection {
  /** The match so far as one update. The table on the screen may be a few moves behind it. */
  readonly present = signal<play.Update | null>(null);
  private listener: ((update: play.Update) => void) | null = null;
  private pauseTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly number: number,
    private readonly socket: TableSocket,
  ) {}

  receive(update: play.Update): void {
    const before = this.present.peek();
    this.present.value = before && update.first_event > 0 ? joined(before, update) : update;
    this.listener?.(update);
    if (update.seat === null && update.finished_deal && update.result === null) {
      clearTimeout(this.pauseTimer);
      this.pauseTimer = setTimeout(() => this.showPresent(), SPECTATORS_PAUSE_MILLISECONDS);
    }
  }

  subscribe(listener: (update: play.Update) => void): () => void {
    // A hidden page's timers crawl, so its table falls behind.
    const catchUp = () => document.hidden || this.showPresent();
    document.addEventListener("visibilitychange", catchUp);
    this.listener = listener;
    this.showPresent();
    return () => {
      document.removeEventListener("visibilitychange", catchUp);
      this.listener = null;
    };
  }

  async move(move: string, position: number): Promise<play.Refused | null> {
    const reply = await this.socket.ask({
      kind: "friends.move",
      match: this.number,
      position,
      move,
    });
    if (reply.kind === "play.refused") return reply;
    if (reply.kind !== "friends.refused") return null;
    const words = reasonWords(reply.reason);
    return { kind: "play.refused", reason: "out_of_turn", words, rules: [] };
  }

  /** The server shows no deal face up until the whole match is over. */
  get review(): TableConnection["review"] {
    if (!this.present.peek()?.result) return undefined;
    return async (deal) => {
      const reply = await this.socket.ask({ kind: "friends.review", deal });
      if (reply.kind === "play.replayed") return reply;
      throw new Refusal(reply.kind === "friends.refused" ? reply.reason : "bad_message");
    };
  }

  private showPresent(): void {
    const present = this.present.peek();
    if (present) this.listener?.(present);
  }
}

/** What the server would send to somebody who joined just after `next`. */
function joined(whole: play.Update, next: play.Update): play.Update {
  return {
    ...next,
    first_event: 0,
    events: [...whole.events, ...next.events],
    scores: [...whole.scores, ...next.scores],
    cards_were_gathered: false,
    finished_deal: next.result === null ? null : next.finished_deal,
  };
}
