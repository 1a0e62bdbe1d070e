// The current rules: what can be ticked and set in them, and what that comes to.

import { useRef } from "preact/hooks";
import type { choose } from "../engine/messages";
import { useReply } from "../engine/useReply";
import { language } from "../i18n/language";
import { currentRules, type TableRules, titleOf } from "../rules/current";
import { href } from "../shell/router";
import { Icon } from "../ui/Icon";
import { OptionList } from "./OptionList";
import { t } from "./phrases";
import { RulesActions } from "./RulesActions";
import { RulesStatus } from "./RulesStatus";
import { RulesSummary } from "./RulesSummary";
import { TickList } from "./TickList";

/** Rules that the user wrote have no `game`, and so nothing to tick. */
export function RulesPage({ rules, game }: { rules: TableRules; game?: choose.CatalogueGame }) {
  const { choice } = rules;
  const preview = useReply(
    { kind: "choose.preview", rules: choice, language: language.value },
    "choose.previewed",
  );
  // While a choice fails, the options of the last that worked stay, so that they can be mended.
  const lastGood = useRef<{ rules: TableRules; options: readonly choose.OptionListing[] }>(null);
  if (preview.reply && !preview.isPending)
    lastGood.current = { rules, options: preview.reply.options };

  const onChange = (changed: TableRules["choice"]) => {
    currentRules.value = { ...rules, choice: changed };
  };
  const options = lastGood.current?.options ?? game?.options ?? [];
  return (
    <div class="page wide rules-page">
      <header class="stack">
        <a class="back-link" href={href("choose", "games")}>
          <Icon name="back" />
          {t("allGames")}
        </a>
        <h1>
          <bdi>{rules.title || game?.game.title || titleOf(rules)}</bdi>
        </h1>
        {game && <p class="muted">{game.game.summary}</p>}
        <RulesActions rules={rules} />
      </header>
      <div class="choices">
        <OptionList options={options} choice={choice} onChange={onChange} />
        {game && <TickList kind="variant" game={game} choice={choice} onChange={onChange} />}
        {game && <TickList kind="house rule" game={game} choice={choice} onChange={onChange} />}
        <p class="row">
          {game && <span class="muted">{t("writeOwn")}</span>}
          <a class="button" href={href("write", "current")}>
            <Icon name="write" />
            {t(game ? "write" : "edit")}
          </a>
        </p>
      </div>
      <div class="outcome">
        <RulesSummary rules={rules} game={game} preview={preview} />
        <RulesStatus rules={rules} preview={preview} lastGood={lastGood.current?.rules} />
      </div>
    </div>
  );
}
