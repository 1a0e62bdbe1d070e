"""What a pickled game holds: its rules, how it started, and its moves as they are spelt.

Nothing in it depends on the machine's layout. Unpickling plays the moves again.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from attrs import evolve, frozen

from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.games.deals import read_deal
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import Setup, set_up
from tarneeb_dsl.model.rules.rule_model import RuleModel

VERSION = 1


@frozen
class PickledGame:
    """All that is needed to bring a match back to where it stood, on any engine."""

    ruleset: CompiledRuleset
    setup: Setup
    moves: Sequence[str]

    def match(self) -> Match:
        """The match after its moves. Raises `RecordError` if the rules refuse one."""
        match = Match(self.ruleset, self.setup)
        for number, move in enumerate(self.moves, 1):
            action = self.ruleset.moves.actions.get(move)
            if action is None or not match.legal >> action & 1:
                raise RecordError(f"move {number} of this pickled game, `{move}`, is not legal")
            match.act(action)
        return match


def write_pickle(ruleset: CompiledRuleset, setup: Setup, actions: Sequence[int]) -> dict[str, Any]:
    """Plain data, but for the ruleset, which pickles as its texts."""
    return {
        "version": VERSION,
        "rules": ruleset,
        "seed": setup.seed,
        "dealer": setup.dealer,
        "seating": setup.seating,
        "scores": setup.scores,
        "drew_for_places": bool(setup.opening),
        "deals": [{**deal.to_json(), "outline": deal.outline} for deal in setup.deals],
        "moves": [str(ruleset.moves.spellings[action]) for action in actions],
    }


def read_pickle(data: Mapping[str, Any]) -> PickledGame:
    """Reads what `write_pickle` gave. Raises `RecordError` for a later version."""
    if data["version"] != VERSION:
        raise RecordError(
            f"this game was pickled in format {data['version']}, and this version reads {VERSION}"
        )
    ruleset = data["rules"]
    deals = tuple(
        read_deal(deal, ruleset.table, number, outline=deal["outline"])
        for number, deal in enumerate(data["deals"], 1)
    )
    opening = set_up(ruleset, data["seed"]).opening if data["drew_for_places"] else ()
    setup = Setup(data["seed"], data["dealer"], data["seating"], data["scores"], deals, opening)
    return PickledGame(ruleset, setup, data["moves"])


def read_unversioned(ruleset: CompiledRuleset, setup: Setup, actions: Sequence[int]) -> PickledGame:
    """Reads a game of release 0.1.0, whose logs and action numbers are those of its own machine."""
    if setup.opening:
        setup = evolve(setup, opening=set_up(ruleset, setup.seed).opening)
    spellings = _unversioned_spellings(ruleset.model)
    return PickledGame(ruleset, setup, [spellings[action] for action in actions])


def _unversioned_spellings(model: RuleModel) -> dict[int, str]:
    """The move that release 0.1.0 meant by each number. This must not follow today's lowering.

    Moves took lanes of 64 numbers, in the order of the rules. If a move had card arguments, the
    last one was its place in a lane, and the other arguments chose the lane.
    """
    spellings: dict[int, str] = {}
    lanes: dict[tuple[object, ...], int] = {}
    for move in model.moves.values():
        types = [argument.type for argument in move.arguments]
        cards = [at for at, type in enumerate(types) if type.base == "card"]
        for count, values in enumerate(product(*(argument.values for argument in move.arguments))):
            if cards:
                key, place = (*values[: cards[-1]], *values[cards[-1] + 1 :]), values[cards[-1]]
            else:
                key, place = (count // 64,), count % 64
            lane = lanes.setdefault((move.name, *key), len(lanes))
            words = map(model.table.spell, values, types)
            spellings[64 * lane + place] = " ".join([move.name, *words])
    return spellings
