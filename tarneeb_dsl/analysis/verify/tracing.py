"""An interpreter that hands out the state as it stands before chosen instructions."""

from __future__ import annotations

from collections.abc import Iterable

from tarneeb_dsl.analysis.verify.runs import State
from tarneeb_dsl.compiler.machine.program import Machine
from tarneeb_dsl.engines.interpreter.engine import Interpreter
from tarneeb_dsl.engines.interpreter.instructions import Log, Step

_MOST_KEPT = 2_000


class TracingInterpreter(Interpreter):
    """An interpreter that copies the state before chosen instructions.

    `taken` holds, for each traced instruction, the states that came to it.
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
