// The first screen: the user's saved rules, and the shipped games.

import type { choose } from "../engine/messages";
import { formatList } from "../i18n/language";
import { itemsByName } from "../rules/catalogue";
import { currentRules, standardRules, type TableRules, titleOf } from "../rules/current";
import { href, navigate } from "../shell/router";
import { deleteWithUndo } from "../storage/deleteWithUndo";
import { IconButton } from "../ui/Button";
import { common } from "../ui/phrases";
import { Suit } from "../ui/Suit";
import { OpenRulesFile } from "./OpenRulesFile";
import { t } from "./phrases";
import { isSaved, isStandard, savedRules, switchTo } from "./savedRules";

function open(rules: TableRules): void {
  switchTo(rules);
  navigate("choose");
}

export function GameList({ games }: { games: readonly choose.CatalogueGame[] }) {
  return (
    <div class="page wide">
      <header class="welcome">
        <h1>{t("question")}</h1>
        <p class="muted">{t("invitation")}</p>
      </header>
      <YourRules />
      <ul class="game-grid" aria-label={t("games")}>
        {games.map(({ game }) => (
          <li key={game.name}>
            <button type="button" class="game" onClick={() => open(standardRules(game.name))}>
              <span class="game-card" aria-hidden="true">
                <Suit suit="S" />
                <b>{initialOf(game.title)}</b>
                <Suit suit="H" />
              </span>
              <span>
                <strong>{game.title}</strong>
                <small>
                  <bdi>{game.summary}</bdi>
                </small>
              </span>
            </button>
          </li>
        ))}
      </ul>
      <OpenRulesFile onOpen={open} />
    </div>
  );
}

function YourRules() {
  const current = currentRules.value;
  const unsaved = current && !isStandard(current) && !isSaved(current) ? current : null;
  const saved = savedRules.items.value;
  if (!unsaved && saved.length === 0) return null;
  return (
    <section class="stack">
      <h2>{t("yourRules")}</h2>
      <ul class="list">
        {unsaved && (
          <li>
            <a class="list-row" href={href("choose")}>
              <RulesName title={titleOf(unsaved)} detail={t("chosenNow")} />
            </a>
          </li>
        )}
        {saved.map(({ id, value: rules }) => (
          <li key={id} class="with-buttons">
            <button type="button" class="list-row" onClick={() => open(rules)}>
              <RulesName title={rules.title} detail={ingredientsOf(rules)} />
            </button>
            <IconButton
              icon="delete"
              label={common("deleteNamed", { name: rules.title })}
              onClick={() => deleteWithUndo(savedRules, id, rules.title)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

function RulesName({ title, detail }: { title: string; detail: string }) {
  return (
    <span class="grow">
      <strong>
        <bdi>{title}</bdi>
      </strong>
      <small>{detail}</small>
    </span>
  );
}

/** The first letter, after any Arabic article. */
function initialOf(title: string): string {
  return title.replace(/^ال/, "").charAt(0);
}

function ingredientsOf({ choice }: TableRules): string {
  return formatList(choice.names.flatMap((name) => itemsByName.value.get(name)?.title ?? []));
}
