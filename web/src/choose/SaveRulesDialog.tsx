// Asks for a name, and saves the current rules under it.

import { useState } from "preact/hooks";
import { currentRules, type TableRules } from "../rules/current";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { notify } from "../ui/notices";
import { common } from "../ui/phrases";
import { t } from "./phrases";
import { idSavedAs, isSaved, saveRules } from "./savedRules";

const LONGEST_NAME = 60;

export function SaveRulesDialog({ rules, onClose }: { rules: TableRules; onClose: () => void }) {
  const [typed, setTyped] = useState(rules.title);
  const named = { ...rules, title: typed.trim() };

  function save(event: Event) {
    event.preventDefault();
    saveRules(named);
    currentRules.value = named;
    onClose();
    notify(t("keptNotice", { name: named.title }));
  }

  return (
    <Dialog title={t("keepTitle")} onClose={onClose}>
      <form class="stack" onSubmit={save}>
        <label class="field">
          <span>{t("name")}</span>
          <input
            type="text"
            autofocus
            maxLength={LONGEST_NAME}
            placeholder={t("nameExample")}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        {idSavedAs(named.title) && !isSaved(named) && (
          <p class="callout warning">{t("willReplace")}</p>
        )}
        <Button type="submit" look="primary" disabled={!named.title}>
          {common("save")}
        </Button>
      </form>
    </Dialog>
  );
}
