"""Writes machine expressions as statements.

An expression becomes the statements that must run first, which are its loops, branches and checks
for faults, and a plain expression for its value.

Cards fall at random, so a processor guesses branches badly. Both sides of a small choice are
therefore evaluated, and small sets are gone through without a loop. Such code runs under a
`guard`: a truth value that says whether the interpreter would have reached it. Where the guard
is false nothing faults, and nothing is read out of bounds.
"""

from __future__ import annotations

from collections.abc import Mapping

from attrs import evolve, field, frozen

from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import Const, Expr, Local, may_fail
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.compiler.machine.program import Machine
from tarneeb_dsl.compiler.optimise.facts import possible_members
from tarneeb_dsl.engines.codegen import statements as s
from tarneeb_dsl.engines.codegen.cards import top_of_stock
from tarneeb_dsl.engines.codegen.folds import ALWAYS, LEAST, Accumulator, both
from tarneeb_dsl.engines.codegen.function_writer import FunctionWriter
from tarneeb_dsl.engines.codegen.ranges import INTEGERS, Range, range_of
from tarneeb_dsl.engines.codegen.statements import op
from tarneeb_dsl.engines.codegen.tables import by_member
from tarneeb_dsl.model.cards import members

_LARGEST_PLAIN = 16
_MOST_UNBRANCHED = 16
_MOST_WORKED_OUT_EARLY = 60
_MOST_UNROLLED_MEMBERS = 8
_MOST_UNROLLED = 600
_LOOP = 10_000
_MAY_OVERFLOW = ("add", "subtract", "multiply")


@frozen
class Scope:
    """What is known at one point in the code of an expression.

    The value of each local, the members that those which are sets can have, and the guard.
    """

    values: Mapping[int, Expr] = field(factory=dict)
    members: Mapping[int, int] = field(factory=dict)
    guard: Expr = ALWAYS

    def having(self, local: int, value: Expr) -> Scope:
        return Scope({**self.values, local: value}, self.members, self.guard)


class Definitions:
    """What all the procedures of a machine share: the functions that they call, and their faults.

    Faults are numbered from 1, in the order of `sites`.
    """

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.sites: dict[Site, int] = {}
        self.top_of_stock = top_of_stock(machine)
        self._procedures: dict[m.Function, s.Procedure] = {}
        self.results: dict[m.Function, Range] = {}
        """The range of what each function that has been written gives, unless it faults."""

    def site(self, site: Site) -> Const:
        return Const(self.sites.setdefault(site, len(self.sites) + 1))

    def procedure(self, function: m.Function) -> s.Procedure:
        if function not in self._procedures:
            writer = ExpressionWriter(self, function.parameters)
            code = writer.code
            value = writer.value(function.body, Scope(dict(enumerate(code.parameters))))
            code.add(s.Return(value))
            self.results[function] = writer.range_of(value)
            self._procedures[function] = s.Procedure(function.name, function.parameters, code.body)
        return self._procedures[function]


class ExpressionWriter:
    """Writes machine expressions into one procedure, whose statements are `code`."""

    def __init__(self, definitions: Definitions, parameters: int = 0) -> None:
        self.code = FunctionWriter(parameters)
        self._definitions = definitions
        self._remembered: dict[m.Function, Local] = {}
        self._worked_out: dict[m.Function, Expr] = {}
        self._ranges: dict[Local, Range] = {}

    def remember(self, function: m.Function) -> None:
        """From here on, only the first call to this function without parameters is made.

        One that is cheap and harmless is worked out at once, which keeps calls out of loops.
        """
        if _cost(function.body) <= _MOST_WORKED_OUT_EARLY and _is_harmless(function.body):
            self._worked_out[function] = self.kept(function.body)
        else:
            self._remembered[function] = self.code.variable(LEAST)

    def fail(self, site: Site, condition: Expr, blame: Expr = b.ZERO) -> None:
        self.code.add(s.FailIf(condition, self._definitions.site(site), blame))

    def kept(self, expr: Expr, scope: Scope | None = None) -> Expr:
        plain = self.value(expr, scope)
        return plain if isinstance(plain, Const | Local) else self.unchanging(plain)

    def range_of(self, plain: Expr) -> Range:
        return range_of(plain, self._ranges)

    def unchanging(self, plain: Expr) -> Local:
        """A new variable that keeps this value."""
        variable = self.code.variable(plain)
        self._ranges[variable] = self.range_of(plain)
        return variable

    def value(self, expr: Expr, scope: Scope | None = None) -> Expr:
        """A plain expression for its value, which is small enough to print on a line."""
        plain = self._value(expr, scope or Scope())
        is_large = isinstance(plain, m.Op | m.Load | m.Pick) and len(m.walk(plain)) > _LARGEST_PLAIN
        return self.unchanging(plain) if is_large else plain

    def _value(self, expr: Expr, scope: Scope) -> Expr:
        match expr:
            case Const() | m.Load(index=None):
                return expr
            case Local(local):
                return scope.values[local]
            case m.Load(base, index) if index:
                return m.Load(base, self._index(index, scope))
            case m.Op(site=None):
                return op(expr.name, *(self.value(operand, scope) for operand in expr.operands))
            case m.Op():
                return self._partial(expr, scope)
            case m.If():
                return self._choice(expr, scope)
            case m.Let(local, value, body):
                known = {**scope.members, local: possible_members(value, scope.members)}
                inner = scope.having(local, self.kept(value, scope))
                return self.value(body, evolve(inner, members=known))
            case m.Pick(values, index, low, default):
                plain = m.Pick(values, self.value(index, scope), low, default)
                return by_member(plain, self._ranges)
            case m.Fold():
                return self._fold(expr, scope)
            case m.Call(function) if function in self._worked_out:
                return self._worked_out[function]
            case m.Call(function) if cell := self._remembered.get(function):
                with self.code.when(op("equal", cell, LEAST)):
                    self.code.assign(cell, self._call(function, []))
                result = self.code.variable(cell)
                self._ranges[result] = self._definitions.results[function]
                return result
            case m.Call(function, given):
                return self._call(function, [self.value(each, scope) for each in given])
            case m.Fail(site):
                self.fail(site, scope.guard)
                return b.ZERO
        return self.code.call(self._definitions.top_of_stock)

    def _index(self, index: Expr, scope: Scope) -> Expr:
        value = self.value(index, scope)
        return value if scope.guard == ALWAYS else op("either", scope.guard, value, b.ZERO)

    def _call(self, function: m.Function, operands: list[Expr]) -> Expr:
        result = self.code.call(self._definitions.procedure(function), *operands)
        self._ranges[result] = self._definitions.results[function]
        if may_fail(function.body):
            self.code.add(s.ReturnIfFaulted())
        return result

    def _partial(self, partial: m.Op, scope: Scope) -> Expr:
        assert partial.site
        operands = [self.kept(operand, scope) for operand in partial.operands]
        divisor = operands[-1].value if isinstance(operands[-1], Const) else 0
        if partial.name == "modulo" and divisor > 0 and divisor.bit_count() == 1:
            return op("common", operands[0], Const(divisor - 1))
        result = op(partial.name, *operands)
        if partial.name in _MAY_OVERFLOW and self.range_of(result).is_within(INTEGERS):
            return result
        blame = operands[0] if partial.site.suspects else b.ZERO
        self.fail(partial.site, both(scope.guard, op(f"bad_{partial.name}", *operands)), blame)
        return result

    def _guarded(self, scope: Scope, truth: Expr, expr: Expr) -> Scope:
        """The scope of something that the interpreter evaluates only if `truth` holds."""
        if truth == ALWAYS or not _needs_guard(expr):
            return scope
        return evolve(scope, guard=self.code.kept(both(scope.guard, truth)))

    def _choice(self, choice: m.If, scope: Scope) -> Expr:
        code = self.code
        truth = code.variable(op("is", self.value(choice.condition, scope)))
        sides = ((choice.then, truth), (choice.otherwise, op("not", truth)))
        if scope.guard != ALWAYS or sum(_cost(side) for side, _ in sides) <= _MOST_UNBRANCHED:
            values = [self.value(side, self._guarded(scope, test, side)) for side, test in sides]
            return op("either", truth, *values)
        result = code.variable(b.ZERO)
        with code.when(truth):
            code.assign(result, then := self.value(choice.then, scope))
        otherwise: Expr = b.ZERO
        if choice.otherwise != b.ZERO:
            with code.otherwise():
                code.assign(result, otherwise := self.value(choice.otherwise, scope))
        self._ranges[result] = self.range_of(then).joined(self.range_of(otherwise))
        return result

    def _fold(self, fold: m.Fold, scope: Scope) -> Expr:
        domain = self.kept(fold.domain, scope)
        found = Accumulator(self.code, fold.how)
        if (few := _unrolled(fold, scope.members)) is None:
            self._loop(fold, domain, found, scope)
        else:
            for member in few:
                self._one_member(fold, domain, Const(member), found, scope)
        if fold.site:
            self.fail(fold.site, both(scope.guard, op("beyond", found.result)))
        return found.result

    def _one_member(
        self, fold: m.Fold, domain: Expr, member: Const, found: Accumulator, scope: Scope
    ) -> None:
        body = b.substitute(fold.body, {fold.local: member})
        is_in = ALWAYS if isinstance(fold.domain, Const) else op("has", domain, member)
        reached = both(is_in, op("not", found.result)) if fold.how == "any" else is_in
        if scope.guard != ALWAYS or reached == ALWAYS or _cost(body) < _LOOP:
            found.take(member, self.value(body, self._guarded(scope, reached, body)), is_in)
        else:
            with self.code.when(reached):
                found.take(member, self.value(body, scope))

    def _loop(self, fold: m.Fold, domain: Expr, found: Accumulator, scope: Scope) -> None:
        code = self.code
        if scope.guard != ALWAYS:
            domain = code.variable(op("either", scope.guard, domain, b.ZERO))
        left = code.variable(b.ZERO if fold.counting else domain)
        more: Expr = op("less", left, domain) if fold.counting else op("is", left)
        with code.repeating(both(more, op("not", found.result)) if fold.how == "any" else more):
            each = self.unchanging(left if fold.counting else op("first", left))
            found.take(each, self.value(fold.body, scope.having(fold.local, each)))
            code.assign(left, op("plus", left, b.TRUE) if fold.counting else op("but_lowest", left))


def _needs_guard(expr: Expr) -> bool:
    return may_fail(expr) or any(isinstance(it, m.Load) and it.index for it in m.walk(expr))


def _is_harmless(expr: Expr) -> bool:
    """Whether it may be evaluated at any decision, even where the interpreter would not."""
    indices = {it.index for it in m.walk(expr) if isinstance(it, m.Load)}
    return not may_fail(expr) and indices <= {None, m.Load(PLAYER)}


def _unrolled(fold: m.Fold, known: Mapping[int, int] | None = None) -> list[int] | None:
    """The members that it can meet, if they are few enough to write out."""
    if not fold.counting:
        found = members(possible_members(fold.domain, known))
    elif isinstance(fold.domain, Const):
        found = list(range(fold.domain.value))
    else:
        return None
    is_small = (
        len(found) <= _MOST_UNROLLED_MEMBERS and len(found) * _size(fold.body) <= _MOST_UNROLLED
    )
    return found if is_small else None


def _size(expr: Expr) -> int:
    """How much code it can come to, should every loop in it be written out."""
    sizes = [_size(child) for child in m.children(expr)]
    if isinstance(expr, m.Fold):
        most = _MOST_UNROLLED_MEMBERS
        sizes[1] *= most if expr.counting else min(possible_members(expr.domain).bit_count(), most)
    return 1 + sum(sizes)


def _cost(expr: Expr) -> int:
    """Its operations without branches, or at least `_LOOP` if it cannot do without."""
    match expr:
        case Const() | m.Local():
            return 0
        case m.Call() | m.TopOfStock():
            return _LOOP
        case m.Fold():
            found, each = _unrolled(expr), _cost(expr.body) + 2
            return _LOOP if found is None else _cost(expr.domain) + len(found) * each
    return 1 + sum(map(_cost, m.children(expr)))
