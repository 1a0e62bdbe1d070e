// One line of a sheet: the rule behind each of its scores, and the ways to mend it.

import { useState } from "preact/hooks";
import type { score } from "../engine/messages";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { t } from "./phrases";
import { plainText } from "./plainText";
import { Reasons } from "./Reasons";
import type { Step } from "./sheets";

interface LineDialogProps {
  state: score.ScoreState;
  index: number;
  onStep: (step: Step) => void;
  onClose: () => void;
}

export function LineDialog({ state, index, onStep, onClose }: LineDialogProps) {
  const [remark, setRemark] = useState("");
  const line = state.sheet?.lines[index];
  if (!line) return null;
  const deal = state.sheet?.sheet.find((it) => it.deal === line.deal);
  const offered = (name: string) => state.actions.some((it) => it.name === name);
  function act(action: string, values: score.TakeAction["values"]) {
    onClose();
    onStep({ kind: "score.act", action, values });
  }
  return (
    <Dialog title={deal ? t("deal", { number: deal.deal }) : t("thisLine")} onClose={onClose}>
      {line.dealer !== null && (
        <p class="muted small">{t("dealtBy", { name: state.names[line.dealer] ?? "" })}</p>
      )}
      <p>{line.text}</p>
      {line.mark && <p class="callout warning">{plainText(line.mark)}</p>}
      {deal && <Reasons names={state.names} reasons={deal.reasons} />}
      {deal && offered("correct") && (
        <>
          <label class="field">
            <span>{t("whyCorrect")}</span>
            <input
              type="text"
              maxLength={200}
              value={remark}
              onInput={(event) => setRemark(event.currentTarget.value)}
            />
          </label>
          <Button
            look="primary"
            icon="write"
            onClick={() => act("correct", { deal: deal.deal, remark })}
          >
            {t("correctDeal")}
          </Button>
        </>
      )}
      {offered("remove") && (
        <Button icon="delete" onClick={() => act("remove", { line: index + 1 })}>
          {t("removeLine")}
        </Button>
      )}
    </Dialog>
  );
}
