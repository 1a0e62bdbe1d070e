// A table of friends, at `#/friends/ID`. Nothing that it imports may start the engine.

import { useEffect, useMemo, useState } from "preact/hooks";
import { href, redirect } from "../shell/router";
import type { ScreenProps } from "../shell/screens";
import { Button } from "../ui/Button";
import { Loading } from "../ui/Loading";
import { common } from "../ui/phrases";
import { FriendsMatch } from "./FriendsMatch";
import { FriendsTable } from "./friendsTable";
import { NoServer } from "./OpenTable";
import { t } from "./phrases";
import { reasonWords } from "./refusals";
import { findServer, server } from "./server";
import { TableLobby } from "./TableLobby";
import "./friends.css";

export default function FriendsScreen({ path: [id] }: ScreenProps) {
  useEffect(() => {
    if (id) void findServer();
    else redirect("play");
  }, [id]);
  if (server.value === "none") {
    return (
      <div class="page">
        <NoServer />
      </div>
    );
  }
  return id ? <JoinedTable key={id} id={id} /> : <Loading />;
}

function JoinedTable({ id }: { id: string }) {
  const table = useMemo(() => new FriendsTable(id), [id]);
  useEffect(() => table.join(), [table]);
  /** The number of the finished match that the user has left for the lobby. */
  const [leftMatch, setLeftMatch] = useState(0);
  const [outage, status, rules] = [
    table.socket.outage.value,
    table.status.value,
    table.rules.value,
  ];

  if (outage?.isFinal) {
    return (
      <div class="empty">
        <h1 class="friends-outage">{reasonWords(outage.reason)}</h1>
        <Button look="primary" onClick={() => table.socket.connect()}>
          {common("tryAgain")}
        </Button>
        <a href={href("play")}>{t("withFriends")}</a>
      </div>
    );
  }
  if (!status || !rules) {
    return <Loading label={outage ? reasonWords(outage.reason) : t("connecting")} />;
  }
  const latest = status.matches.at(-1);
  const hasResult = latest?.ending?.reason === "finished";
  if (latest && (!latest.ending || (hasResult && leftMatch !== latest.number))) {
    const onLobby = () => setLeftMatch(latest.number);
    return <FriendsMatch {...{ table, status, rules, latest, onLobby }} />;
  }
  const onResult = hasResult ? () => setLeftMatch(0) : undefined;
  return <TableLobby {...{ table, status, rules, onResult }} />;
}
