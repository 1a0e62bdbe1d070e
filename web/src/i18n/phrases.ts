// Phrases in every language. Each screen has one file of them, and `tsc` refuses a missing one.
// The Arabic and Persian phrases are model-written.

import { formatNumber, isolated, type Language, language } from "./language";

/** A text, or one for each plural class of the value `count`. */
type Wording = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);

type Values = Readonly<Record<string, string | number>>;

/**
 * The function that says these phrases in the current language, with `{name}` filled from the
 * values. A component that calls it is drawn again when the language changes.
 */
export function phrases<Key extends string>(table: Record<Key, Record<Language, Wording>>) {
  return (key: Key, values: Values = {}): string =>
    pattern(table[key][language.value], values).replace(/\{(\w+)\}/g, (whole, name: string) => {
      const value = values[name] ?? whole;
      return typeof value === "number" ? formatNumber(value) : isolated(value);
    });
}

function pattern(wording: Wording, values: Values): string {
  if (typeof wording === "string") return wording;
  const plural = new Intl.PluralRules(language.value).select(Number(values.count));
  return wording[plural] ?? wording.other;
}
