"""The search bot's side of its kernel, `search.c`."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from tarneeb_dsl.compiler.lower.match import lower_expression
from tarneeb_dsl.compiler.machine.expressions import Function
from tarneeb_dsl.compiler.machine.program import LANE
from tarneeb_dsl.engines.codegen.menus import lane_count
from tarneeb_dsl.engines.kernels.kernel import Kernel
from tarneeb_dsl.engines.kernels.loading import load_kernel
from tarneeb_dsl.engines.kernels.states import StateCodec
from tarneeb_dsl.games.fast_ruleset import kernel_engine
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.sampling.sampler import Sample
from tarneeb_dsl.games.score_direction import weights
from tarneeb_dsl.games.snapshot import Snapshot
from tarneeb_dsl.model.chance import Chance
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import TEAM

_PLAIN, _NAMES_A_SECRET_CARD, _OPEN_CALL, _OPEN_CARD = range(4)


@lru_cache(maxsize=64)
def kernel(ruleset: CompiledRuleset) -> Kernel:
    """Raises `NoFastEngine`."""
    machine = ruleset.machine
    advised = {name for advice in ruleset.model.advice for name in advice.moves}
    is_unadvised = [0] * lane_count(machine)
    for action, meaning in machine.actions.items():
        is_unadvised[action // LANE] = int(machine.moves[meaning.move].name not in advised)
    future_value = ruleset.model.future_value
    functions = [_lowered_future_value(ruleset, future_value)] if future_value else []
    values: dict[str, int | list[int]] = {
        "IS_UNADVISED": is_unadvised,
        "HAS_UNADVISED_MOVES": max(is_unadvised),
        "HAS_FUTURE_VALUE": len(functions),
    }
    return load_kernel("games/bots/search.c", machine, kernel_engine(ruleset), values, functions)


def _lowered_future_value(ruleset: CompiledRuleset, define: p.Define) -> Function:
    team = e.Variable(TEAM, define.name_span, "team")
    call = e.Call(define.type, define.name_span, define.name, (team,))
    return lower_expression(ruleset.model, ruleset.machine, call, ["team"], str(define))


@lru_cache(maxsize=64)
def _codec(ruleset: CompiledRuleset) -> StateCodec:
    return StateCodec(ruleset.model, ruleset.machine)


@lru_cache(maxsize=256)
def _visibility(ruleset: CompiledRuleset, seat: int) -> bytes:
    seen = ruleset.visibility(seat).slots
    return bytes(slot in seen for slot in range(ruleset.machine.layout.size))


def worths(view: Snapshot, actions: Sequence[int]) -> Sequence[int]:
    """What the advice makes of each action. The interpreter is asked only to explain a fault."""
    ruleset, found = view.ruleset, array("q", [0]) * len(actions)
    given = (bytes(_codec(ruleset).pack(view.state)), array("i", actions).tobytes(), len(actions))
    if kernel(ruleset).call("worths", *given, found):
        return ruleset.interpreter.worths(ruleset.interpreter.padded(view.state), actions)
    return found


class Outcomes(NamedTuple):
    """World by world, for each action: the deal's points, those to expect of later deals, and 1
    or -1 for a match won or lost."""

    points: list[float]
    later: list[float]
    wins: list[int]


class Worlds:
    """Some states of the game that agree with a view."""

    def __init__(self, ruleset: CompiledRuleset, states: bytes, count: int) -> None:
        self._ruleset, self._states, self._count = ruleset, states, count

    def play_out(self, actions: Sequence[int], chance: Chance) -> Outcomes:
        """Makes each action in each world, and follows the advice to the end of the deal."""
        size = self._count * len(actions)
        points, later = array("d", [0]) * size, array("d", [0]) * size
        wins = array("i", [0]) * size
        choices = (array("i", actions).tobytes(), len(actions))
        by_seat = array("d", chain.from_iterable(weights(self._ruleset))).tobytes()
        given = (self._states, self._count, *choices, by_seat, chance.word())
        written = len(actions) * kernel(self._ruleset).call("play_out", *given, points, later, wins)
        return Outcomes(list(points[:written]), list(later[:written]), list(wins[:written]))

    def are_equivalent(self, one: int, other: int, chance: Chance) -> bool:
        """Whether exchanging two actions changed nothing in a random playout of each world."""
        given = (self._states, self._count, one, other, chance.word())
        return self._count > 0 and bool(kernel(self._ruleset).call("are_equivalent", *given))


class Walk:
    """A random walk through the deals that agree with a view, starting from one sample.

    One that `is_long` can afford to read more into the moves of other seats.
    """

    def __init__(self, view: Snapshot, sample: Sample, is_long: bool = False) -> None:
        self._ruleset = ruleset = view.ruleset
        fits = [0] * 64
        for card, cards in zip(sample.order, sample.fits, strict=True):
            fits[card] = cards
        for cards_named in sample.secrets.values():
            for card in cards_named[:-1]:
                fits[card] = 1 << card
        loose = [card for card, cards in enumerate(fits) if cards & cards - 1]
        self._sample = (
            bytes(_codec(ruleset).pack(view.beginning.state)),
            bytes(sample.order),
            bytes(loose),
            len(loose),
            array("Q", fits).tobytes(),
            array("i", sample.actions).tobytes(),
            _kinds_of_actions(sample),
            len(sample.actions),
            view.seat,
            _visibility(ruleset, view.seat),
            int(is_long),
        )
        """The first arguments of `sample_worlds`."""
        self._names, self._stride = bytearray(range(64)), array("i", [4 * len(loose)])

    def worlds(self, count: int, chance: Chance) -> Worlds:
        """The next so many."""
        states = _codec(self._ruleset).empty(count)
        walk = (self._names, self._stride, chance.word(), states, count)
        found = kernel(self._ruleset).call("sample_worlds", *self._sample, *walk)
        return Worlds(self._ruleset, bytes(states), found)


def _kinds_of_actions(sample: Sample) -> bytes:
    kinds = [_PLAIN] * len(sample.actions)
    for at in sample.calls:
        kinds[at] = _OPEN_CALL
    for at in sample.open_cards:
        kinds[at] = _OPEN_CARD
    for at, cards_named in sample.secrets.items():
        if cards_named and cards_named[-1] == sample.actions[at] % LANE:
            kinds[at] = _NAMES_A_SECRET_CARD
    return bytes(kinds)
