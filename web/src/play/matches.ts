// The matches against bots that this browser keeps, and the player's preferences.

import { isTableRules, type TableRules } from "../rules/current";
import { Collection, newId, Setting } from "../storage/collection";
import { askToPersist } from "../storage/status";
import type { Pace } from "../table/playback";

export interface SavedMatch {
  readonly rules: TableRules;
  /** The person's seat. */
  readonly seat: number;
  /** The text of the record, as the command line writes it. Null until the cards are dealt. */
  readonly record: string | null;
  readonly deal: number;
  readonly isOver: boolean;
}

function isSavedMatch(value: unknown): boolean {
  return isTableRules((value as Partial<SavedMatch> | null)?.rules);
}

export const matches = new Collection<SavedMatch>("matches", [], isSavedMatch);

/** The engine's bot for each strength. */
export const BOTS = { random: "random", steady: "basic", strong: "search:3000" } as const;
export type Strength = keyof typeof BOTS;

export const playerName = new Setting("player-name", "");
export const strength = new Setting<Strength>("bot-strength", "strong");
export const pace = new Setting<Pace>("pace", "normal");

/** Keeps a match, whose cards are dealt when it is first opened, and gives its id. */
export function addMatch(rules: TableRules, more: Partial<SavedMatch> = {}): string {
  const id = newId();
  matches.set(id, { rules, seat: 0, record: null, deal: 1, isOver: false, ...more });
  void askToPersist();
  return id;
}
