// Play: `#/play` starts or picks a match, `#/play/new` deals at once, and `#/play/ID` is a match.

import { useEffect } from "preact/hooks";
import { currentRules } from "../rules/current";
import { redirect } from "../shell/router";
import type { ScreenProps } from "../shell/screens";
import { Loading } from "../ui/Loading";
import { Lobby } from "./Lobby";
import { MatchScreen } from "./MatchScreen";
import { addMatch } from "./matches";
import "./play.css";

export default function PlayScreen({ path: [id] }: ScreenProps) {
  if (!id) return <Lobby />;
  return id === "new" ? <NewMatch /> : <MatchScreen key={id} id={id} />;
}

function NewMatch() {
  useEffect(() => {
    const rules = currentRules.value;
    redirect("play", ...(rules ? [addMatch(rules)] : []));
  }, []);
  return <Loading />;
}
