"""States as kernels hold them, to and from the interpreter's lists."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import Any

from tarneeb_dsl.compiler.machine.program import Machine
from tarneeb_dsl.engines.codegen.statements import HEADER_WORDS, signed
from tarneeb_dsl.model.rules.rule_model import RuleModel


class StateCodec:
    """Packs and unpacks the states of one machine. Each takes `size` bytes of a buffer."""

    def __init__(self, model: RuleModel, machine: Machine) -> None:
        sets = {name for name, it in model.state.items() if it.is_place or it.type.many}
        kinds = (f"{it.size}{'Q' if it.name in sets else 'q'}" for it in machine.layout.regions)
        header, self._slots = f"<{8 * HEADER_WORDS}x", machine.layout.size
        self._typed = struct.Struct(header + "".join(kinds))
        self._signed = struct.Struct(f"{header}{self._slots}q")
        self.size = self._typed.size

    def pack(self, slots: Sequence[int]) -> bytearray:
        """A state with these slots and no fault."""
        try:
            return bytearray(self._typed.pack(*slots[: self._slots]))
        except struct.error:  # The interpreter has left a set in a slot of no declared type.
            return bytearray(self._signed.pack(*map(signed, slots[: self._slots])))

    def unpack(self, states: Any, index: int = 0) -> list[int]:
        """The slots of one of the states in a buffer."""
        return list(self._typed.unpack_from(states, index * self.size))

    def empty(self, count: int = 1) -> bytearray:
        """Room for a kernel to write states in."""
        return bytearray(count * self.size)
