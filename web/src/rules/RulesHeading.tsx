// The heading of a screen that uses the current rules, with the way to change them.

import type { ComponentChildren } from "preact";
import { phrases } from "../i18n/phrases";
import { href } from "../shell/router";
import { type TableRules, titleOf } from "./current";

const t = phrases({ change: { en: "Change", ar: "تغيير", fa: "تغییر" } });

/** The children are buttons at the end of the line. */
export function RulesHeading(props: { rules: TableRules; children?: ComponentChildren }) {
  return (
    <div class="rules-heading no-print">
      <div class="grow">
        <h1>
          <bdi>{titleOf(props.rules)}</bdi>
        </h1>
        <a href={href("choose")}>{t("change")}</a>
      </div>
      {props.children}
    </div>
  );
}
