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

/** The same text with the digits 0-9 for Arabic and Persian ones. */
export function withLatinDigits(text: string): string {
  return text.replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

/** The number that someone typed, in any of our languages' digits, or null. */
export function parseWholeNumber(text: string): number | null {
  const plain = withLatinDigits(text)
    .replace(/[\s\u200e\u200f]/g, "")
    .replace("−", "-");
  return /^[-+]?\d{1,15}$/.test(plain) ? Number(plain) : null;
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

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
