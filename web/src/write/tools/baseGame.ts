// The shipped game against which a draft is set.

import { standardRules, titleOf } from "../../rules/current";
import type { ToolProps } from "./toolProps";

/** Null if the draft is a game of its own, or has not been checked yet. */
export function baseGameOf({ checked }: ToolProps) {
  if (!checked?.base_game) return null;
  const rules = standardRules(checked.base_game);
  return { choice: rules.choice, title: titleOf(rules) };
}
