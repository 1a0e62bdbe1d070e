"""Works out the values that are fixed before play: those made of numbers and options."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine import builtins
from tarneeb_dsl.compiler.machine.expressions import Const, Op, walk
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.diagnostics import Mistake
from tarneeb_dsl.model.cards import mask_of
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.parts import Define
from tarneeb_dsl.model.table import Table


class _Varies(Exception):
    """The value is not known before play."""


class Constants:
    """Evaluates expressions that are fixed before play."""

    def __init__(self, table: Callable[[], Table], defines: Mapping[str, Define]) -> None:
        self._table, self._defines = table, defines
        self._calls: dict[tuple[str, tuple[int, ...]], int | None] = {}

    def value(self, expression: e.Expression, variables: Mapping[str, int] = {}) -> int | None:
        try:
            return self._value(expression, variables)
        except _Varies:
            return None

    def _value(self, expression: e.Expression, variables: Mapping[str, int]) -> int:
        def value(inner: e.Expression) -> int:
            return self._value(inner, variables)

        match expression:
            case e.Constant():
                return expression.value
            case e.Variable() if expression.name in variables:
                return variables[expression.name]
            case e.SetOf() if expression.type.base != "int":
                return mask_of(member for member in map(value, expression.items) if member >= 0)
            case e.Apply(name="if", operands=(condition, then, otherwise)):
                return value(then if value(condition) else otherwise)
            case e.Apply(name="in", operands=(member, e.Range() as within)):
                return value(member) in range(
                    value(within.low), value(within.high) + 1, within.step
                )
            case e.Apply(name="in", operands=(member, e.SetOf() as among)):
                return value(member) in map(value, among.items)
            case e.Apply() if expression.name != "otherwise":
                return self._apply(expression, [Const(value(o)) for o in expression.operands])
            case e.Lookup():
                key = value(expression.key)
                found = (
                    result for keys, result in expression.entries if any(key in k for k in keys)
                )
                if result := next(found, expression.default):
                    return value(result)
            case e.Call() if not self._defines[expression.name].cases:
                return self._call(expression.name, tuple(map(value, expression.operands)))
        raise _Varies

    def _apply(self, expression: e.Apply, operands: list[Const]) -> int:
        result = builtins.apply(expression.name, self._table(), Site("", expression.span), operands)
        if isinstance(result, Const):
            return result.value
        site = next(part.site for part in walk(result) if isinstance(part, Op) and part.site)
        raise Mistake(site.problem, site.span, site.hint)

    def _call(self, name: str, operands: tuple[int, ...]) -> int:
        if (name, operands) not in self._calls:
            define = self._defines[name]
            if len(self._calls) > limits.STEPS_PER_MOVE:
                raise Mistake("this takes too many steps to work out", define.name_span)
            names = (parameter for parameter, _ in define.parameters)
            variables = dict(zip(names, operands, strict=True))
            self._calls[name, operands] = self.value(define.value, variables)
        if (result := self._calls[name, operands]) is None:
            raise _Varies
        return result
