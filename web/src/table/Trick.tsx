// The cards of one trick, each lying before the player who played it.

import type { play } from "../engine/messages";
import { Card } from "./Card";
import { cardsIn } from "./displays";
import { directionOf } from "./seating";

interface Props {
  info: play.TableInfo;
  viewer: number;
  trick: play.Display;
  /** Whether the cards are on their way to whoever took them. */
  isGathered?: boolean;
  isNamed?: boolean;
}

export function Trick({ info, viewer, trick, isGathered = false, isNamed = false }: Props) {
  const away = trick.taker === null ? { x: 0, y: 0 } : directionOf(info, viewer, trick.taker);
  const classes = ["trick", isGathered ? "gathered" : "", info.names.length > 4 ? "crowded" : ""];
  return (
    <ul
      class={classes.join(" ")}
      aria-label={trick.label}
      style={{ "--to-x": away.x, "--to-y": away.y }}
    >
      {trick.cells.flatMap(({ member, value }) => {
        const seat = Number(member?.items[0]);
        const { x, y } = directionOf(info, viewer, seat);
        return cardsIn(value).map((card) => (
          <li
            key={card}
            class={seat === trick.taker ? "trick-card taker" : "trick-card"}
            style={{ "--x": x.toFixed(3), "--y": y.toFixed(3) }}
          >
            <bdi class={isNamed ? "trick-name" : "visually-hidden"}>{info.names[seat]}</bdi>
            <Card card={card} />
          </li>
        ));
      })}
    </ul>
  );
}
