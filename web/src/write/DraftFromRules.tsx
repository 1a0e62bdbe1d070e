// Makes a draft of the chosen rules, and goes to it.

import { useEffect, useState } from "preact/hooks";
import { ask } from "../engine/client";
import { language } from "../i18n/language";
import { itemsByName } from "../rules/catalogue";
import type { TableRules } from "../rules/current";
import { href, redirect } from "../shell/router";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { common } from "../ui/phrases";
import { addDraft } from "./drafts";
import { t } from "./phrases";

export function DraftFromRules({ rules }: { rules: TableRules }) {
  const [error, setError] = useState<unknown>(null);
  useEffect(() => {
    const abort = new AbortController();
    draftOf(rules, abort.signal).then(
      (id) => abort.signal.aborted || redirect("write", id),
      setError,
    );
    return () => abort.abort();
  }, []);
  if (error === null) return <Loading />;
  return (
    <div class="page">
      <ErrorMessage error={error}>
        <a class="button" href={href("write")}>
          {common("back")}
        </a>
      </ErrorMessage>
    </div>
  );
}

/** Rules that are one file of the user's open as that file. Any others are written out. */
async function draftOf({ title, choice }: TableRules, abort: AbortSignal): Promise<string> {
  const [first = "", ...more] = choice.names;
  const { [first]: ownText, ...others } = choice.texts;
  const isOneFile = more.length === 0 && Object.keys(choice.options).length === 0;
  if (ownText !== undefined && isOneFile) return addDraft(ownText, others);

  let name = "our_table";
  for (let number = 2; `${name}.rules` in choice.texts; number++) name = `our_table_${number}`;
  const game = itemsByName.value.get(first)?.title;
  const { text } = await ask(
    {
      kind: "choose.write",
      name,
      rules: choice,
      language: language.value,
      title: title || (game ? t("ourGame", { game }) : ""),
    },
    "choose.file",
    abort,
  );
  return addDraft(text, choice.texts);
}
