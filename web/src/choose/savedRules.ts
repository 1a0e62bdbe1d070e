// The rules that the user has named and saved, and changing from one choice to another.

import { currentRules, isTableRules, type TableRules, titleOf } from "../rules/current";
import { Collection, newId } from "../storage/collection";
import { askToPersist } from "../storage/status";
import { notify } from "../ui/notices";
import { t } from "./phrases";

export const savedRules = new Collection<TableRules>("saved-rules", [], isTableRules);

export function areSame(one: TableRules, other: TableRules): boolean {
  return JSON.stringify([one.title, one.choice]) === JSON.stringify([other.title, other.choice]);
}

export function isSaved(rules: TableRules): boolean {
  return savedRules.items.value.some(({ value }) => areSame(value, rules));
}

export function idSavedAs(title: string): string | undefined {
  return savedRules.items.value.find(({ value }) => value.title === title)?.id;
}

/** Replaces any rules that have the same title. */
export function saveRules(rules: TableRules): void {
  savedRules.set(idSavedAs(rules.title) ?? newId(), rules);
  void askToPersist();
}

/** Whether they are a shipped game with nothing changed. */
export function isStandard({ choice }: TableRules): boolean {
  const { names, options, texts } = choice;
  return names.length === 1 && Object.keys({ ...options, ...texts }).length === 0;
}

/** Makes these the current rules. If that loses unsaved choices, the user may undo it. */
export function switchTo(rules: TableRules): void {
  const before = currentRules.value;
  currentRules.value = rules;
  if (!before || isStandard(before) || isSaved(before) || areSame(before, rules)) return;
  notify(t("replaced", { name: titleOf(before) }), {
    label: t("restoreRules"),
    run: () => {
      currentRules.value = before;
    },
  });
}
