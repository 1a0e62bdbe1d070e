// What the draft screen gives each of the tools beside the editor.

import type { edit, RulesChoice } from "../../engine/messages";
import { t } from "../phrases";

/** A record to step through on the card table, with what to say at its end. */
export interface ShownRecord {
  readonly record: string;
  /** The user's own files, as they were when the record was made. */
  readonly texts: RulesChoice["texts"];
  readonly fault?: string;
}

export interface ToolProps {
  /** The draft as it stands, which may have mistakes. */
  readonly rules: Required<RulesChoice>;
  /** The checker's last answer, if there has been one. */
  readonly checked: edit.Checked | undefined;
  readonly onShowLine: (line: number) => void;
  readonly onShowRecord: (shown: ShownRecord) => void;
}

/** Why the rules cannot be played or studied, or null if they can. */
export function whyUnplayable({ is_playable, marks }: edit.Checked): string | null {
  if (is_playable) return null;
  return t(marks.some((it) => it.problem.severity === "error") ? "mendFirst" : "isModule");
}
