// The score sheets that this browser keeps.

import type { score } from "../engine/messages";
import { formatDate, formatList } from "../i18n/language";
import { type TableRules, titleOf } from "../rules/current";
import { Collection, newId } from "../storage/collection";
import { askToPersist } from "../storage/status";

type WithoutSession<Request> = Request extends unknown ? Omit<Request, "session"> : never;

/** A request to a score session that is open. */
export type Step = WithoutSession<
  | score.TypeAnswer
  | score.ChooseAnswer
  | score.KeepAnswer
  | score.UndoScore
  | score.TakeAction
  | score.NamePlayers
  | score.SetDetails
>;

/** What the list shows of a sheet, without the engine. */
export interface Overview {
  readonly label: string;
  /** YYYY-MM-DD, or empty. */
  readonly date: string;
  readonly teams: readonly TeamScore[];
  readonly isFinished: boolean;
}

export interface TeamScore {
  readonly seats: readonly number[];
  readonly names: readonly string[];
  readonly total: number;
  readonly hasWon: boolean;
}

export interface StoredSheet {
  readonly rules: TableRules;
  /** The text of the sheet, as the command line saves it. */
  readonly saved: string;
  /** The steps of a deal that is only partly entered. */
  readonly pending: readonly Step[];
  readonly overview: Overview;
}

export const sheets = new Collection<StoredSheet>("sheets");

export function teamScores({ seating, names, sheet }: score.ScoreState): TeamScore[] {
  return seating.teams.map((seats) => ({
    seats,
    names: seats.map((seat) => names[seat] ?? ""),
    total: ofTeam(sheet?.scores ?? [], seats),
    hasWon: seats.some((seat) => sheet?.winners.includes(seat)),
  }));
}

/** A team's number, from numbers that are given by seat. */
export function ofTeam(bySeat: readonly number[], seats: readonly number[]): number {
  return bySeat[seats[0] ?? 0] ?? 0;
}

export function toStored(
  rules: TableRules,
  state: score.ScoreState,
  pending: readonly Step[] = [],
): StoredSheet {
  if (!state.sheet || !state.saved) throw new Error("the sheet has no first dealer");
  const { label, date, is_finished: isFinished } = state.sheet;
  const overview = { label, date, isFinished, teams: teamScores(state) };
  return { rules, saved: state.saved, pending, overview };
}

/** Keeps a new sheet, and gives its id. */
export function addSheet(sheet: StoredSheet): string {
  const id = newId();
  sheets.set(id, sheet);
  void askToPersist();
  return id;
}

export function sheetTitle({ rules, overview }: StoredSheet): string {
  return overview.label || titleOf(rules);
}

/** The game and the day, less what the title says. */
export function sheetSubtitle({ rules, overview }: StoredSheet): string {
  const parts = [overview.label && titleOf(rules), overview.date && formatDay(overview.date)];
  return parts.filter(Boolean).join(" · ");
}

/** Tells a sheet from the others of its evening. */
export function sheetName({ overview }: StoredSheet): string {
  return overview.label || formatList(overview.teams.flatMap((team) => team.names));
}

/** Today where the user is, as YYYY-MM-DD. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function formatDay(date: string): string {
  return formatDate(new Date(`${date}T12:00`).getTime());
}
