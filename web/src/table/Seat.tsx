// One player at the table: their name, their figures, their cards and what they call.

import type { play } from "../engine/messages";
import { CardBack, Fan, SuitSign, Words } from "./Card";
import { indexOf, isJoker, SUITS, suitOf, useCardName } from "./cardNames";
import { marksOf, valuesFor } from "./displays";
import { Fact } from "./Facts";
import { t } from "./phrases";
import { hasPartners, teamOf } from "./seating";

const MOST_BACKS = 13;

interface Props {
  info: play.TableInfo;
  table: play.TableView;
  seat: number;
  viewer: number;
  /** Whether the hand is drawn elsewhere, as the viewer's own is. */
  isHandApart: boolean;
  note: string | undefined;
}

export function Seat({ info, table, seat, viewer, isHandApart, note }: Props) {
  const view = table.seats[seat];
  if (!view) return null;
  const team = teamOf(info, seat);
  const isPartnership = hasPartners(info);
  const values = valuesFor(table, "seat", seat);
  if (!isPartnership) values.push(...valuesFor(table, "team", team));
  const side = team === teamOf(info, viewer) ? "ours" : "theirs";
  const isTurn = table.turn === seat;
  return (
    <section
      class={`seat ${side} ${isTurn ? "to-move" : ""}`}
      aria-label={info.names[seat]}
      data-seat={seat}
    >
      <div class="seat-plate">
        <span class="seat-name">
          <bdi>{info.names[seat]}</bdi>
          {isPartnership && side === "ours" && seat !== viewer && (
            <span class="visually-hidden">{t("partner")}</span>
          )}
          {isTurn && <span class="visually-hidden">{t("toMove")}</span>}
        </span>
        {values.map((it) => (
          <Fact key={it.key} fact={it} />
        ))}
        <span class="seat-marks">
          {table.dealer === seat && <span class="seat-mark quiet">{t("dealer")}</span>}
          {marksOf(table, seat).map((mark) => (
            <span key={mark} class="seat-mark">
              {mark}
            </span>
          ))}
          {note && <span class="seat-mark quiet">{note}</span>}
        </span>
      </div>
      {!isHandApart &&
        (view.cards ? <OpenHand cards={view.cards} /> : <HiddenHand count={view.card_count} />)}
      {(view.says.length > 0 || view.shows.length > 0) && (
        <div class="seat-call" key={[...view.says, ...view.shows].join()}>
          {view.says.map((call) => (
            <span key={call}>
              <Words text={call} />
            </span>
          ))}
          {view.shows.length > 0 && <Fan cards={view.shows} />}
        </div>
      )}
    </section>
  );
}

function HiddenHand({ count }: { count: number }) {
  return (
    <span class="hidden-hand" role="img" aria-label={t("cardsHeld", { count: count })}>
      {Array.from({ length: Math.min(count, MOST_BACKS) }, (_, at) => (
        <CardBack key={at} />
      ))}
    </span>
  );
}

/** A hand that is face up, with a line for each suit, as in a newspaper's bridge column. */
function OpenHand({ cards }: { cards: readonly string[] }) {
  const cardName = useCardName();
  if (cards.length === 0) return null;
  return (
    <span class="open-hand" role="img" aria-label={cards.map(cardName).join(", ")}>
      {SUITS.map((suit) => (
        <span key={suit}>
          <SuitSign suit={suit} />
          <span>
            {cards
              .filter((card) => suitOf(card) === suit && !isJoker(card))
              .map(indexOf)
              .join(" ")}
          </span>
        </span>
      ))}
      {cards.filter(isJoker).map((card) => (
        <span key={card}>{cardName(card)}</span>
      ))}
    </span>
  );
}
