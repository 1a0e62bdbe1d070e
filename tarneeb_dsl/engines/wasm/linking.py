"""Joins a precompiled kernel and the procedures of one machine into a module with no imports."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from tarneeb_dsl.engines.codegen import statements as s
from tarneeb_dsl.engines.codegen.program import HOOK_SEPARATOR, Program
from tarneeb_dsl.engines.wasm import encoding as w
from tarneeb_dsl.engines.wasm.expressions import address
from tarneeb_dsl.engines.wasm.functions import FunctionEncoder, parameter_types
from tarneeb_dsl.engines.wasm.memory import StaticMemory
from tarneeb_dsl.engines.wasm.module import Module, Signature
from tarneeb_dsl.model.recursion import with_deep_recursion

VARIABLE_SEPARATOR = "."
"""A kernel exports each constant and table as a variable such as `constant.SEATS`."""
THROUGH_MEMORY = "through_memory."
"""The prefix of the form of an exported function that has neither parameters nor a result.

It finds its arguments as 64-bit words from the first free address on, and leaves its result in the
first. Hosts call such a function fastest, and need not convert 64-bit integers.
"""

_TABLE_BITS = {"uint8_t": 8, "int32_t": 32, "Value": 64}


@frozen
class LinkedModule:
    """A module, and the address from which its memory is the caller's."""

    binary: bytes
    free: int


@with_deep_recursion
def link(kernel: bytes, program: Program, values: Mapping[str, Any]) -> LinkedModule:
    """`values` has the kernel's constants and tables."""
    return _Linker(Module(kernel), program).linked(values)


class _Linker:
    """Adds procedures to a module: those that it imports, and all that they call."""

    def __init__(self, module: Module, program: Program) -> None:
        self._module, self._program, self.lanes = module, program, program.lanes
        self.memory = StaticMemory(module.variables["__heap_base"])
        self._indices: dict[s.Procedure, int] = {}
        self._waiting: list[s.Procedure] = []

    def index_of(self, procedure: s.Procedure) -> int:
        if procedure not in self._indices:
            self._indices[procedure] = self._module.add_function(_signature(procedure))
            self._waiting.append(procedure)
        return self._indices[procedure]

    def hook(self, name: str) -> tuple[int, bytes]:
        index = self._module.functions[name]
        return index, self._module.signatures[index].parameters

    def linked(self, values: Mapping[str, Any]) -> LinkedModule:
        module = self._module
        hooks = [name.split(HOOK_SEPARATOR) for name in module.functions if HOOK_SEPARATOR in name]
        for index, name in enumerate(module.imports):
            kinds = [kind for runner, kind in hooks if runner == name]
            procedure = self._program.procedure(name, kinds)
            assert _signature(procedure) == module.signatures[index], name
            self._indices[procedure] = index
            self._waiting.append(procedure)
        for procedure in self._waiting:  # It grows as calls are met.
            module.bodies[self._indices[procedure]] = FunctionEncoder(procedure, self).body()
        for variable, at in module.variables.items():
            kind, _, name = variable.partition(VARIABLE_SEPARATOR)
            if name:
                value = values[name] if kind == "constant" else self._table(kind, values[name])
                self.memory.set_variable(at, value)
        free = self.memory.end
        module.functions = {k: v for k, v in module.functions.items() if HOOK_SEPARATOR not in k}
        for name, index in list(module.functions.items()):
            body = _through_memory(index, module.signatures[index], free)
            module.functions[THROUGH_MEMORY + name] = module.add_function(Signature(b"", b""), body)
        return LinkedModule(module.encode(free + w.PAGE, self.memory.segments()), free)

    def _table(self, kind: str, items: Sequence[Any]) -> int:
        if kind == "Text":
            return self.memory.numbers([self.memory.text(it) for it in items], 32)
        return self.memory.numbers(items, _TABLE_BITS[kind])


def _signature(procedure: s.Procedure) -> Signature:
    return Signature(parameter_types(procedure), bytes([w.I64]))


def _through_memory(index: int, signature: Signature, words: int) -> bytes:
    code = address(words) if signature.results else b""
    for at, kind in enumerate(signature.parameters):
        code += address(words) + w.LOADS[64] + w.unsigned(8 * at)
        code += w.TO_I32 if kind == w.I32 else b""
    code += w.CALL + w.unsigned(index)
    for kind in signature.results:
        code += (w.FROM_SIGNED_I32 if kind == w.I32 else b"") + w.STORE + w.unsigned(0)
    return w.sized(w.vector([]) + code + w.END)
