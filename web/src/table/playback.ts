// Shows a match's updates one after another, slowly enough for a person to follow them.

import { signal } from "@preact/signals";
import type { play } from "../engine/messages";

export const PACES = ["slow", "normal", "fast", "instant"] as const;
export type Pace = (typeof PACES)[number];

/** Milliseconds for which another player's move, and a finished trick, stay in view. */
const PAUSES: Record<Pace, { move: number; trick: number; gather: number }> = {
  slow: { move: 1300, trick: 2400, gather: 300 },
  normal: { move: 700, trick: 1400, gather: 300 },
  fast: { move: 300, trick: 800, gather: 300 },
  instant: { move: 0, trick: 0, gather: 0 },
};

/** A finished trick is first `held` and then `gathered`. After a deal comes its `score`. */
export type Stage = "play" | "held" | "gathered" | "score";

/** What is on the screen. `events` and `scores` are those of the whole match so far. */
export interface Frame {
  update: play.Update;
  table: play.TableView;
  stage: Stage;
  events: play.TableEvent[];
  scores: play.DealScore[];
}

/** The queue of updates that have come, and the frame that is being shown. */
export class Playback {
  readonly frame = signal<Frame | null>(null);
  pace: Pace = "normal";
  private queue: play.Update[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private latestPosition = 0;

  /** Queues an update. One that starts afresh or goes back is shown at once. */
  receive(update: play.Update): void {
    const isJump = update.first_event === 0 || update.position < this.latestPosition;
    this.latestPosition = update.position;
    if (isJump) {
      this.stop();
      this.show(update);
      return;
    }
    this.queue.push(update);
    if (this.timer === undefined && this.frame.peek()?.stage === "play") this.showNext();
  }

  /** Clears a finished trick without waiting, because the player has already moved on. */
  skipTrick(): void {
    const stage = this.frame.peek()?.stage;
    if (stage === "held" || stage === "gathered") this.afterTrick();
  }

  /** Goes on from the score of a deal. */
  leaveScore(): void {
    const frame = this.frame.peek();
    if (frame?.stage !== "score") return;
    this.frame.value = { ...frame, table: frame.update.table, stage: "play" };
    this.wait(this.pauseAfter(frame.update), () => this.showNext());
  }

  /** Forgets whatever has not been shown. */
  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.queue = [];
  }

  private showNext(): void {
    const update = this.queue.shift();
    if (update) this.show(update);
  }

  private show(update: play.Update): void {
    const before = this.frame.peek();
    const events = [...(before?.events.slice(0, update.first_event) ?? []), ...update.events];
    const firstNewDeal = update.scores[0]?.deal ?? update.table.deal;
    const earlier = before?.scores.filter((score) => score.deal < firstNewDeal) ?? [];
    const scores = [...earlier, ...update.scores];
    const table = update.finished_deal ?? update.table;
    const frame: Frame = { update, table, stage: "held", events, scores };
    const pauses = PAUSES[this.pace];
    if (!update.cards_were_gathered || pauses.trick === 0) {
      this.afterTrick(frame);
      return;
    }
    this.frame.value = frame;
    this.wait(pauses.trick, () => {
      this.frame.value = { ...frame, stage: "gathered" };
      this.wait(pauses.gather, () => this.afterTrick());
    });
  }

  private afterTrick(frame = this.frame.peek()): void {
    if (!frame) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const { update } = frame;
    this.frame.value = { ...frame, stage: update.finished_deal ? "score" : "play" };
    if (!update.finished_deal) this.wait(this.pauseAfter(update), () => this.showNext());
  }

  private pauseAfter(update: play.Update): number {
    const { move } = PAUSES[this.pace];
    if (update.prompt) return 0;
    if (update.events.some((it) => it.event === "shown")) return 3 * move;
    const mover = update.events.find((it) => it.event === "moved")?.seat;
    return update.cards_were_gathered || mover === update.table.turn ? move / 2 : move;
  }

  private wait(milliseconds: number, then: () => void): void {
    this.timer = setTimeout(() => {
      this.timer = undefined;
      then();
    }, milliseconds);
  }
}
