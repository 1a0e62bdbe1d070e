// The names of the shipped games.

import { readdirSync, readFileSync } from "node:fs";

const RULESETS = new URL("../../rulesets/", import.meta.url);
export const GAMES = readdirSync(RULESETS)
  .filter((file) => file.endsWith(".rules"))
  .flatMap(
    (file) => /^ruleset (\w+)/m.exec(readFileSync(new URL(file, RULESETS), "utf8"))?.[1] ?? [],
  );
