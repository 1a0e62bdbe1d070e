// Any record on the card table, face up, such as a counterexample that `verify` found.

import { useState } from "preact/hooks";
import type { RulesChoice } from "../engine/messages";
import { useReply } from "../engine/useReply";
import { language } from "../i18n/language";
import { useFullScreen } from "../shell/fullScreen";
import { ReplayTable } from "../table/ReplayTable";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Loading } from "../ui/Loading";
import { common } from "../ui/phrases";

interface Props {
  record: string;
  /** The user's own rules files, if the record names any. */
  texts?: RulesChoice["texts"];
  /** Rules to use in place of those that the record names. */
  rules?: RulesChoice;
  /** What is wrong at the record's end. A fault that stops play is found and told without it. */
  fault?: string;
  onClose: () => void;
}

/** It opens at the record's last move, with the player whose turn it is at the bottom. */
export function RecordReplay({
  record,
  texts = {},
  rules = { names: [], texts },
  fault,
  onClose,
}: Props) {
  useFullScreen();
  const [deal, setDeal] = useState<number | null>(null);
  const { reply, error } = useReply(
    { kind: "play.replay", record, rules, deal, seat: null, language: language.value },
    "play.replayed",
  );
  if (error) {
    return (
      <ErrorMessage error={error}>
        <Button onClick={onClose}>{common("close")}</Button>
      </ErrorMessage>
    );
  }
  if (!reply) return <Loading />;
  return (
    <div class="match-screen">
      <ReplayTable
        key={reply.deal}
        replay={reply}
        startsAtEnd={reply.deal === reply.deals}
        fault={reply.deal === reply.deals ? fault : undefined}
        onDeal={setDeal}
        onClose={onClose}
      />
    </div>
  );
}
