"""Weighs many actions of one move at once, working out only once what they have in common."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tarneeb_dsl.compiler.machine.program import Machine
from tarneeb_dsl.compiler.optimise.invariants import set_apart
from tarneeb_dsl.engines.interpreter.expressions import NOT_YET_KNOWN, ExpressionCompiler, State
from tarneeb_dsl.model.recursion import with_deep_recursion


class CompiledAdvice:
    """The advice on one move."""

    @with_deep_recursion
    def __init__(self, machine: Machine, move: int) -> None:
        self._size, count = machine.layout.size, len(machine.moves[move].arguments)
        compiler = ExpressionCompiler(machine.layout, self._size)
        self._arguments = slice(self._size, self._size + count)
        for number in range(count):
            compiler.local(number)
        worth, invariants = set_apart(machine.advice[move], count)
        for function in invariants:
            compiler.remember(function)
        self._worth = compiler.compile(worth)
        self._scratch = [NOT_YET_KNOWN] * (compiler.size - self._size)

    def worths(self, state: State, choices: Iterable[Sequence[int]]) -> list[int]:
        """The worth of the move with each list of arguments. It leaves the state alone."""
        own, found = state[: self._size] + self._scratch, []
        for arguments in choices:
            own[self._arguments] = arguments
            found.append(self._worth(own))
        return found
