"""Encodes a procedure as the body of a WebAssembly function.

WebAssembly has no `goto`. So each label ends a block that opens at the top of the function, and
to go forward is to leave that block. All those blocks stand in one loop: to go back is to note
the label, and start the loop again, where a table of branches leaves the label's block.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.engines.codegen import statements as s
from tarneeb_dsl.engines.wasm import encoding as w
from tarneeb_dsl.engines.wasm.expressions import STATE, ExpressionEncoder, Locals, address, constant
from tarneeb_dsl.engines.wasm.memory import StaticMemory

_CONTEXT = w.LOCAL_GET + w.unsigned(1)
_FAULT_OFFSET, _BLAME_OFFSET = 0, 8


class Surroundings(Protocol):
    """The module that a function goes into."""

    memory: StaticMemory
    lanes: int

    def index_of(self, procedure: s.Procedure) -> int:
        """The number by which a procedure is called."""

    def hook(self, name: str) -> tuple[int, bytes]:
        """The number of one of the kernel's functions, and the types of its parameters."""


def parameter_types(procedure: s.Procedure) -> bytes:
    """Its addresses, and then its values."""
    addresses = 1 + procedure.has_context + procedure.has_output
    return bytes([w.I32] * addresses + [w.I64] * procedure.parameters)


class FunctionEncoder:
    """Encodes one procedure."""

    def __init__(self, procedure: s.Procedure, module: Surroundings) -> None:
        self._procedure, self._module = procedure, module
        addresses = parameter_types(procedure).count(w.I32)
        self._output = w.LOCAL_GET + w.unsigned(addresses - 1)
        self._locals = Locals(addresses, procedure.parameters)
        self._expressions = ExpressionEncoder(self._locals, module.memory)
        self._value, self._truth = self._expressions.value, self._expressions.truth
        self._code = bytearray()
        self._add: Callable[[bytes], None] = self._code.extend
        self._depth = 0
        self._labels_ahead: dict[str, int] = {}
        """The depth inside the block that each label ends."""
        self._loop_numbers: dict[str, int] = {}
        self._loop_number = self._locals.declare()
        self._open_actions = 0

    def body(self) -> bytes:
        """Its locals and instructions."""
        labels = [it for it in self._procedure.body if isinstance(it, s.Label)]
        if labels:
            self._open_labels(labels)
        self._statements(self._procedure.body)
        self._add((w.END if labels else b"") + w.UNREACHABLE + w.END)
        count = self._locals.most - len(parameter_types(self._procedure))
        return w.sized(w.vector([w.unsigned(count) + bytes([w.I64])]) + self._code)

    def _open_labels(self, labels: Sequence[s.Label]) -> None:
        self._add(w.LOOP + w.BLOCK * len(labels))
        self._depth = 1 + len(labels)
        self._labels_ahead = {it.name: self._depth - at for at, it in enumerate(labels)}
        loops = [it.name for it in labels if it.starts_loop]
        self._loop_numbers = {name: number for number, name in enumerate(loops, 1)}
        with self._inside(w.BLOCK):  # The number is 0 at first, which leaves only this block.
            exits = [w.unsigned(0), *(self._distance(self._labels_ahead[it]) for it in loops)]
            self._add(self._value(self._loop_number) + w.TO_I32)
            self._add(w.BR_TABLE + w.vector(exits[:-1]) + exits[-1])

    def _distance(self, depth: int) -> bytes:
        return w.unsigned(self._depth - depth)

    @contextmanager
    def _inside(self, opening: bytes) -> Iterator[None]:
        self._add(opening)
        self._depth += 1
        yield
        self._depth -= 1
        self._add(w.END)

    def _statements(self, body: s.Body) -> None:
        in_use = self._locals.in_use
        for statement in body:
            self._statement(statement)
        self._locals.in_use = in_use

    def _statement(self, statement: s.Statement) -> None:
        add, value, locals = self._add, self._value, self._locals
        match statement:
            case s.Declare(variable, initial):
                add(value(initial) + locals.set(locals.declare(variable)))
            case s.Assign(m.Local() as variable, new):
                add(value(new) + locals.set(variable))
            case s.Assign(m.Load() as slot, new):
                self._store(*self._expressions.slot(slot), new)
            case s.Group(body):
                self._statements(body)
            case s.When(condition, then, otherwise):
                with self._inside(self._truth(condition) + w.IF):
                    self._statements(then)
                    if otherwise:
                        add(w.ELSE)
                        self._statements(otherwise)
            case s.FailIf(condition, site, blame):
                with self._inside(self._truth(condition) + w.IF):
                    self._store(STATE, _FAULT_OFFSET, site)
                    self._store(STATE, _BLAME_OFFSET, blame)
                    add(value(s.FAULT) + w.RETURN)
            case s.ReturnIfFaulted():
                add(STATE + w.LOADS[64] + w.unsigned(_FAULT_OFFSET))
                self._return_fault_unless_zero()
            case s.While(condition, body):
                with self._inside(self._truth(condition) + w.IF), self._inside(w.LOOP):
                    self._statements(body)
                    add(self._truth(condition) + w.BR_IF + w.unsigned(0))
            case s.Output(index, new):
                self._store(self._output + self._expressions.scaled(index, 64) + w.I32_ADD, 0, new)
            case s.Switch(key, cases):
                self._statements(_search(key, cases))
            case s.Label(name):
                del self._labels_ahead[name]
                self._depth -= 1
                add(w.END)
            case s.Goto(label) if label in self._labels_ahead:
                add(w.BR + self._distance(self._labels_ahead[label]))
            case s.Goto(label):
                add(constant(self._loop_numbers[label]) + locals.set(self._loop_number))
                add(w.BR + self._distance(1))
            case s.Return(result):
                add(value(result) + w.RETURN)
            case s.Call(procedure, operands, result):
                self._call(procedure, operands, self._output)
                add(locals.set(locals.declare(result)) if result else w.DROP)
            case s.Hook():
                self._hook(statement)
            case s.Choose():
                self._choose(statement)

    def _store(self, base: bytes, offset: int, value: m.Expr) -> None:
        self._add(base + self._value(value) + w.STORE + w.unsigned(offset))

    def _return_fault_unless_zero(self) -> None:
        with self._inside(w.I64_IS_ZERO + w.I32_IS_ZERO + w.IF):
            self._add(self._value(s.FAULT) + w.RETURN)

    def _call(self, procedure: s.Procedure, operands: Sequence[m.Expr], output: bytes) -> None:
        self._add(STATE)
        if procedure.has_context:
            self._add(_CONTEXT)
        if procedure.has_output:
            self._add(output)
        self._add(b"".join(map(self._value, operands)))
        self._add(w.CALL + w.unsigned(self._module.index_of(procedure)))

    def _hook(self, hook: s.Hook) -> None:
        index, types = self._module.hook(hook.function)
        self._add(_CONTEXT + STATE)
        for argument, wanted in zip(hook.arguments, types[2:], strict=True):
            if isinstance(argument, s.Array):
                array = self._module.memory.scratch(len(argument.values))
                for at, value in enumerate(argument.values):
                    self._store(address(array), 8 * at, value)
                self._add(address(array))
            elif isinstance(argument, s.Address):
                base, offset = self._expressions.slot(argument.slot)
                self._add(base + address(offset) + w.I32_ADD)
            else:
                self._add(self._value(argument) + (w.TO_I32 if wanted == w.I32 else b""))
        self._add(w.CALL + w.unsigned(index))

    def _choose(self, choose: s.Choose) -> None:
        self._open_actions = self._open_actions or self._module.memory.scratch(self._module.lanes)
        actions, (index, _) = address(self._open_actions), self._module.hook(choose.function)
        self._call(choose.menu, [choose.stuck], actions)
        self._return_fault_unless_zero()
        self._add(_CONTEXT + STATE + actions + w.CALL + w.unsigned(index))
        self._add(w.FROM_SIGNED_I32 + self._locals.set(choose.action))


def _search(key: m.Expr, cases: dict[int, s.Body]) -> s.Body:
    """A switch as a binary search."""

    def among(keys: list[int]) -> s.Body:
        if len(keys) <= 2:
            return [s.When(s.op("equal", key, m.Const(it)), cases[it], []) for it in keys]
        half = len(keys) // 2
        is_lower = s.op("less", key, m.Const(keys[half]))
        return [s.When(is_lower, among(keys[:half]), among(keys[half:]))]

    return among(sorted(cases))
