// Ticking rules and setting options. The catalogue tells what includes or contradicts what.

import type { choose } from "../engine/messages";
import type { TableRules } from "../rules/current";

type Choice = TableRules["choice"];
export type OptionValue = Choice["options"][string];

export function tickedIn(game: choose.CatalogueGame, choice: Choice): choose.Tick[] {
  return game.ticks.filter(({ item }) => choice.names.includes(item.name));
}

/** The ticked rule that brings this one with it, if any. */
export function includerOf(name: string, game: choose.CatalogueGame, choice: Choice) {
  return tickedIn(game, choice).find(({ includes }) => includes.includes(name))?.item;
}

/** The ticked rules that contradict this one. */
export function rivalsOf(name: string, game: choose.CatalogueGame, choice: Choice): choose.Item[] {
  const contradicts = (ticked: string) =>
    game.conflicts.some(
      ({ one, other }) => (one === name && other === ticked) || (other === name && one === ticked),
    );
  return tickedIn(game, choice)
    .map(({ item }) => item)
    .filter((item) => contradicts(item.name));
}

/** Ticks a rule, in place of any that contradict it. */
export function withTick(name: string, game: choose.CatalogueGame, choice: Choice): Choice {
  const rivals = rivalsOf(name, game, choice).map((item) => item.name);
  return withOnly([...choice.names.filter((it) => !rivals.includes(it)), name], game, choice);
}

export function withoutTick(name: string, game: choose.CatalogueGame, choice: Choice): Choice {
  return withOnly(
    choice.names.filter((it) => it !== name),
    game,
    choice,
  );
}

/** The names are in the catalogue's order, so that the same ticks make the same link. */
function withOnly(names: string[], game: choose.CatalogueGame, choice: Choice): Choice {
  const ticks = tickedIn(game, { ...choice, names });
  const known = [...game.options.map(({ name }) => name), ...ticks.flatMap((it) => it.options)];
  const options = Object.entries(choice.options).filter(([name]) => known.includes(name));
  return {
    ...choice,
    names: [game.game.name, ...ticks.map(({ item }) => item.name)],
    options: Object.fromEntries(options),
  };
}

/** An option at its usual value is left out. */
export function withOption(
  option: choose.OptionListing,
  value: OptionValue,
  choice: Choice,
): Choice {
  const { [option.name]: _, ...others } = choice.options;
  const isUsual = value === (option.default.items[0] ?? null);
  return { ...choice, options: isUsual ? others : { ...others, [option.name]: value } };
}
