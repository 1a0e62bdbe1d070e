// The heading of a screen that uses the current rules, with the way to change them.

import { phrases } from "../i18n/phrases";
import { href } from "../shell/router";
import { type TableRules, titleOf } from "./current";

const t = phrases({ change: { en: "Change", ar: "تغيير", fa: "تغییر" } });

export function RulesHeading({ rules }: { rules: TableRules }) {
  return (
    <div class="row spread no-print">
      <h1 class="grow">
        <bdi>{titleOf(rules)}</bdi>
      </h1>
      <a class="button quiet" href={href("choose")}>
        {t("change")}
      </a>
    </div>
  );
}
