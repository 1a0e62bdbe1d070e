"""Works out the parts of an expression that read no state, and leaves its tests as written."""

from __future__ import annotations

from contextlib import suppress

from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import Layout
from tarneeb_dsl.engines.interpreter.expressions import ExpressionCompiler

_STATE = -1
"""Stands for the state, among the locals that an expression reads."""


class ConstantFolder:
    """A folder of constants that remembers the functions it has done."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._functions: dict[m.Function, m.Function] = {}
        self._read: dict[int, tuple[m.Expr, frozenset[int]]] = {}

    def folded(self, expr: m.Expr) -> m.Expr:
        """The expression with each loop or call that reads no state worked out."""
        expr = b.rebuild(expr, self.folded)
        if isinstance(expr, m.Call):
            function = expr.function
            if function not in self._functions:
                new = m.Function(function.name, function.parameters, self.folded(function.body))
                self._functions[function] = self._functions[new] = new
            expr = m.Call(self._functions[function], expr.operands)
        if isinstance(expr, m.Fold | m.Call) and not self._reads(expr):
            compiler = ExpressionCompiler(self._layout, 0)
            value = compiler.compile(expr)
            with suppress(Fault):
                return m.Const(int(value([0] * compiler.size)))
        return expr

    def _reads(self, expr: m.Expr) -> frozenset[int]:
        if id(expr) not in self._read:
            found = set[int]().union(*map(self._reads, m.children(expr)))
            if isinstance(expr, m.Let | m.Fold):
                found = found - {expr.local} | self._reads(m.children(expr)[0])
            elif isinstance(expr, m.Local):
                found.add(expr.number)
            elif isinstance(expr, m.Load | m.TopOfStock):
                found.add(_STATE)
            elif isinstance(expr, m.Call):
                found |= self._reads(expr.function.body) & {_STATE}
            self._read[id(expr)] = (expr, frozenset(found))
        return self._read[id(expr)][1]
