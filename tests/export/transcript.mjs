// Gives the transcript of a script, as transcripts.py describes it, from the package beside it.
import { newGame, RulesError, SEATS, SPECTATOR } from "./index.js";

const viewers = [...Array(SEATS).keys(), SPECTATOR];

function entry(game, number, refused) {
  const { turn, scores, winners, seating } = game;
  const view = game.view(viewers[number % viewers.length]);
  const events = viewers.map((seat) => game.events(seat));
  return { refused, turn, legal: game.legalMoves(), scores, winners, seating, view, events };
}

export function transcript({ settings, steps }) {
  const game = newGame(settings);
  const entries = [entry(game, 0, {})];
  for (const { move, asked } of steps) {
    const refused = Object.fromEntries(asked.map((each) => [each, game.refusedBy(each)]));
    try {
      game.apply(move);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      entries.push({ fault: error.message });
      break;
    }
    entries.push(entry(game, entries.length, refused));
  }
  return [...entries, game.record()];
}
