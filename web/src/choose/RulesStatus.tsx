// The bar that stays in view while ticking: whether the rules work, and the way on to play them.

import { EngineError } from "../engine/errors";
import type { choose } from "../engine/messages";
import type { Answer } from "../engine/useReply";
import { currentRules, type TableRules, titleOf } from "../rules/current";
import { href } from "../shell/router";
import { Button } from "../ui/Button";
import { WaitingText } from "../ui/Loading";
import { common } from "../ui/phrases";
import { t } from "./phrases";

interface Props {
  rules: TableRules;
  preview: Answer<choose.Preview>;
  /** The last choice that worked. */
  lastGood?: TableRules;
}

export function RulesStatus({ rules, preview, lastGood }: Props) {
  if (preview.error) {
    const isRefused = preview.error instanceof EngineError && preview.error.reason === "failure";
    if (!lastGood || !isRefused) return null;
    const undo = () => {
      currentRules.value = lastGood;
    };
    return (
      <div class="rules-status failed">
        <span class="grow">{t("doNotFit")}</span>
        <Button icon="undo" onClick={undo}>
          {common("undo")}
        </Button>
      </div>
    );
  }
  return (
    <div class="rules-status">
      <span class="grow" role="status">
        <strong>
          <bdi>{titleOf(rules)}</bdi>
        </strong>
        <small>{preview.isPending ? <WaitingText label={t("checking")} /> : t("ready")}</small>
      </span>
      <a class="button" href={href("read")}>
        {t("read")}
      </a>
      <a class="button primary" href={href("play")}>
        {t("play")}
      </a>
    </div>
  );
}
