"""Writes machine expressions as C.

An expression becomes the statements that must run first, which are its loops, branches and checks
for faults, and a C expression for its value that cannot fail.

Cards fall at random, so a processor guesses branches badly. Both sides of a small choice are
therefore evaluated, and small sets are gone through without a loop. Such code runs under a
`guard`: a C truth value that says whether the interpreter would have reached it. Where the guard
is false nothing faults, and nothing is read out of bounds.
"""

from __future__ import annotations

from collections.abc import Mapping

from attrs import evolve, field, frozen

from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import Const, Expr, may_fail
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.compiler.optimise.facts import possible_members
from tarneeb_dsl.engines.c.block import Block
from tarneeb_dsl.engines.c.symbols import Symbols, identifier, number
from tarneeb_dsl.model.cards import NONE, members

_ALWAYS = "1"
_LONGEST_TEXT = 160
_MOST_UNBRANCHED = 16
_MOST_UNROLLED_MEMBERS = 8
_MOST_UNROLLED = 600
_LOOP = 10_000


@frozen
class Scope:
    """What is known at one point in the C of an expression.

    The C for each local, the members that those which are sets can have, and the guard.
    """

    names: Mapping[int, str] = field(factory=dict)
    members: Mapping[int, int] = field(factory=dict)
    guard: str = _ALWAYS

    def having(self, local: int, name: str) -> Scope:
        return evolve(self, names={**self.names, local: name})


@frozen
class Definition:
    """One C function."""

    name: str
    parameters: int
    body: str


class Functions:
    """The C functions that expressions call, each after those that it calls itself."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.written: dict[m.Function, Definition] = {}

    def name(self, function: m.Function) -> str:
        if function not in self.written:
            writer = ExpressionWriter(self)
            scope = Scope({at: f"a{at}" for at in range(function.parameters)})
            writer.block.add(f"return {writer.value(function.body, scope)};")
            name = f"{identifier(function.name, 'define')}_f{len(self.written)}"
            self.written[function] = Definition(name, function.parameters, writer.block.text())
        return self.written[function].name


class ExpressionWriter:
    """Writes machine expressions as C."""

    def __init__(self, functions: Functions) -> None:
        self.block = Block()
        self._functions, self._symbols = functions, functions.symbols
        self._remembered: dict[m.Function, str] = {}

    def remember(self, function: m.Function) -> None:
        """From here on, only the first call to this function without parameters is made."""
        self._remembered[function] = self.block.variable("UNKNOWN")

    def fail(self, site: Site, condition: str, blame: str = "0", guard: str = _ALWAYS) -> None:
        test = condition if guard == _ALWAYS else f"{guard} & ({condition})"
        self.block.add(f"if (RARELY({test})) return fail(s, {self._symbols.site(site)}, {blame});")

    def kept(self, expr: Expr, scope: Scope | None = None) -> str:
        return self.block.kept(self.value(expr, scope))

    def value(self, expr: Expr, scope: Scope | None = None) -> str:
        text = self._value(expr, scope or Scope())
        return self.block.variable(text) if len(text) > _LONGEST_TEXT else text

    def _value(self, expr: Expr, scope: Scope) -> str:
        match expr:
            case Const(constant):
                return "NONE" if constant == NONE else number(constant)
            case m.Local(local):
                return scope.names[local]
            case m.Load(base, index):
                return self._symbols.slot(base, self._index(index, scope) if index else None)
            case m.Op(site=None):
                operands = [self.value(operand, scope) for operand in expr.operands]
                return f"op_{expr.name}({', '.join(operands)})"
            case m.Op():
                return self._partial(expr, scope)
            case m.If():
                return self._choice(expr, scope)
            case m.Let(local, value, body):
                known = {**scope.members, local: possible_members(value, scope.members)}
                inner = scope.having(local, self.kept(value, scope))
                return self.value(body, evolve(inner, members=known))
            case m.Pick(values, index, low, default):
                table, key = self._symbols.table((*values, default)), self.value(index, scope)
                return f"{table}[position({key}, {number(low)}, {len(values)})]"
            case m.Fold():
                return self._fold(expr, scope)
            case m.Call(function) if cell := self._remembered.get(function):
                with self.block.inside(f"if ({cell} == UNKNOWN)"):
                    self.block.add(f"{cell} = {self._call(function, [])};")
                return self.block.variable(cell)
            case m.Call(function, given):
                return self._call(function, [self.value(each, scope) for each in given])
            case m.Fail(site):
                self.fail(site, scope.guard)
                return "0"
        return "top_of_stock(s)"

    def _index(self, index: Expr, scope: Scope) -> str:
        text = self.value(index, scope)
        return text if scope.guard == _ALWAYS else f"either({scope.guard}, {text}, 0)"

    def _call(self, function: m.Function, operands: list[str]) -> str:
        call = f"{self._functions.name(function)}({', '.join(['s', *operands])})"
        result = self.block.variable(call)
        if may_fail(function.body):
            self.block.add("if (RARELY(s->fault)) return FAULT;")
        return result

    def _partial(self, op: m.Op, scope: Scope) -> str:
        assert op.site
        operands = [self.kept(operand, scope) for operand in op.operands]
        given = ", ".join(operands)
        blame = operands[0] if op.site.suspects else "0"
        self.fail(op.site, f"bad_{op.name}({given})", blame, scope.guard)
        return f"op_{op.name}({given})"

    def _guarded(self, scope: Scope, truth: str, expr: Expr) -> Scope:
        """The scope of something that the interpreter evaluates only if `truth` holds."""
        if truth == _ALWAYS or not _needs_guard(expr):
            return scope
        both = truth if scope.guard == _ALWAYS else f"{scope.guard} & {truth}"
        return evolve(scope, guard=self.block.kept(both))

    def _choice(self, choice: m.If, scope: Scope) -> str:
        truth = self.block.variable(f"op_is({self.value(choice.condition, scope)})")
        sides = ((choice.then, truth), (choice.otherwise, f"!{truth}"))
        if scope.guard != _ALWAYS or sum(_cost(side) for side, _ in sides) <= _MOST_UNBRANCHED:
            values = [self.value(side, self._guarded(scope, test, side)) for side, test in sides]
            return f"either({truth}, {', '.join(values)})"
        result = self.block.variable("0")
        for opening, (side, _) in zip((f"if ({truth})", "else"), sides, strict=True):
            if opening != "else" or side != b.ZERO:
                with self.block.inside(opening):
                    self.block.add(f"{result} = {self.value(side, scope)};")
        return self.block.variable(result)

    def _fold(self, fold: m.Fold, scope: Scope) -> str:
        block, domain = self.block, self.kept(fold.domain, scope)
        result = block.variable("NONE" if fold.how in ("max", "min") else "0")
        into = f"&{result}, &{block.variable('NONE')}" if fold.how == "best" else f"&{result}"

        def gather(member: str, is_in: str, body: Expr, inner: Scope) -> None:
            block.add(f"fold_{fold.how}({into}, {member}, {is_in}, {self.value(body, inner)});")

        unrolled = _unrolled(fold, scope.members)
        for member in unrolled or ():
            body = b.substitute(fold.body, {fold.local: Const(member)})
            is_in = _ALWAYS if isinstance(fold.domain, Const) else f"op_has({domain}, {member})"
            reached = f"({is_in} & !{result})" if fold.how == "any" else is_in
            if scope.guard != _ALWAYS or reached == _ALWAYS or _cost(body) < _LOOP:
                gather(str(member), is_in, body, self._guarded(scope, reached, body))
            else:
                with block.inside(f"if ({reached})"):
                    gather(str(member), _ALWAYS, body, scope)
        if unrolled is None:
            if scope.guard != _ALWAYS:
                domain = block.variable(f"either({scope.guard}, {domain}, 0)")
            left = block.variable("0" if fold.counting else domain)
            more = f"{left} < {domain}" if fold.counting else left
            step = f"{left}++" if fold.counting else f"{left} = but_lowest({left})"
            until = f" && !{result}" if fold.how == "any" else ""
            with block.inside(f"for (; {more}{until}; {step})"):
                each = block.variable(left if fold.counting else f"lowest({left})")
                gather(each, _ALWAYS, fold.body, scope.having(fold.local, each))
        if fold.site:
            self.fail(fold.site, f"beyond({result})", guard=scope.guard)
        return block.variable(result)


def _needs_guard(expr: Expr) -> bool:
    return may_fail(expr) or any(isinstance(it, m.Load) and it.index for it in m.walk(expr))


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
    """How much C it can come to, should every loop in it be written out."""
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
