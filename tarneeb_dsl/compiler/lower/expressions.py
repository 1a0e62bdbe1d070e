"""Turns typed expressions into machine expressions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.lower.collections import CollectionLowerer
from tarneeb_dsl.compiler.lower.costs import Costs
from tarneeb_dsl.compiler.lower.env import Env
from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import builtins
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import Const, Expr
from tarneeb_dsl.compiler.machine.layout import Region
from tarneeb_dsl.diagnostics import Label, Mistake, Span
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel

_LARGEST_INLINED = 60


class ExpressionLowerer(CollectionLowerer):
    """Turns typed expressions into the machine's.

    Small defines are written out where they are used, and large ones become functions.
    """

    def __init__(
        self, model: RuleModel, regions: Mapping[str, Region], improve: Callable[[Expr], Expr]
    ) -> None:
        self._model, self._regions, self._improve = model, regions, improve
        self._costs = Costs(model)
        self._functions: dict[tuple[str, str | None], m.Function] = {}
        self._size = 0

    def spend(self, size: int, span: Span) -> None:
        self._size += size
        if self._size > limits.PROGRAM_SIZE:
            raise Mistake(
                f"written out in full, these rules are over {limits.PROGRAM_SIZE:,} pieces long",
                span,
                "Run a phase from one place, inside `repeat`, and give moves fewer arguments.",
            )

    def whole(self, make: Callable[[], Expr], parameters: int = 0) -> Expr:
        """Makes an expression with locals of its own, of which the first few are given."""
        outer, self._locals = self._locals, parameters
        try:
            return self._improve(make())
        finally:
            self._locals = outer

    def top(self, expression: e.Expression, env: Env, parameters: int = 0) -> Expr:
        return self.whole(lambda: self.bounded(expression, env), parameters)

    def bounded(self, expression: e.Expression, env: Env) -> Expr:
        self._costs.require_bounded(expression)
        return self._lower(expression, env)

    def address(self, value: e.StateValue, env: Env) -> m.Load:
        index = self._lower(value.index, env) if value.index else None
        return b.load(self._regions[value.name].base, index)

    def _lower(self, expression: e.Expression, env: Env) -> Expr:
        self.spend(1, expression.span)
        match expression:
            case e.Constant():
                return Const(expression.value)
            case e.Variable():
                # Another move's argument is read only in a branch that this move never takes.
                name = expression.name
                return env.variables.get(name) or env.of_move.get(name, b.ZERO)
            case e.MoveIs():
                return Const(int(env.move in expression.moves))
            case e.StateValue():
                return self._state(expression, env)
            case e.Apply():
                return self._apply(expression, env)
            case e.Call():
                return self._call(expression, env)
            case e.SetOf():
                return b.union(b.op("single", self._lower(item, env)) for item in expression.items)
            case e.Lookup():
                return self._bind(
                    [self._lower(expression.key, env)],
                    lambda key: self._lookup(expression, key, env),
                )
        assert isinstance(expression, e.Gather)
        return self._gather(expression, env)

    def _state(self, value: e.StateValue, env: Env) -> Expr:
        if value.name == "top of stock":
            return m.TopOfStock()
        region = self._regions[value.name]
        if value.index is None and self._model.state[value.name].index:
            return b.union(m.Load(slot) for slot in region.slots)
        address = self.address(value, env)
        return b.op("lowest", address) if region.holds_one else address

    def _apply(self, use: e.Apply, env: Env) -> Expr:
        first = self._lower(use.operands[0], env)
        if use.name == "in" and use.operands[1].type.base == "int":
            return self._bind([first], lambda number: self._among(number, use.operands[1], env))
        rest = [self._lower(operand, env) for operand in use.operands[1:]]
        if use.name == "otherwise":
            return self._bind(
                [first], lambda it: b.choose(b.op("equal", it, Const(NONE)), rest[0], it)
            )
        return builtins.apply(use.name, self._model.table, env.site(use.span), [first, *rest])

    def _call(self, call: e.Call, env: Env) -> Expr:
        define = self._model.defines[call.name]
        names = [name for name, _ in define.parameters]
        operands = [self._lower(operand, env) for operand in call.operands]
        move, of_move = (env.move, env.of_move) if define.moves else (None, {})

        def body(*values: Expr) -> Expr:
            given = dict(zip(names, values, strict=False))
            own = dict(zip(of_move, values[len(names) :], strict=True))
            inner = Env(str(define), given, move, own)
            if not define.cases:
                return self._lower(define.value, inner)
            results = [define.value, *(case.value for case in define.cases)]
            return self._bind(
                [self.which_case(define, define.cases, inner)],
                lambda case: b.switch(case, [self._lower(result, inner) for result in results], -1),
            )

        operands += of_move.values()
        if self._costs.size_of(define.name) <= _LARGEST_INLINED:
            return self._bind(operands, body)
        if (define.name, move) not in self._functions:
            count = len(operands)
            whole = self.whole(lambda: body(*map(m.Local, range(count))), count)
            self._functions[define.name, move] = m.Function(define.name, count, whole)
        return m.Call(self._functions[define.name, move], tuple(operands))

    def applies(self, part: p.Conditional, others: Sequence[p.Conditional], env: Env) -> Expr:
        """Whether its `when` holds, and that of no other part which overrides it."""

        def holds(each: p.Conditional) -> Expr:
            return self.bounded(each.when, env.inside(each)) if each.when else b.TRUE

        overriding = (holds(other) for other in others if part.name in other.overrides)
        return b.both(b.deny(b.joined(b.either, overriding, b.FALSE)), holds(part))

    def which_case(self, owner: p.Part, cases: Sequence[p.Case], env: Env) -> Expr:
        """The number of the one case that applies, or -1."""
        applying = (
            b.choose(self.applies(case, cases, env), Const(1 << number), b.ZERO)
            for number, case in enumerate(cases)
        )
        site = env.site(owner.name_span).saying(
            "more than one case applies",
            "Narrow their conditions, or say which `overrides` the other.",
            *(Label(case.name_span, f"{case} applies") for case in cases),
        )
        if len(cases) == 1:
            return b.choose(self.applies(cases[0], cases, env), b.ZERO, Const(-1))
        return b.op("one_case", b.union(applying), site=site.of_kind("many_cases"))
