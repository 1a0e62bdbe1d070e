// The events of the deal in words: as a list to read, and as they happen for a screen reader.

import type { play } from "../engine/messages";
import { Words } from "./Card";
import { spoken } from "./cardNames";
import type { Frame } from "./playback";

const MOST_ANNOUNCED = 12;

/** The events of the deal on the table that have words, each with its number in the match. */
function toldEvents({ events, update, table }: Frame): [number, play.TableEvent][] {
  const starts = events.flatMap((it, at) => (it.event === "began" ? [at] : []));
  const back = update.table.deal - table.deal;
  const start = starts.at(-1 - back) ?? 0;
  const end = back > 0 ? starts.at(-back) : undefined;
  return [...events.entries()].slice(start, end).filter(([, event]) => event.words);
}

export function History({ frame }: { frame: Frame }) {
  return (
    <ol class="deal-history">
      {toldEvents(frame).map(([at, event]) => (
        <li key={at} class={event.event}>
          <Words text={event.words} />
        </li>
      ))}
    </ol>
  );
}

/** Says each new event, and then what the player is asked for. */
export function Announcer({ frame }: { frame: Frame }) {
  const { update, table, stage } = frame;
  const prompt = table === update.table && stage !== "score" ? update.prompt : null;
  return (
    <div class="visually-hidden" role="log" aria-live="polite">
      {toldEvents(frame)
        .slice(-MOST_ANNOUNCED)
        .map(([at, event]) => (
          <p key={at}>{spoken(event.words)}</p>
        ))}
      {prompt && <p key={`turn ${update.position}`}>{prompt.words}</p>}
    </div>
  );
}
