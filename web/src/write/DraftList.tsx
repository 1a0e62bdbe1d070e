// The drafts that are kept, and the ways to start one.

import { formatDate } from "../i18n/language";
import { currentRules, titleOf } from "../rules/current";
import { href, navigate } from "../shell/router";
import type { Stored } from "../storage/collection";
import { deleteWithUndo } from "../storage/deleteWithUndo";
import { IconButton, OpenFileButton } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { common } from "../ui/phrases";
import { addDraft, type Draft, drafts } from "./drafts";
import { examples } from "./examples";
import { headerWords, titleIn } from "./header";
import { t } from "./phrases";

function openText(text: string): void {
  navigate("write", addDraft(text));
}

export function DraftList() {
  const rules = currentRules.value;
  const kept = drafts.items.value;
  return (
    <div class="page">
      <div class="stack">
        <h1>{t("heading")}</h1>
        <p class="muted">{t("about")}</p>
        <div class="row fill">
          {rules && (
            <a class="button primary" href={href("write", "current")}>
              <Icon name="write" />
              {t("startFrom", { rules: titleOf(rules) })}
            </a>
          )}
          <OpenFileButton onOpen={({ text }) => openText(text)}>
            {common("openFile")}
          </OpenFileButton>
        </div>
      </div>
      {kept.length > 0 && (
        <section class="stack">
          <h2>{t("drafts")}</h2>
          <ul class="list">
            {kept.map((item) => (
              <DraftRow key={item.id} {...item} />
            ))}
          </ul>
        </section>
      )}
      <section class="stack">
        <h2>{t("examples")}</h2>
        <ul class="list">
          {examples().map((text) => (
            <li key={text}>
              <button type="button" class="list-row" onClick={() => openText(text)}>
                <span class="grow">
                  <strong>{titleIn(text)}</strong>
                  <small>{headerWords(text, "summary")}</small>
                </span>
                <Icon name="forward" />
              </button>
            </li>
          ))}
        </ul>
      </section>
    </div>
  );
}

function DraftRow({ id, updated, value }: Stored<Draft>) {
  const name = titleIn(value.text);
  return (
    <li class="kept-draft">
      <a class="list-row grow" href={href("write", id)}>
        <span class="grow">
          <strong>
            <bdi>{name}</bdi>
          </strong>
          <small>{formatDate(updated)}</small>
        </span>
      </a>
      <IconButton
        icon="delete"
        label={common("deleteNamed", { name })}
        onClick={() => deleteWithUndo(drafts, id, name)}
      />
    </li>
  );
}
