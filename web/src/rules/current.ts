// The rules that the user has chosen, which Read, Play and Keep score then use.

import type { RulesChoice } from "../engine/messages";
import { phrases } from "../i18n/phrases";
import { Setting } from "../storage/collection";
import { catalogue, itemsByName } from "./catalogue";

export interface TableRules {
  /** What the user calls them. It is empty if they have no name. */
  readonly title: string;
  readonly choice: Required<RulesChoice>;
}

const t = phrases({
  withChanges: {
    en: { one: "{game}, with 1 change", other: "{game}, with {count} changes" },
    ar: {
      one: "{game} مع تعديل واحد",
      two: "{game} مع تعديلين",
      few: "{game} مع {count} تعديلات",
      other: "{game} مع {count} تعديلًا",
    },
    fa: "{game} با {count} تغییر",
  },
  ownRules: { en: "Our own rules", ar: "قواعدنا الخاصة", fa: "قانون‌های خودمان" },
});

/** A shipped game with nothing changed. */
export function standardRules(game: string): TableRules {
  return { title: "", choice: { names: [game], options: {}, texts: {} } };
}

/** Null until the user has chosen a game. */
export const currentRules = new Setting<TableRules | null>("current-rules", null, [], isTableRules);

/** The name to show for some rules. */
export function titleOf({ title, choice }: TableRules): string {
  if (title) return title;
  if (Object.keys(choice.texts).length > 0) return t("ownRules");
  const items = choice.names.flatMap((name) => itemsByName.value.get(name) ?? []);
  const game = items[0]?.title ?? "";
  const count = choice.names.length - 1 + Object.keys(choice.options).length;
  if (count === 1 && items[1]?.kind === "variant") return items[1].title;
  if (count === 1 && items[1]) return `${game} + ${items[1].title}`;
  if (!game) return catalogue.value ? t("ownRules") : "";
  return count > 0 ? t("withChanges", { game, count }) : game;
}

/** Whether a value from a link or a file has the right shape. The engine judges what it says. */
export function isTableRules(value: unknown): value is TableRules {
  if (!isObject(value) || typeof value.title !== "string" || !isObject(value.choice)) return false;
  const { names, options, texts } = value.choice;
  const isText = (it: unknown) => typeof it === "string";
  return (
    Array.isArray(names) &&
    names.length > 0 &&
    names.every(isText) &&
    isObject(options) &&
    Object.values(options).every((it) => it === null || typeof it !== "object") &&
    isObject(texts) &&
    Object.values(texts).every(isText)
  );
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
