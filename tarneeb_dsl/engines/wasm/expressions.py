"""Encodes plain expressions as WebAssembly, and keeps the locals of the function they are in."""

from __future__ import annotations

from collections.abc import Callable

from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.engines.codegen import statements as s
from tarneeb_dsl.engines.codegen.tables import stays_inside
from tarneeb_dsl.engines.wasm import encoding as w
from tarneeb_dsl.engines.wasm.memory import StaticMemory
from tarneeb_dsl.engines.wasm.operations import ARITHMETIC, COMPARISONS, COMPOSED

STATE = w.LOCAL_GET + w.unsigned(0)
"""Every function's first parameter is the address of the state."""


def constant(value: int) -> bytes:
    """Pushes a 64-bit integer."""
    return w.I64_CONST + w.signed(s.signed(value))


def address(value: int) -> bytes:
    """Pushes a 32-bit integer."""
    return w.I32_CONST + w.signed(value)


class Locals:
    """Gives each variable a local. Locals are taken and given back in the manner of a stack."""

    def __init__(self, addresses: int, parameters: int) -> None:
        self._indices = {number: addresses + number for number in range(parameters)}
        self.in_use = self.most = addresses + parameters

    def declare(self, variable: m.Local | None = None) -> m.Local:
        """Takes a local for a variable, or for a new one, whose number is then negative."""
        variable = variable or m.Local(-1 - self.in_use)
        self._indices[variable.number] = self.in_use
        self.in_use += 1
        self.most = max(self.most, self.in_use)
        return variable

    def get(self, variable: m.Local) -> bytes:
        return w.LOCAL_GET + w.unsigned(self._indices[variable.number])

    def set(self, variable: m.Local) -> bytes:
        return w.LOCAL_SET + w.unsigned(self._indices[variable.number])


class ExpressionEncoder:
    """Gives the instructions that push the value of a plain expression."""

    def __init__(self, locals: Locals, memory: StaticMemory) -> None:
        self._locals, self._memory = locals, memory

    def value(self, expr: m.Expr) -> bytes:
        """As a 64-bit integer."""
        if isinstance(expr, m.Local):
            return self._locals.get(expr)
        if isinstance(expr, m.Const):
            return constant(expr.value)
        if isinstance(expr, m.Load):
            base, offset = self.slot(expr)
            return base + w.LOADS[64] + w.unsigned(offset)
        if isinstance(expr, m.Pick):
            return self._pick(expr)
        assert isinstance(expr, m.Op), expr
        if expr.name in ARITHMETIC:
            return b"".join(map(self.value, expr.operands)) + ARITHMETIC[expr.name]
        if expr.name in COMPOSED:
            return self._composed(expr, self.value)
        if expr.name == "either":
            truth, one, other = expr.operands
            return self.value(one) + self.value(other) + self.truth(truth) + w.SELECT
        assert expr.name in ("is", "not", *COMPARISONS), expr.name
        return self.truth(expr) + w.FROM_UNSIGNED_I32

    def truth(self, expr: m.Expr) -> bytes:
        """As a 32-bit integer: 1 for any value but 0."""
        if isinstance(expr, m.Op):
            if expr.name in COMPARISONS:
                return b"".join(map(self.value, expr.operands)) + COMPARISONS[expr.name]
            if expr.name == "is":
                return self.truth(expr.operands[0])
            if expr.name == "not":
                return self.truth(expr.operands[0]) + w.I32_IS_ZERO
            if expr.name in COMPOSED:
                return self._composed(expr, self.truth)
        return self.value(expr) + constant(0) + COMPARISONS["unequal"]

    def slot(self, slot: m.Load) -> tuple[bytes, int]:
        """Pushes an address, and gives the offset of the slot from it."""
        base = STATE + self.scaled(slot.index, 64) + w.I32_ADD if slot.index else STATE
        return base, 8 * (s.HEADER_WORDS + slot.base)

    def scaled(self, index: m.Expr, bits: int) -> bytes:
        """Pushes the distance in bytes to an item of an array."""
        shift = (bits // 8).bit_length() - 1
        return self.value(index) + w.TO_I32 + address(shift) + w.I32_SHIFT_LEFT

    def _pick(self, pick: m.Pick) -> bytes:
        values = (*pick.values, pick.default)
        bits = s.narrowest_bits(values)
        offset = s.op("subtract", pick.index, m.Const(pick.low)) if pick.low else pick.index
        size = m.Const(len(pick.values))
        position = offset if stays_inside(pick) else s.op("table_position", offset, size)
        table = self._memory.numbers(values, bits)
        return self.scaled(position, bits) + w.LOADS[bits] + w.unsigned(table)

    def _composed(self, expr: m.Op, encode: Callable[[m.Expr], bytes]) -> bytes:
        in_use, code, operands = self._locals.in_use, b"", []
        for operand in expr.operands:
            if not isinstance(operand, m.Const | m.Local):
                code += self.value(operand)
                operand = self._locals.declare()
                code += self._locals.set(operand)
            operands.append(operand)
        code += encode(COMPOSED[expr.name](*operands))
        self._locals.in_use = in_use
        return code
