// A sheet as a file, in the formats that the command line's `score` reads and writes.

import type { score } from "../engine/messages";
import { currentRules, type TableRules } from "../rules/current";
import { downloadFile, type TextFile } from "../storage/files";
import { type EngineSession, withSession } from "./engineSession";
import type { OpenSheet } from "./openSheet";
import { namesOrDefaults } from "./PlayerFields";
import { t } from "./phrases";
import { addSheet, type StoredSheet, sheets, toStored } from "./sheets";

export type SheetFormat = "json" | "csv" | "html";

export async function exportSheet(stored: StoredSheet, sheet: OpenSheet, format: SheetFormat) {
  const { label, date } = stored.overview;
  const game = stored.rules.choice.names[0]?.replace(/\.rules$/, "");
  const name = [label || game, date].filter(Boolean).join(" ");
  const text = format === "json" ? stored.saved : await sheet.exported(format);
  downloadFile(`${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.${format}`, text);
}

export interface Imported {
  readonly id: string;
  /** What the user should know of the file, such as rows that were left out. */
  readonly notice: string;
}

export function isSpreadsheet({ text }: TextFile): boolean {
  return !text.trimStart().startsWith("{");
}

/** Keeps the sheet of a file. Throws `EngineError` if it holds none. */
export function importSheet(file: TextFile, keepImpossible: boolean): Promise<Imported> {
  return withSession(async (session) => {
    const { rules, state } = isSpreadsheet(file)
      ? await readSpreadsheet(session, file, keepImpossible)
      : await readSavedSheet(session, file);
    const names = namesOrDefaults(state.names, state.seating);
    const stored = toStored(rules, await session.take({ kind: "score.names", names }));
    // A sheet that is here already must not count twice in the standings.
    const twin = sheets.items.value.find((it) => it.value.saved === stored.saved);
    return { id: twin?.id ?? addSheet(stored), notice: state.notice };
  });
}

interface Read {
  readonly rules: TableRules;
  readonly state: score.ScoreState;
}

/** A spreadsheet does not name its rules, so it is read by the current ones. */
async function readSpreadsheet(
  session: EngineSession,
  file: TextFile,
  keepImpossible: boolean,
): Promise<Read> {
  const rules = currentRules.value;
  if (!rules) throw new Error(t("chooseForSpreadsheet"));
  await session.start(rules);
  const rows = { content: file.text, file_name: file.name, keep_impossible: keepImpossible };
  return { rules, state: await session.take({ kind: "score.import", ...rows }) };
}

/** A saved sheet only names its rules, so any of the user's own must be the current ones. */
async function readSavedSheet(session: EngineSession, file: TextFile): Promise<Read> {
  const current = currentRules.value;
  const state = await session.resume(file.text, current?.choice.texts ?? {});
  const { names, paths } = JSON.parse(file.text).rules;
  if (paths && current) return { rules: current, state };
  return { rules: { title: state.game, choice: { names, options: {}, texts: {} } }, state };
}
