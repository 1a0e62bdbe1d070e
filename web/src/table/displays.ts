// Sorts the rules' displays by where on the table they belong.

import type { play, Value } from "../engine/messages";

/** A display's label with one of its values. */
export interface Labelled {
  key: string;
  label: string;
  style: play.Display["style"];
  value: Value;
}

/** The cards that a value holds. */
export function cardsIn(value: Value): string[] {
  return value.type === "card" ? value.items.map(String) : [];
}

/** The first display of a style. */
export function displayOf(
  table: play.TableView,
  style: play.Display["style"],
): play.Display | undefined {
  return table.displays.find((display) => display.style === style);
}

/** The displays that are drawn as a label and a value. A second trick is among them. */
function labelledDisplays(table: play.TableView): play.Display[] {
  const trick = displayOf(table, "played");
  return table.displays.filter((it) => it !== trick && !["last_played", "rows"].includes(it.style));
}

/** The values that belong to one seat or one team. */
export function valuesFor(table: play.TableView, type: "seat" | "team", owner: number): Labelled[] {
  return labelledDisplays(table).flatMap(({ name, label, style, cells, layout }) =>
    cells
      .filter(({ member }) => layout !== "fact" && member?.type === type)
      .filter(({ member, value }) => member?.items[0] === owner && value.words)
      .filter(({ value }) => value.items[0] !== false)
      .map(({ value }) => ({ key: name, label, style, value })),
  );
}

function isMark(display: play.Display): boolean {
  return display.layout === "fact" && display.cells[0]?.value.type === "seat";
}

/** The labels of the displays whose value is this seat, such as "Bidder". */
export function marksOf(table: play.TableView, seat: number): string[] {
  return table.displays
    .filter((display) => isMark(display) && display.cells[0]?.value.items.includes(seat))
    .map((display) => display.label);
}

/** The values that belong to the whole table. */
export function factsOf(table: play.TableView): Labelled[] {
  return labelledDisplays(table)
    .filter((display) => !isMark(display))
    .flatMap(({ name, label, style, cells, layout }) =>
      cells.flatMap(({ member, value }) => {
        const isOwned = layout !== "fact" && (member?.type === "seat" || member?.type === "team");
        if (isOwned || !value.words) return [];
        const whole = layout === "fact" || !member ? label : `${label} ${member.words}`;
        return [{ key: `${name} ${whole} ${member?.words}`, label: whole, style, value }];
      }),
    );
}
