// A choice of rules as the `.rules` file that the command line reads, and back.

import { ask } from "../engine/client";
import { language } from "../i18n/language";
import { type TableRules, titleOf } from "../rules/current";
import { downloadFile, type TextFile } from "../storage/files";

function identifier(text: string): string {
  return (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("_");
}

/** Phones add such endings as ` (1)` and `.txt` to a file's name, so it is made plain again. */
export function rulesInFile({ name, text }: TextFile): TableRules["choice"] {
  const fileName = `${identifier(name.split(".")[0] ?? "") || "our_rules"}.rules`;
  return { names: [fileName], options: {}, texts: { [fileName]: text } };
}

/** Texts of the user's own are given as they are. Throws `EngineError`. */
export async function downloadRules(rules: TableRules): Promise<void> {
  const { names, options, texts } = rules.choice;
  for (const [name, text] of Object.entries(texts)) downloadFile(name, text);
  const [first = ""] = names;
  if (first in texts && names.length === 1 && Object.keys(options).length === 0) return;
  const file = await ask(
    {
      kind: "choose.write",
      name: `our_${identifier(rules.title) || identifier(first)}`,
      title: titleOf(rules),
      rules: rules.choice,
      language: language.value,
    },
    "choose.file",
  );
  downloadFile(file.file_name, file.text);
}
