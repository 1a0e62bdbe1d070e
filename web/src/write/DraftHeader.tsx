// A draft's title, and the buttons that play it, share it and download it.

import { useState } from "preact/hooks";
import { switchTo } from "../choose/savedRules";
import { ask } from "../engine/client";
import type { edit } from "../engine/messages";
import { currentRules, type TableRules } from "../rules/current";
import { ShareRulesDialog } from "../rules/ShareRulesDialog";
import { navigate } from "../shell/router";
import { downloadFile } from "../storage/files";
import { Button, IconButton } from "../ui/Button";
import { describeError } from "../ui/ErrorMessage";
import { notify } from "../ui/notices";
import { common } from "../ui/phrases";
import { choiceOf } from "./drafts";
import { titleIn } from "./header";
import { t } from "./phrases";
import { whyUnplayable } from "./tools/toolProps";

interface Props {
  file: edit.EditedFile;
  /** Called when the rules cannot be played as they are. */
  onMistakes: () => void;
}

export function DraftHeader({ file, onMistakes }: Props) {
  const [isSharing, setSharing] = useState(false);
  const rules: TableRules = { title: titleIn(file.text), choice: choiceOf(file) };

  /** Checks the text afresh, since the last keys may have come after the last check. */
  async function play() {
    const obstacle = await ask({ kind: "edit.check", file }, "edit.checked").then(
      whyUnplayable,
      describeError,
    );
    if (obstacle) {
      notify(obstacle);
      onMistakes();
      return;
    }
    // Ticked rules that are replaced can be had back. An earlier state of a draft is not missed.
    if (currentRules.value?.choice.names[0] === file.name) currentRules.value = rules;
    else switchTo(rules);
    navigate("play", "new");
  }

  return (
    <div class="draft-header">
      <IconButton icon="back" label={t("drafts")} onClick={() => navigate("write")} />
      <h1 class="grow">
        <bdi>{rules.title}</bdi>
      </h1>
      <IconButton
        icon="download"
        label={common("download")}
        onClick={() => downloadFile(file.name, file.text)}
      />
      <IconButton icon="share" label={common("share")} onClick={() => setSharing(true)} />
      <Button look="primary" onClick={play}>
        {t("play")}
      </Button>
      {isSharing && <ShareRulesDialog rules={rules} onClose={() => setSharing(false)} />}
    </div>
  );
}
