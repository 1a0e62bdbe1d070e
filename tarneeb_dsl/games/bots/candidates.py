"""The moves that a search chooses among, with what the advice says of each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

from attrs import frozen

from tarneeb_dsl.compiler.lower.match import lower_blunder_test
from tarneeb_dsl.games.bots import playouts
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.snapshot import Snapshot
from tarneeb_dsl.model.chance import Chance


@frozen
class Candidate:
    """A legal action. `rank` is how many of the others the advice prefers to it.

    A call is a move that names no card.
    """

    action: int
    rank: int
    is_blunder: bool = False
    is_call: bool = False


@lru_cache(maxsize=1024)
def _blunder_test(ruleset: CompiledRuleset, move: int) -> Callable[..., int]:
    machine = ruleset.machine
    return ruleset.interpreter.function(
        lower_blunder_test(ruleset.model, machine, machine.moves[move])
    )


def _is_call(ruleset: CompiledRuleset, action: int) -> bool:
    move = ruleset.machine.moves[ruleset.machine.actions[action].move]
    return all(argument.type.base != "card" for argument in move.arguments)


def candidates(
    view: Snapshot,
    actions: Sequence[int],
    are_equivalent: Callable[[int, int], bool],
    chance: Chance,
) -> list[Candidate]:
    """One of each run of equivalent cards, the best advised first, and equals in a random order."""
    ruleset = view.ruleset
    state = ruleset.interpreter.padded(view.state)
    worths = dict(zip(actions, playouts.worths(view, actions), strict=True))
    ordered = sorted(actions)
    runs = [ordered[:1]]
    for lower, higher in pairwise(ordered):
        is_same_suit = lower // 16 == higher // 16 and not _is_call(ruleset, lower)
        if is_same_suit and are_equivalent(lower, higher):
            runs[-1].append(higher)
        else:
            runs.append([higher])
    kept = chance.shuffled([max(run, key=worths.__getitem__) for run in runs])
    found = []
    for action in sorted(kept, key=lambda action: -worths[action]):
        meaning = ruleset.machine.actions[action]
        rank = sum(worths[other] > worths[action] for other in kept)
        is_blunder = bool(_blunder_test(ruleset, meaning.move)(state, *meaning.arguments))
        found.append(Candidate(action, rank, is_blunder, _is_call(ruleset, action)))
    return found
