// Saving, sharing and downloading the current rules.

import { useState } from "preact/hooks";
import type { TableRules } from "../rules/current";
import { ShareRulesDialog } from "../rules/ShareRulesDialog";
import { Button } from "../ui/Button";
import { describeError } from "../ui/ErrorMessage";
import { notify } from "../ui/notices";
import { common } from "../ui/phrases";
import { t } from "./phrases";
import { downloadRules } from "./rulesFile";
import { SaveRulesDialog } from "./SaveRulesDialog";
import { isSaved } from "./savedRules";

export function RulesActions({ rules }: { rules: TableRules }) {
  const [dialog, setDialog] = useState<"save" | "share" | null>(null);
  const close = () => setDialog(null);
  const download = () => downloadRules(rules).catch((error) => notify(describeError(error)));
  return (
    <div class="row rules-actions">
      <Button icon={isSaved(rules) ? "check" : "keep"} onClick={() => setDialog("save")}>
        {t(isSaved(rules) ? "kept" : "keep")}
      </Button>
      <Button icon="share" onClick={() => setDialog("share")}>
        {common("share")}
      </Button>
      <Button icon="download" onClick={download}>
        {common("download")}
      </Button>
      {dialog === "save" && <SaveRulesDialog rules={rules} onClose={close} />}
      {dialog === "share" && <ShareRulesDialog rules={rules} onClose={close} />}
    </div>
  );
}
