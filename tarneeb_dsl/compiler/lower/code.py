"""A list of instructions in the making, with jumps to places that are not yet known."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.expressions import Expr, Load


class Code:
    """A list of instructions being written, whose jumps are filled in later."""

    def __init__(self) -> None:
        self.instructions: list[i.Instruction] = []

    @property
    def here(self) -> int:
        return len(self.instructions)

    def add(self, instruction: i.Instruction) -> None:
        self.instructions.append(instruction)

    def set(self, slot: int, value: Expr) -> None:
        self.add(i.Assign(Load(slot), value))

    def jump(self, unless: Expr | None = None) -> int:
        """Adds a jump for `land` to complete."""
        self.add(i.Jump(-1, unless))
        return self.here - 1

    def land(self, *jumps: int) -> None:
        for at in jumps:
            jump = self.instructions[at]
            assert isinstance(jump, i.Jump)
            self.instructions[at] = evolve(jump, target=self.here)

    @contextmanager
    def only_if(self, condition: Expr) -> Iterator[None]:
        skips = [] if condition == b.TRUE else [self.jump(unless=condition)]
        yield
        self.land(*skips)
