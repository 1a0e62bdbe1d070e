"""The bots that do not look ahead."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.games.advice import best_advised
from tarneeb_dsl.games.game import View
from tarneeb_dsl.games.internals import snapshot_of
from tarneeb_dsl.games.moves import Move
from tarneeb_dsl.model.chance import Chance


class RandomBot:
    """It draws a number only when it has a choice."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        return moves[self._chance.below(len(moves))] if len(moves) > 1 else moves[0]


class BasicBot(RandomBot):
    """Makes the move that the rules' advice values most, and draws among equals."""

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        return super().choose(view, advised(view, moves) if len(moves) > 1 else moves)


def advised(view: View, moves: Sequence[Move]) -> list[Move]:
    ruleset = snapshot_of(view).ruleset
    engine = ruleset.interpreter
    state = engine.padded(snapshot_of(view).state)
    by_action = {ruleset.moves.actions[move]: move for move in moves}
    return [by_action[action] for action in best_advised(engine, state, list(by_action))]
