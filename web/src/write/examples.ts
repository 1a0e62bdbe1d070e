// The files in `examples/`, from which a draft can start. Their names give their order.

import { LANGUAGES, language } from "../i18n/language";

const files = import.meta.glob<string>("./examples/*.rules", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** Their texts, with words in the user's language only, so that the rules stand out. */
export function examples(): string[] {
  const others = Object.keys(LANGUAGES).filter((code) => code !== language.value);
  const otherWords = new RegExp(`^ +(${others.join("|")}) .*\\n`, "gm");
  return Object.values(files).map((text) => text.replace(otherWords, ""));
}
