// A match among friends, with the whole window for its table.

import { useState } from "preact/hooks";
import type { friends } from "../engine/messages";
import { pace } from "../play/matches";
import { useFullScreen } from "../shell/fullScreen";
import { Table } from "../table/Table";
import { Tool } from "../table/Tool";
import { Button } from "../ui/Button";
import { Loading } from "../ui/Loading";
import type { FriendsTable } from "./friendsTable";
import { OutageBanner } from "./OutageBanner";
import { t } from "./phrases";
import { RematchButton } from "./RematchButton";
import { noteOn } from "./SeatList";
import { StandInButton, TableMenu } from "./TableMenu";
import { useHasLasted } from "./useHasLasted";

const AWAY_GRACE_MILLISECONDS = 2000;

interface Props {
  table: FriendsTable;
  status: friends.TableStatus;
  rules: friends.RulesSummary;
  latest: friends.MatchStatus;
  onLobby: () => void;
}

export function FriendsMatch({ table, status, rules, latest, onLobby }: Props) {
  useFullScreen();
  const [isMenuOpen, setMenuOpen] = useState(false);
  const match = table.match.value?.number === latest.number ? table.match.value : null;
  const notes = status.seats.flatMap((player, seat) => {
    const note = noteOn(player);
    return note ? [[seat, note] as const] : [];
  });
  return (
    <div class="match-screen">
      <h1 class="visually-hidden">{table.title}</h1>
      <OutageBanner table={table} />
      <AwayBanner {...{ table, status }} turn={match?.present.value?.table.turn ?? null} />
      {match ? (
        <Table
          key={match.number}
          connection={match}
          pace={pace.value}
          seatNotes={Object.fromEntries(notes)}
          menu={<Tool icon="settings" label={t("table")} onClick={() => setMenuOpen(true)} />}
          afterMatch={
            <>
              {status.seat !== null && <RematchButton {...{ table, status }} />}
              <Button onClick={onLobby}>{t("seatsAndRecord")}</Button>
            </>
          }
        />
      ) : (
        <>
          <Loading />
          {latest.ending && <Button onClick={onLobby}>{t("seatsAndRecord")}</Button>}
        </>
      )}
      {status.seat === null && <p class="friends-footer">{t("youWatch")}</p>}
      {isMenuOpen && (
        <TableMenu {...{ table, status, rules, latest }} onClose={() => setMenuOpen(false)} />
      )}
    </div>
  );
}

/** Shown while the table waits for somebody who is away. */
function AwayBanner({
  table,
  status,
  turn,
}: Pick<Props, "table" | "status"> & { turn: number | null }) {
  const player = turn === null ? null : status.seats[turn];
  const isWaiting = !!player?.is_away && !player.has_stand_in && !table.socket.outage.value;
  if (!useHasLasted(isWaiting, AWAY_GRACE_MILLISECONDS) || !player || turn === null) return null;
  return (
    <div class="callout warning friends-banner row spread" role="status">
      <span>{t("isAway", { name: player.name })}</span>
      <StandInButton {...{ table, status }} seat={turn} />
    </div>
  );
}
