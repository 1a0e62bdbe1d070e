// The values of the rules' displays: small beside their label, or large as cards on the felt.

import type { play } from "../engine/messages";
import { formatNumber } from "../i18n/language";
import { Card, CardBack, Fan, Words } from "./Card";
import { cardsIn, type Labelled } from "./displays";

/** A label and its value, on one line. What is simply true needs only its label. */
export function Fact({ fact }: { fact: Labelled }) {
  const cards = fact.style === "pile" ? [] : cardsIn(fact.value);
  if (fact.value.items[0] === true) return <span class="seat-mark">{fact.label}</span>;
  return (
    <span class="fact">
      <span class="fact-label">
        <Words text={fact.label} />
      </span>{" "}
      <b>
        {cards.length > 0 ? (
          <Fan cards={cards} />
        ) : (
          <Words text={fact.style === "pile" ? formatNumber(sizeOf(fact)) : fact.value.words} />
        )}
      </b>
    </span>
  );
}

function sizeOf({ value }: Labelled): number {
  return value.type === "card" ? value.items.length : Number(value.items[0]);
}

/** A fan or a pile that lies in the middle of the table. */
export function CardsOnFelt({ fact }: { fact: Labelled }) {
  const cards = cardsIn(fact.value);
  const size = sizeOf(fact);
  return (
    <figure class="cards-on-felt">
      {fact.style === "pile" ? (
        <span class={size > 1 ? "card-pile thick" : "card-pile"}>
          {cards[0] ? <Card card={cards[0]} /> : size > 0 && <CardBack />}
          <b>{formatNumber(size)}</b>
        </span>
      ) : (
        <Fan cards={cards} />
      )}
      <figcaption>
        <Words text={fact.label} />
      </figcaption>
    </figure>
  );
}

/** A row for each cell of a display, and a column for each of the deck's `ranks`. */
export function Rows({ display, ranks }: { display: play.Display; ranks: readonly string[] }) {
  return (
    <section class="card-rows" aria-label={display.label} style={{ "--ranks": ranks.length }}>
      {display.cells.map(({ member, value }) => (
        <div key={member?.words} class="card-row">
          {ranks.map((rank) => (
            <span key={rank} class="card-row-place">
              {cardsIn(value)
                .filter((card) => card[0] === rank)
                .map((card) => (
                  <Card key={card} card={card} />
                ))}
            </span>
          ))}
        </div>
      ))}
    </section>
  );
}
