// The sheet on the screen. What is stored is the truth: the engine's session is opened again from
// it whenever they may differ, as after a change in another tab, a new language or a dead worker.

import { batch, effect, signal } from "@preact/signals";
import type { score } from "../engine/messages";
import { language } from "../i18n/language";
import { EngineSession } from "./engineSession";
import { type Step, type StoredSheet, sheets, toStored } from "./sheets";

/** A session, and the stored sheet and the language that it stands for. */
interface Opened {
  readonly session: EngineSession;
  readonly stored: StoredSheet;
  readonly language: string;
}

export class OpenSheet {
  readonly state = signal<score.ScoreState | null>(null);
  /** Why the sheet could not be opened, or the last step could not be taken. */
  readonly error = signal<unknown>(null);
  /** What is no longer as it was saved, because the rules have changed. */
  readonly warning = signal("");
  readonly tasksWaiting = signal(0);
  private opened: Opened | null = null;
  private lastRefused: Step | null = null;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly id: string) {}

  /** Opens the sheet and follows its changes, until the result is called. */
  follow(): () => void {
    const stop = effect(() => {
      const stored = sheets.get(this.id);
      if (!this.isCurrent(stored, language.value) && stored) this.reopen();
    });
    return () => {
      stop();
      void this.queue.then(() => this.forget());
    };
  }

  reopen(): void {
    this.inTurn(() => this.currentSession()).catch((error: unknown) => {
      this.error.value = error;
    });
  }

  /** Takes a step, and stores what it has changed. Throws `EngineError`. */
  take(step: Step): Promise<score.ScoreState> {
    return this.inTurn(async () => {
      const opened = await this.currentSession();
      const state = await opened.session.take(step);
      batch(() => {
        this.show(state);
        if (state.refused) this.lastRefused = step;
        else this.store(opened, state, stepsOf(step, this.lastRefused));
      });
      return state;
    });
  }

  /** Takes back each answer of a correction, and then the correction itself. Throws as `take`. */
  async cancelCorrection(): Promise<void> {
    while (this.state.peek()?.correcting) await this.take({ kind: "score.undo" });
  }

  exported(format: score.ExportedFile["format"]): Promise<string> {
    return this.inTurn(async () => (await this.currentSession()).session.exported(format));
  }

  private isCurrent(stored: StoredSheet | undefined, code: string): boolean {
    return this.opened?.stored === stored && this.opened?.language === code;
  }

  private async currentSession(): Promise<Opened> {
    const [stored, code] = [sheets.get(this.id), language.peek()];
    if (!stored) throw new Error("the sheet has been deleted");
    if (this.opened && this.isCurrent(stored, code)) return this.opened;
    this.forget();
    const session = new EngineSession();
    let state = await session.resume(stored.saved, stored.rules.choice.texts);
    this.opened = { session, stored, language: code };
    this.warning.value = state.notice;
    for (const step of stored.pending) {
      // Rules that have changed may refuse an answer. An undo must then not reach the sheet.
      if (step.kind === "score.undo" && !isWithinADeal(state)) break;
      state = await session.take(step);
      if (state.refused && !state.can_keep) break;
    }
    this.show({ ...state, refused: false, notice: "" });
    return this.opened;
  }

  private store(opened: Opened, state: score.ScoreState, steps: readonly Step[]): void {
    const { rules, saved, pending } = opened.stored;
    // A step that changes the sheet itself, such as a fine in mid-deal, is in `saved`.
    const sinceTheLastDeal = state.saved === saved ? [...pending, ...steps] : pending;
    const stored = toStored(rules, state, isWithinADeal(state) ? sinceTheLastDeal : []);
    this.opened = { ...opened, stored };
    sheets.set(this.id, stored);
  }

  private show(state: score.ScoreState): void {
    this.state.value = state;
    this.error.value = null;
  }

  private forget(): void {
    this.opened?.session.close();
    this.opened = null;
  }

  /** One task at a time. After one that fails, the session is not trusted. */
  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    this.tasksWaiting.value = this.tasksWaiting.peek() + 1;
    const result = this.queue.then(task);
    this.queue = result
      .catch(() => this.forget())
      .finally(() => {
        this.tasksWaiting.value -= 1;
      });
    return result;
  }
}

export function isWithinADeal(state: score.ScoreState): boolean {
  return state.correcting || Boolean(state.open_deal?.is_begun);
}

/** To keep an answer again, it must first be given again. */
function stepsOf(step: Step, lastRefused: Step | null): Step[] {
  return step.kind === "score.keep" && lastRefused ? [lastRefused, step] : [step];
}
