// Keep score: `#/score` starts or picks a sheet, `#/score/standings` ranks the finished ones, and
// `#/score/ID` is a sheet.

import type { ScreenProps } from "../shell/screens";
import { SheetList } from "./SheetList";
import { SheetScreen } from "./SheetScreen";
import { StandingsScreen } from "./StandingsScreen";
import "./score.css";

export default function ScoreScreen({ path: [id] }: ScreenProps) {
  if (!id) return <SheetList />;
  return id === "standings" ? <StandingsScreen /> : <SheetScreen key={id} id={id} />;
}
