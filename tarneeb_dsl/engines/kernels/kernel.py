"""A kernel that is ready to be called, whichever engine runs it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.engines.codegen.program import Program
from tarneeb_dsl.engines.codegen.statements import HEADER_WORDS
from tarneeb_dsl.engines.errors import NoFastEngine
from tarneeb_dsl.model.cards import EVERY_CARD, members

__all__ = ["Kernel", "NoFastEngine", "Values", "with_shape"]

Values = Mapping[str, int | Sequence[int] | Sequence[str]]
"""What a kernel declares with CONSTANTS and TABLE, by name."""

_REGIONS = {
    "SCORE": "score",
    "DEALER": "dealer",
    "DEAL_NUMBER": "deal_number",
    "DEAL_IS_VOID": "deal is void",
    "WINNING_SEATS": "winning seats",
    "SEAT_ORDER": "seat order",
    "HAND": "hand",
    "HAND_SIZE": "hand_size",
    "STOCK": "stock",
    "LAST_DEALT": "last_dealt",
    "DEALT_COUNT": "dealt count",
}


def with_shape(program: Program, values: Values) -> Values:
    """A kernel's own values, and those that kernel.h declares."""
    machine = program.machine
    return {
        "SEATS": machine.table.seats,
        "TEAMS": machine.table.teams,
        "DECK": members(machine.table.deck),
        "DECK_SIZE": machine.table.deck.bit_count(),
        "LANES": program.lanes,
        "SLOTS": machine.layout.size,
        "OPENING": -1 if machine.opening is None else machine.opening,
        **{constant: machine.layout[name] for constant, name in _REGIONS.items()},
        **values,
    }


class Kernel(ABC):
    """A kernel joined to one machine. Threads may share it, and a call releases Python's lock."""

    engine: ClassVar[str]

    def __init__(self, program: Program) -> None:
        self._program, self.lanes = program, program.lanes

    @abstractmethod
    def call(self, function: str, *arguments: Any) -> int:
        """Calls a function that the kernel exports, and gives its result as a signed number.

        An argument is an integer, of which 64 bits count, or for a pointer a contiguous buffer.
        The kernel may write to any buffer that is not read-only.
        """

    def bound(self, function: str, *buffers: Any) -> Callable[..., int]:
        """A quicker way to call one function often, with the same buffers as its first arguments.

        The other arguments are passed as they are, so an integer must fit its parameter.
        """
        return partial(self.call, function, *buffers)

    def as_argument(self, buffer: Any) -> Any:
        """What a function from `bound` takes for a buffer."""
        return buffer

    def fault(self, number: int, blame: int = 0) -> Fault:
        """The fault of a state with this `fault` and `blame`."""
        return self._program.fault(number, blame & EVERY_CARD)

    def fault_in(self, states: Any, index: int = 0) -> Fault | None:
        """The fault of one of the states in a buffer, if it has met one."""
        first = index * (HEADER_WORDS + self._program.machine.layout.size)
        number, blame = memoryview(states).cast("B").cast("q")[first : first + HEADER_WORDS]
        return self.fault(number, blame) if number else None
