// The language of the app, and how it writes numbers, dates and lists.

import { computed, effect } from "@preact/signals";
import { Setting } from "../storage/collection";

export const LANGUAGES = {
  en: { name: "English", direction: "ltr", locale: "en-GB" },
  // As in the handbooks, Arabic has the digits 0-9, and Persian its own.
  ar: { name: "العربية", direction: "rtl", locale: "ar-u-nu-latn" },
  fa: { name: "فارسی", direction: "rtl", locale: "fa" },
} as const;

export type Language = keyof typeof LANGUAGES;

function isLanguage(code: string | undefined): code is Language {
  return code !== undefined && Object.hasOwn(LANGUAGES, code);
}

const browsersLanguage = navigator.languages.map((tag) => tag.split("-")[0]).find(isLanguage);
const chosen = new Setting<string>("language", "");

/** The language that the user chose, or else the browser's. */
export const language = computed<Language>(() =>
  isLanguage(chosen.value) ? chosen.value : (browsersLanguage ?? "en"),
);

export function setLanguage(code: Language): void {
  chosen.value = code;
}

export const locale = computed(() => LANGUAGES[language.value].locale);

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dir = LANGUAGES[language.value].direction;
});

/** A number in the language's digits. Its sign stays before it in right-to-left text. */
export function formatNumber(value: number, options: Intl.NumberFormatOptions = {}): string {
  return value.toLocaleString(locale.value, { useGrouping: Math.abs(value) >= 10_000, ...options });
}

export function formatDate(milliseconds: number): string {
  return new Date(milliseconds).toLocaleDateString(locale.value, { dateStyle: "medium" });
}

/** "A, B and C". */
export function formatList(items: readonly string[]): string {
  return new Intl.ListFormat(locale.value).format(items.map(isolated));
}

/** Keeps a name in its own direction inside a sentence of the other direction. */
export function isolated(text: string): string {
  const isForeign = language.value === "en" ? /[\u0590-\u08ff]/ : /[A-Za-z]/;
  return isForeign.test(text) ? `\u2068${text}\u2069` : text;
}
