"""An interpreter that hands out the state as it stands before chosen instructions."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from tarneeb_dsl.analysis.explore.runs import Run, State
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.analysis.explore.step_costs import Weights, expressions_in
from tarneeb_dsl.compiler.machine.program import Machine
from tarneeb_dsl.engines.interpreter.engine import Interpreter
from tarneeb_dsl.engines.interpreter.instructions import Log, Step
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import members

_MOST_KEPT = 2_000
_MOVES_SAMPLED, _STEPS_SAMPLED = 300, 2_000_000
_STEPS_OF_BOOKKEEPING = 80
STEPS_IN_A_PLAIN_MOVE = 210
"""Budgets count moves of about this many steps, as in a plain game."""


class TracingInterpreter(Interpreter):
    """An interpreter that copies the state before chosen instructions.

    `taken` holds, for each traced instruction, the first states that came to it.
    """

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self._untraced = self._code.copy()
        self.taken: dict[int, list[State]] = {}

    def trace(self, places: Iterable[int]) -> None:
        """Forgets what was taken, and from now on takes the state at these instructions only."""
        self._code[:] = self._untraced
        self.taken = {at: [] for at in places}
        for at, taken in self.taken.items():
            self._code[at] = _traced(self._untraced[at], taken)


def _traced(step: Step, taken: list[State]) -> Step:
    def take(s: State, log: Log) -> int:
        if len(taken) < _MOST_KEPT:
            taken.append(s.copy())
        return step(s, log)

    return take


def are_in_step(one: Machine, other: Machine) -> bool:
    """Whether a state and the number of an instruction mean the same on both."""
    kinds = [[type(instruction) for instruction in it.code] for it in (one, other)]
    return kinds[0] == kinds[1] and one.layout.regions == other.layout.regions


class _CountingInterpreter(Interpreter):
    """An interpreter that adds up the steps which its instructions are thought to take."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.steps, weights = 0.0, Weights()
        for at, instruction in enumerate(machine.code):
            cost = 2 + sum(map(weights.of, expressions_in(instruction)))
            self._code[at] = self._counted(self._code[at], cost)

    def _counted(self, step: Step, cost: float) -> Step:
        def count(s: State, log: Log) -> int:
            self.steps += cost
            return step(s, log)

        return count


@lru_cache(maxsize=4)
def steps_in_a_move(ruleset: CompiledRuleset) -> float:
    """The mean over a few hundred random moves, with what it takes to keep track of one."""
    engine, chance = _CountingInterpreter(ruleset.machine), Random(0)

    def choose(run: Run) -> int | None:
        is_enough = len(run.actions) >= _MOVES_SAMPLED or engine.steps > _STEPS_SAMPLED
        return None if is_enough else chance.choice(members(run.legal))

    run = Run(ruleset, Script(0, (0,) * ruleset.table.teams), engine=engine).play(choose, deals=8)
    return _STEPS_OF_BOOKKEEPING + engine.steps / max(1, len(run.actions))


def move_cost(ruleset: CompiledRuleset) -> float:
    """What one move costs, in plain moves."""
    ratio = max(1.0, steps_in_a_move(ruleset) / STEPS_IN_A_PLAIN_MOVE)
    # The count overstates large rules, whose loops stop early. But no rules stop that early.
    return float(max(ratio**0.5, ratio / 5))
