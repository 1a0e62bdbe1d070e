// Variants or house rules to tick. One that contradicts a ticked rule says which, and why.

import { useRef } from "preact/hooks";
import type { choose } from "../engine/messages";
import { formatList } from "../i18n/language";
import type { TableRules } from "../rules/current";
import { Button } from "../ui/Button";
import { SuitText } from "../ui/SuitText";
import { t } from "./phrases";
import { includerOf, rivalsOf, withoutTick, withTick } from "./ticks";

interface Props {
  game: choose.CatalogueGame;
  choice: TableRules["choice"];
  onChange: (choice: TableRules["choice"]) => void;
}

export function TickList({ kind, ...props }: Props & { kind: "variant" | "house rule" }) {
  const items = props.game.ticks.map(({ item }) => item).filter((item) => item.kind === kind);
  if (items.length === 0) return null;
  return (
    <section class="stack">
      <h2>{t(kind === "variant" ? "variants" : "houseRules")}</h2>
      <ul class="list">
        {items.map((item) => (
          <TickRow key={item.name} item={item} {...props} />
        ))}
      </ul>
    </section>
  );
}

function TickRow({ item, game, choice, onChange }: Props & { item: choose.Item }) {
  const includer = includerOf(item.name, game, choice);
  const isTicked = choice.names.includes(item.name) || includer !== undefined;
  const rivals = isTicked ? [] : rivalsOf(item.name, game, choice);
  const toggle = () => onChange((isTicked ? withoutTick : withTick)(item.name, game, choice));
  const checkbox = useRef<HTMLInputElement>(null);
  function replaceRivals() {
    toggle();
    requestAnimationFrame(() => checkbox.current?.focus()); // The button is gone by then.
  }
  return (
    <li class={isTicked ? "tick ticked" : "tick"}>
      <label class="list-row">
        <input
          ref={checkbox}
          type="checkbox"
          checked={isTicked}
          disabled={includer !== undefined || rivals.length > 0}
          onChange={toggle}
        />
        <span class="grow">
          <strong>{item.title}</strong>
          <small>
            <SuitText text={item.summary} /> {includer && t("partOf", { name: includer.title })}
          </small>
        </span>
      </label>
      {rivals.length > 0 && (
        <div class="conflict callout warning small">
          <p>
            <b>{t("conflict", { names: formatList(rivals.map(quotedTitle)) })}</b>
          </p>
          <p>
            <SuitText text={t("thisOneSays", { summary: item.summary })} />
          </p>
          {rivals.map((rival) => (
            <p key={rival.name}>
              <SuitText
                text={t("rivalSays", { name: quotedTitle(rival), summary: rival.summary })}
              />
            </p>
          ))}
          <Button look="quiet" onClick={replaceRivals}>
            {t("instead")}
          </Button>
        </div>
      )}
    </li>
  );
}

function quotedTitle({ title }: choose.Item): string {
  return t("quoted", { title });
}
