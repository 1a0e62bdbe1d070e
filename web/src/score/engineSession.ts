// A score session in the engine, from its opening to its closing.

import { ask } from "../engine/client";
import type { score } from "../engine/messages";
import { language } from "../i18n/language";
import type { TableRules } from "../rules/current";
import { newId } from "../storage/collection";
import type { Step } from "./sheets";

export class EngineSession {
  private readonly session = newId();

  start(rules: TableRules, details: Pick<score.StartScore, "names" | "date" | "label"> = {}) {
    const opening = { session: this.session, language: language.peek(), rules: rules.choice };
    return ask({ kind: "score.start", ...opening, ...details }, "score.state");
  }

  /** `texts` are the user's own rules files, which a saved sheet only names. */
  resume(saved: string, texts: Readonly<Record<string, string>>) {
    const opening = { session: this.session, language: language.peek(), saved, texts };
    return ask({ kind: "score.resume", ...opening }, "score.state");
  }

  take(step: Step | Omit<score.ImportRows, "session">) {
    return ask({ ...step, session: this.session }, "score.state");
  }

  async exported(format: score.ExportedFile["format"]): Promise<string> {
    const file = await ask({ kind: "score.export", session: this.session, format }, "score.file");
    return file.content;
  }

  close(): void {
    // It fails if the session never opened, or its worker has been replaced.
    ask({ kind: "score.close", session: this.session }, "score.state").catch(() => {});
  }
}

/** Gives a task a session of its own, and closes it afterwards. */
export async function withSession<T>(task: (session: EngineSession) => Promise<T>): Promise<T> {
  const session = new EngineSession();
  try {
    return await task(session);
  } finally {
    session.close();
  }
}
