// How the table's rules differ from the standard game, in the server's words.

import type { friends } from "../engine/messages";
import { SuitText } from "../ui/SuitText";
import { t } from "./phrases";

export function RulesDifferences({ rules }: { rules: friends.RulesSummary }) {
  if (rules.differences.length === 0) {
    return (
      <section class="callout stack">
        <h2>{t("standardRules")}</h2>
        {rules.summary && (
          <p>
            <SuitText text={rules.summary} />
          </p>
        )}
      </section>
    );
  }
  return (
    <section class="callout stack">
      <h2>{rules.heading}</h2>
      <ul class="friends-differences">
        {rules.differences.map((text) => (
          <li key={text}>
            <SuitText text={text} />
          </li>
        ))}
      </ul>
    </section>
  );
}
