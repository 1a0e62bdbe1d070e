// The table top: the seats round its edge, and the trick or other cards in its middle.

import type { ComponentChildren } from "preact";
import type { play } from "../engine/messages";
import { cardsIn, displayOf, factsOf } from "./displays";
import { CardsOnFelt, Fact, Rows } from "./Facts";
import type { Stage } from "./playback";
import { Seat } from "./Seat";
import { edgesOf } from "./seating";
import { Trick } from "./Trick";

interface Props {
  info: play.TableInfo;
  table: play.TableView;
  /** The seat that is drawn at the bottom. */
  viewer: number;
  stage: Stage;
  seatNotes?: Record<number, string> | undefined;
  /** Drawn above the viewer's own name: their buttons. */
  children?: ComponentChildren;
}

export function Felt({ info, table, viewer, stage, seatNotes, children }: Props) {
  const isTrickHeld = stage === "held" || stage === "gathered";
  const trick = displayOf(table, isTrickHeld ? "last_played" : "played");
  const rows = table.displays.filter((display) => display.style === "rows");
  const hasPlayBegun =
    rows.length > 0 ||
    displayOf(table, "last_played") !== undefined ||
    trick?.cells.some((cell) => cardsIn(cell.value).length > 0);
  // Other cards lie in the middle until it is needed for the play, and then move aside.
  const facts = factsOf(table);
  const inMiddle = hasPlayBegun ? [] : facts.filter((fact) => fact.style !== "text");
  const edges = edgesOf(info, viewer);
  const seatAt = (seat: number) => (
    <Seat
      key={seat}
      {...{ info, table, seat, viewer }}
      isHandApart={seat === viewer && table.seats[seat]?.cards !== null}
      note={seatNotes?.[seat]}
    />
  );
  return (
    <div class={rows.length > 0 ? "felt with-rows" : "felt"}>
      <div class="felt-facts">
        {facts
          .filter((fact) => !inMiddle.includes(fact))
          .map((fact) => (
            <Fact key={fact.key} fact={fact} />
          ))}
      </div>
      <div class="felt-edge left">{edges.left.map(seatAt)}</div>
      <div class="felt-edge top">{edges.top.map(seatAt)}</div>
      <div class="felt-edge right">{edges.right.map(seatAt)}</div>
      <div class={hasPlayBegun || inMiddle.length > 0 ? "felt-middle in-use" : "felt-middle"}>
        {rows.map((display) => (
          <Rows key={display.name} display={display} ranks={info.ranks} />
        ))}
        {inMiddle.map((fact) => (
          <CardsOnFelt key={fact.key} fact={fact} />
        ))}
        {trick && <Trick {...{ info, viewer, trick }} isGathered={stage === "gathered"} />}
      </div>
      <div class="felt-buttons">{children}</div>
      <div class="felt-edge bottom">{seatAt(viewer)}</div>
    </div>
  );
}
