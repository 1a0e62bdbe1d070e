"""Finds the best few moves for a seat, seeing only what that seat sees."""

from __future__ import annotations

from attrs import frozen

from tarneeb_dsl.games.bots.registry import Bot
from tarneeb_dsl.games.game import View
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.model.cards import members

MOST_HINTED = 3


@frozen
class RatedAction:
    """An action, with the points that it is expected to bring if the bot can say."""

    action: int
    expected_points: float | None = None


def best_actions(match: Match, seat: int, bot: Bot) -> list[RatedAction]:
    """The bot's own choice, and then the moves that the rules' advice values most."""
    moves, engine, snapshot = match.ruleset.moves, match.ruleset.interpreter, match.snapshot(seat)
    chosen = moves.actions[bot.choose(View(snapshot), moves.listed(match.legal))]
    state = engine.padded(snapshot.state)
    worths = {action: engine.worth(state, action) for action in members(match.legal)}
    least = min(worths.values())
    others = [it for it, worth in worths.items() if it != chosen and worth > least]
    others.sort(key=worths.__getitem__, reverse=True)
    return [RatedAction(action) for action in (chosen, *others)][:MOST_HINTED]
