// Opens a `.rules` file, if the checker accepts it.

import { useState } from "preact/hooks";
import { ask } from "../engine/client";
import { language } from "../i18n/language";
import type { TableRules } from "../rules/current";
import type { TextFile } from "../storage/files";
import { OpenFileButton } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { t } from "./phrases";
import { rulesInFile } from "./rulesFile";

export function OpenRulesFile({ onOpen }: { onOpen: (rules: TableRules) => void }) {
  const [state, setState] = useState<{ name: string; error?: unknown }>();

  async function check(file: TextFile) {
    setState({ name: file.name });
    const choice = rulesInFile(file);
    try {
      const request = { kind: "choose.preview", rules: choice, language: language.value } as const;
      const { title } = await ask(request, "choose.previewed");
      onOpen({ title, choice });
    } catch (error) {
      setState({ name: file.name, error });
    }
  }

  return (
    <div class="stack">
      <div class="row">
        <OpenFileButton onOpen={check}>{t("openRules")}</OpenFileButton>
      </div>
      {state && !state.error && <Loading label={t("checking")} />}
      {state?.error ? (
        <ErrorMessage error={state.error} summary={t("notRules", { name: state.name })} />
      ) : null}
    </div>
  );
}
