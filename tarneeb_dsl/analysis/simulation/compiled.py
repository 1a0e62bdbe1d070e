"""Plays and counts trials on a fast engine, in the kernel `trials.c`."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from tarneeb_dsl.analysis.simulation.counters import (
    LONGEST_MATCH,
    MOST_KEYS,
    Counters,
    Counts,
    counters_of,
)
from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.compiler.machine.expressions import Const, Function
from tarneeb_dsl.engines.kernels.kernel import Values
from tarneeb_dsl.engines.kernels.loading import load_kernel
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import mask_of

_KEYED_WIDTH = 4
_KEY_SLOTS = 512
"""A power of two, well above `MOST_KEYS`."""
_ALWAYS = Function("always", 0, Const(1))
_NO_KEY = Function("no key", 0, Const(-(1 << 63)))
_FAMILIES = {
    "TRIALS": "trials",
    "DEALS": "deals",
    "VOID_DEALS": "void",
    "FINISHED": "finished",
    "LENGTH": "length",
    "POINTS": "points",
    "POSITION_POINTS": "position points",
    "WINS": "wins",
    "POSITION_WINS": "position wins",
    "FINAL_SCORE": "final score",
    "LASTING": "lasting",
    "ROLES": "role",
    "MEASURES": "measure",
}


class CompiledKernel:
    """The compiled code that plays and counts trials.

    Making one raises `NoFastEngine` if it cannot run. `bots` are simple ones, by seat.
    """

    def __init__(self, ruleset: CompiledRuleset, bots: Sequence[str], engine: str) -> None:
        self._counter = counter = counters_of(ruleset)
        self._advised = mask_of(seat for seat, name in enumerate(bots) if name == "basic")
        functions = [
            function
            for probe in (*counter.roles, *counter.measures)
            for function in (probe.when or _ALWAYS, probe.value, probe.by or _NO_KEY)
        ]
        values = {"WITH_ADVICE": bool(self._advised), **_values_of(counter)}
        path = "analysis/simulation/trials.c"
        self._kernel = load_kernel(path, ruleset.machine, engine, values, functions)
        self.engine = self._kernel.engine

    def count(self, study: Study, trials: range) -> Counts | None:
        """None if the rules fail in one of the trials."""
        measures = len(self._counter.measures)
        fixed = array("q", [0]) * len(self._counter.names)
        keyed = array("q", [0]) * (_KEYED_WIDTH * (MOST_KEYS + 1) * measures)
        used = self._kernel.call(
            "count_trials",
            study.seed,
            trials.start,
            len(trials),
            study.max_deals if study.whole_matches else 0,
            self._advised,
            fixed,
            keyed,
            array("i", [0]) * ((_KEY_SLOTS + 1) * measures),
        )
        if used < 0:
            return None
        counts = Counts(fixed.tolist(), {})
        values = iter(keyed[: _KEYED_WIDTH * used])
        for measure, key, times, total in zip(*[values] * _KEYED_WIDTH, strict=True):
            counts.keyed[measure, key, 0], counts.keyed[measure, key, 1] = times, total
        return counts


def _values_of(counter: Counters) -> Values:
    firsts = {name[0]: number for name, number in reversed(counter.numbers.items())}
    actions = range(max(counter.of_action, default=0) + 1)
    instructions = range(max(counter.of_scoring, default=0) + 1)
    scoring = [counter.of_scoring.get(at, (0, 0)) for at in instructions]
    return {
        **{constant: firsts.get(family, 0) for constant, family in _FAMILIES.items()},
        "ROLE_COUNT": len(counter.roles),
        "MEASURE_COUNT": len(counter.measures),
        "MOST_KEYS": MOST_KEYS,
        "KEY_SLOTS": _KEY_SLOTS,
        "LONGEST_MATCH": LONGEST_MATCH,
        "COUNTER_OF_ACTION": [counter.of_action.get(action, 0) for action in actions],
        "FIRST_CASE": [case for case, _ in scoring],
        "FIRST_ADJUSTMENT": [adjustment for _, adjustment in scoring],
    }
