// Wraps a screen that has nothing to show until a game is chosen.

import type { ComponentChildren } from "preact";
import { phrases } from "../i18n/phrases";
import { href } from "../shell/router";
import { Suit } from "../ui/Suit";
import { currentRules, type TableRules } from "./current";

const t = phrases({
  first: { en: "Choose a game first", ar: "اختر لعبة أولًا", fa: "اول یک بازی انتخاب کنید" },
  choose: { en: "See the games", ar: "اعرض الألعاب", fa: "دیدن بازی‌ها" },
});

export function NeedsRules(props: { children: (rules: TableRules) => ComponentChildren }) {
  const rules = currentRules.value;
  if (rules) return <>{props.children(rules)}</>;
  return (
    <div class="empty">
      <Suit suit="S" />
      <h1>{t("first")}</h1>
      <a class="button primary" href={href("choose")}>
        {t("choose")}
      </a>
    </div>
  );
}
