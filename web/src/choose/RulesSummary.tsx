// What the chosen rules come to: each rule that differs, in the handbook's own sentence.

import { EngineError } from "../engine/errors";
import type { choose } from "../engine/messages";
import type { Answer } from "../engine/useReply";
import { capitalised } from "../i18n/language";
import { itemsByName } from "../rules/catalogue";
import { standardRules, type TableRules } from "../rules/current";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { SuitText } from "../ui/SuitText";
import { t } from "./phrases";
import { isStandard, switchTo } from "./savedRules";

interface Props {
  rules: TableRules;
  game?: choose.CatalogueGame;
  preview: Answer<choose.Preview>;
}

export function RulesSummary({ rules, game, preview }: Props) {
  const { reply, error, isPending } = preview;
  const setOptions = reply?.options.filter(({ name }) => name in rules.choice.options) ?? [];
  const lines = [
    ...setOptions.map(({ label, value }) => `${capitalised(label)}: ${value.words}`),
    ...(reply?.changes ?? []),
  ];
  return (
    <section class="panel stack rules-summary" aria-busy={isPending}>
      <div class="row spread">
        <h2>{t("atYourTable")}</h2>
        {reply && <span class="muted small">{t("players", { count: reply.seats })}</span>}
      </div>
      {isStandard(rules) && !error && <p class="muted">{t("standard")}</p>}
      {lines.length > 0 && (
        <ul>
          {lines.map((line) => (
            <li key={line}>
              <SuitText text={line} />
            </li>
          ))}
        </ul>
      )}
      {error ? <ErrorMessage error={error} summary={explanationOf(error, rules)} /> : null}
      {game && !isStandard(rules) && (
        <Button look="quiet" icon="undo" onClick={() => switchTo(standardRules(game.game.name))}>
          {t("reset")}
        </Button>
      )}
    </section>
  );
}

/** Undefined where the general sentence about the error is right. */
function explanationOf(error: unknown, { choice }: TableRules): string | undefined {
  if (!(error instanceof EngineError) || error.reason !== "failure") return undefined;
  if (Object.keys(choice.texts).length > 0) return undefined;
  return t(choice.names.every((name) => itemsByName.value.has(name)) ? "doNotFit" : "unknownRules");
}
