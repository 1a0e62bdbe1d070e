// What lies behind the table during a match: its people, rules, fingerprint and link.

import { useState } from "preact/hooks";
import type { friends } from "../engine/messages";
import { PaceSetting } from "../play/BotSettings";
import { t as playWords } from "../play/phrases";
import { LanguageSelect } from "../shell/LanguageSelect";
import { href } from "../shell/router";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { common } from "../ui/phrases";
import type { FriendsTable } from "./friendsTable";
import { Invitation } from "./Invitation";
import { t } from "./phrases";
import { RulesDifferences } from "./RulesDifferences";
import { SeatList } from "./SeatList";
import { ShuffleProof } from "./ShuffleProof";

interface Props {
  table: FriendsTable;
  status: friends.TableStatus;
  rules: friends.RulesSummary;
  latest: friends.MatchStatus;
  onClose: () => void;
}

export function TableMenu({ table, status, rules, latest, onClose }: Props) {
  const standIn = (seat: number) =>
    !latest.ending && <StandInButton {...{ table, status, seat }} />;
  return (
    <Dialog title={table.title} onClose={onClose}>
      <RulesDifferences rules={rules} />
      <SeatList {...{ status, rules }} freeLabel={t("bot")} action={standIn} />
      <details class="panel friends-fold">
        <summary>{t("invite")}</summary>
        <Invitation table={table} />
      </details>
      <ShuffleProof table={table} match={latest} />
      <PaceSetting />
      <LanguageSelect />
      <a class="button" href={href("play")}>
        {playWords("leave")}
      </a>
      {status.is_host && !latest.ending && <EndMatch table={table} latest={latest} />}
    </Dialog>
  );
}

/** Offers a bot for a player who is away, to those who may call one in. */
export function StandInButton(props: Pick<Props, "table" | "status"> & { seat: number }) {
  const { table, status, seat } = props;
  const player = status.seats[seat];
  const mayAsk = status.seat !== null || status.is_host;
  if (!mayAsk || !player?.is_away || player.has_stand_in) return null;
  return (
    <Button onClick={() => table.ask({ kind: "friends.stand_in", seat })}>{t("letBotPlay")}</Button>
  );
}

function EndMatch({ table, latest }: Pick<Props, "table" | "latest">) {
  const [isAsking, setAsking] = useState(false);
  if (!isAsking) {
    return (
      <Button look="quiet" onClick={() => setAsking(true)}>
        {t("endMatch")}
      </Button>
    );
  }
  return (
    <div class="callout danger stack" role="alert">
      <p>{t("reallyEnd")}</p>
      <div class="row fill">
        <Button onClick={() => setAsking(false)}>{common("cancel")}</Button>
        <Button onClick={() => table.ask({ kind: "friends.end", match: latest.number })}>
          {t("endMatch")}
        </Button>
      </div>
    </div>
  );
}
