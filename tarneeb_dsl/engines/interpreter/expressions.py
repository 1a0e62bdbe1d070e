"""Turns each machine expression into a closure, once.

A closure takes the state, a list in which the locals follow the machine's own slots.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import ORDER, Layout
from tarneeb_dsl.compiler.machine.operations import PARTIAL, TOTAL
from tarneeb_dsl.engines.interpreter import shortcuts
from tarneeb_dsl.engines.interpreter.shortcuts import State, Value
from tarneeb_dsl.model.cards import NONE, members
from tarneeb_dsl.model.recursion import with_deep_recursion

__all__ = ["NOT_YET_KNOWN", "ExpressionCompiler", "State", "Value"]
NOT_YET_KNOWN = 1 << 70
"""No expression has this value."""
_members = lru_cache(maxsize=1 << 14)(members)
_SHALLOW = 80
"""An expression no deeper than this runs within Python's usual recursion limit, at no cost."""


class ExpressionCompiler:
    """Turns machine expressions into closures.

    `size` is the length that the state must have for everything compiled so far.
    """

    def __init__(self, layout: Layout, size: int) -> None:
        self._layout, self.size = layout, size
        self._slots: dict[tuple[m.Function | None, int], int] = {}
        self._functions: dict[m.Function, Value] = {}
        self._heights: dict[m.Function, int] = {}

    def local(self, number: int, frame: m.Function | None = None) -> int:
        """With no recursion, each local of each function can have one slot for good."""
        if (frame, number) not in self._slots:
            self._slots[frame, number] = self.size
            self.size += 1
        return self._slots[frame, number]

    def remember(self, function: m.Function) -> None:
        """Makes a function without parameters keep its value, in a slot of its own.

        That slot must hold `NOT_YET_KNOWN` at first, and the rest of the state must not change.
        """
        slot, body = self.local(-1, function), self._compile(function.body, function)

        def remembered(s: State) -> int:
            if s[slot] is NOT_YET_KNOWN:
                s[slot] = body(s)
            return s[slot]

        self._functions[function] = remembered

    def _slot(self, expr: m.Expr, frame: m.Function | None) -> int | None:
        if isinstance(expr, m.Local):
            return self.local(expr.number, frame)
        return expr.base if isinstance(expr, m.Load) and expr.index is None else None

    def address(self, load: m.Load) -> Value:
        base = load.base
        if load.index is None:
            return lambda s: base
        if (at := self._slot(load.index, None)) is not None:
            return lambda s: base + s[at]
        index = self.compile(load.index)
        return lambda s: base + index(s)

    def compile(self, expr: m.Expr, frame: m.Function | None = None) -> Value:
        """The closure of a whole expression, whose locals are those of the function `frame`."""
        value = self._compile(expr, frame)
        return with_deep_recursion(value) if self._height(expr) > _SHALLOW else value

    def _height(self, expr: m.Expr) -> int:
        """How deep its closures call one another."""
        inner = 0
        if isinstance(expr, m.Call):
            if expr.function not in self._heights:
                self._heights[expr.function] = self._height(expr.function.body)
            inner = self._heights[expr.function]
        for child in m.children(expr):
            inner = max(inner, self._height(child))
        return inner + 1

    def _compile(self, expr: m.Expr, frame: m.Function | None) -> Value:
        if (slot := self._slot(expr, frame)) is not None:
            return lambda s: s[slot]
        match expr:
            case m.Const(constant):
                return lambda s: constant
            case m.Load(base, index) if index:
                if (at := self._slot(index, frame)) is not None:
                    return lambda s: s[base + s[at]]
                offset = self._compile(index, frame)
                return lambda s: s[base + offset(s)]
            case m.Op():
                return self._partial(expr, frame) if expr.site else self._total(expr, frame)
            case m.If():
                return self._if(expr, frame)
            case m.Let():
                return self._let(expr, frame)
            case m.Pick(values, index, low, default):
                find, key = dict(enumerate(values, low)).get, self._compile(index, frame)
                if (keyed := self._slot(index, frame)) is not None:
                    return lambda s: find(s[keyed], default)
                return lambda s: find(key(s), default)
            case m.Fold():
                return self._fold(expr, frame)
            case m.Call():
                return self._call(expr, frame)
            case m.Fail(site):

                def fail(s: State) -> int:
                    raise Fault(site)

                return fail
        return self._top_of_stock()

    def _if(self, choice: m.If, frame: m.Function | None) -> Value:
        condition, then, otherwise = (self._compile(x, frame) for x in m.children(choice))
        if isinstance(choice.otherwise, m.Const):
            constant = choice.otherwise.value
            return lambda s: then(s) if condition(s) else constant
        if isinstance(choice.then, m.Const):
            constant = choice.then.value
            return lambda s: constant if condition(s) else otherwise(s)
        return lambda s: then(s) if condition(s) else otherwise(s)

    def _total(self, op: m.Op, frame: m.Function | None) -> Value:
        operate, first = TOTAL[op.name], self._compile(op.operands[0], frame)
        if len(op.operands) == 1:
            short = shortcuts.UNARY.get(op.name)
            return short(first) if short else lambda s: operate(first(s))
        if isinstance(op.operands[1], m.Const):
            constant = op.operands[1].value
            if op.name == "equal" and (slot := self._slot(op.operands[0], frame)) is not None:
                return lambda s: s[slot] == constant
            fixed = shortcuts.WITH_CONSTANT.get(op.name)
            return fixed(first, constant) if fixed else lambda s: operate(first(s), constant)
        second = self._compile(op.operands[1], frame)
        both = shortcuts.BINARY.get(op.name)
        return both(first, second) if both else lambda s: operate(first(s), second(s))

    def _partial(self, op: m.Op, frame: m.Function | None) -> Value:
        operate, site = PARTIAL[op.name], op.site
        first, *rest = (self._compile(operand, frame) for operand in op.operands)
        second = rest[0] if rest else None
        assert site

        def fail() -> int:
            raise Fault(site)

        if short := shortcuts.CHECKED.get(op.name):
            return short(fail, first, *rest)

        def checked(s: State) -> int:
            operand = first(s)
            result = operate(operand, second(s)) if second else operate(operand)
            if result is None:
                raise Fault(site, operand if site.suspects else 0)
            return result

        return checked

    def _let(self, let: m.Let, frame: m.Function | None) -> Value:
        slot = self.local(let.local, frame)
        value, body = self._compile(let.value, frame), self._compile(let.body, frame)

        def bound(s: State) -> int:
            s[slot] = value(s)
            return body(s)

        return bound

    def _call(self, call: m.Call, frame: m.Function | None) -> Value:
        function = call.function
        if function not in self._functions:
            self._functions[function] = self._compile(function.body, function)
        body = self._functions[function]
        slots = [self.local(number, function) for number in range(function.parameters)]
        operands = [self._compile(operand, frame) for operand in call.operands]

        def called(s: State) -> int:
            for slot, value in zip(slots, [operand(s) for operand in operands], strict=True):
                s[slot] = value
            return body(s)

        return called if operands else body

    def _top_of_stock(self) -> Value:
        stock = self._layout["stock"]

        def top(s: State) -> int:
            cards = s[stock]
            return next((card for card in s[ORDER : ORDER + 64] if cards >> card & 1), NONE)

        return top

    def _fold(self, fold: m.Fold, frame: m.Function | None) -> Value:
        slot, site = self.local(fold.local, frame), fold.site
        domain, body = self._compile(fold.domain, frame), self._compile(fold.body, frame)
        each: Callable[[int], Iterable[int]] = range if fold.counting else _members

        def exists(s: State) -> int:
            for member in each(domain(s)):
                s[slot] = member
                if body(s):
                    return 1
            return 0

        def total(s: State) -> int:
            result = 0
            for member in each(domain(s)):
                s[slot] = member
                result += body(s)
            if site and not -limits.INTEGER <= result <= limits.INTEGER:
                raise Fault(site)
            return result

        def extreme(s: State) -> int:
            values = []
            for member in each(domain(s)):
                s[slot] = member
                if (value := body(s)) != NONE:
                    values.append(value)
            return (max if fold.how == "max" else min)(values, default=NONE)

        def union(s: State) -> int:
            mask = 0
            for member in each(domain(s)):
                s[slot] = member
                mask |= body(s)
            return mask

        def select(s: State) -> int:
            mask = 0
            for member in each(domain(s)):
                s[slot] = member
                if body(s):
                    mask |= 1 << member
            return mask

        def best(s: State) -> int:
            mask, greatest = 0, NONE
            for member in each(domain(s)):
                s[slot] = member
                if (value := body(s)) > greatest:
                    mask, greatest = 1 << member, value
                elif value == greatest:
                    mask |= 1 << member
            return mask

        folds = {"any": exists, "sum": total, "union": union, "select": select, "best": best}
        return folds.get(fold.how, extreme)
