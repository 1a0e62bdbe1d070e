"""Plays and counts trials in C."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.analysis.simulation.counters import LONGEST_MATCH, MOST_KEYS, Counts, counters_of
from tarneeb_dsl.analysis.simulation.study import Study
from tarneeb_dsl.engines.c.library import build
from tarneeb_dsl.engines.c.program import Program
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import EVERY_CARD, mask_of

_DECLARATION = "int count_trials(uint64_t, Value, Value, Value, Mask, Value *, void *);"
_KEYED_WIDTH = 4


class NativeKernel:
    """The compiled code that plays and counts trials.

    Making one raises `NoCompiler` if there is none. `bots` are simple ones, by seat.
    """

    def __init__(self, ruleset: CompiledRuleset, bots: Sequence[str]) -> None:
        self._counter = counter = counters_of(ruleset)
        self._advised = mask_of(seat for seat, name in enumerate(bots) if name == "basic")
        program = Program(ruleset.machine)
        actions = range(max(counter.of_action, default=0) + 1)
        text = program.render(
            "analysis/simulation/templates/kernel.c.j2",
            counter=counter,
            of_action=[counter.of_action.get(action, 0) for action in actions],
            with_advice=bool(self._advised),
            most_keys=MOST_KEYS,
            longest_match=LONGEST_MATCH,
        )
        self._library = build(text, program.cdef + _DECLARATION)

    def count(self, study: Study, trials: range) -> Counts | None:
        """None if the rules fail in one of the trials."""
        ffi, size = self._library.ffi, len(self._counter.names)
        fixed = ffi.new("Value[]", size)
        keyed = ffi.new("Value[]", _KEYED_WIDTH * (MOST_KEYS + 1) * len(self._counter.measures))
        max_deals = study.max_deals if study.whole_matches else 0
        used = self._library.lib.count_trials(
            study.seed & EVERY_CARD,
            trials.start,
            len(trials),
            max_deals,
            self._advised,
            fixed,
            keyed,
        )
        if used < 0:
            return None
        counts = Counts(ffi.unpack(fixed, size), {})
        values = iter(ffi.unpack(keyed, _KEYED_WIDTH * used))
        for measure, key, times, total in zip(*[values] * _KEYED_WIDTH, strict=True):
            counts.keyed[measure, key, 0], counts.keyed[measure, key, 1] = times, total
        return counts
