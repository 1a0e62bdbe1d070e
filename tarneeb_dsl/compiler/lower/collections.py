"""Lowers what goes through or looks in a collection: comprehensions, ranges and lookups."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.lower.env import Env
from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import builtins
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import Const, Expr
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.rules import expressions as e

_LARGEST_TABLE = 512


class CollectionLowerer(ABC):
    """The part of the expression lowerer that handles sets and comprehensions."""

    _locals = 0

    @abstractmethod
    def _lower(self, expression: e.Expression, env: Env) -> Expr: ...

    def local(self) -> m.Local:
        self._locals += 1
        return m.Local(self._locals - 1)

    def _bind(self, values: Sequence[Expr], use: Callable[..., Expr]) -> Expr:
        """Evaluates each value once, however often `use` puts it to use."""
        names = [value if b.is_cheap(value) else self.local() for value in values]
        body = use(*names)
        for name, value in reversed(list(zip(names, values, strict=True))):
            if name is not value and isinstance(name, m.Local):
                body = m.Let(name.number, value, body)
        return body

    def _among(self, number: Expr, numbers: e.Expression, env: Env) -> Expr:
        if isinstance(numbers, e.Range):
            low, high = self._lower(numbers.low, env), self._lower(numbers.high, env)
            return self._bind(
                [low], lambda low: _within(number, low, high, numbers.step, env.site(numbers.span))
            )
        tests = (b.op("equal", number, self._lower(item, env)) for item in numbers.children)
        return b.joined(b.either, tests, b.FALSE)

    def _lookup(self, lookup: e.Lookup, key: Expr, env: Env) -> Expr:
        results = [self._lower(result, env) for _, result in lookup.entries]
        missing = env.site(lookup.span, "this lookup has no entry for its key", "Add `else: …`.")
        missing = missing.of_kind("no_entry")
        results.append(self._lower(lookup.default, env) if lookup.default else m.Fail(missing))
        entries = [
            (keys, n) for n, (ranges, _) in enumerate(lookup.entries) for keys in ranges if keys
        ]
        low = min((keys[0] for keys, _ in entries), default=0)
        high = max((keys[-1] for keys, _ in entries), default=0)
        if high - low < _LARGEST_TABLE:
            which = {value: number for keys, number in entries for value in keys}
            numbers = [which.get(value, len(results) - 1) for value in range(low, high + 1)]
            known = [result.value for result in results if isinstance(result, Const)]
            if len(known) == len(results):
                return b.pick((known[number] for number in numbers), key, low, known[-1])
            found = b.pick(numbers, key, low, len(results) - 1)
        else:
            tests = (
                b.choose(
                    _within(key, Const(k[0]), Const(k[-1]), k.step, missing),
                    Const(n),
                    Const(len(results) - 1),
                )
                for k, n in entries
            )
            found = b.joined(lambda one, other: b.op("min", one, other), tests, b.ZERO)
        return self._bind([found], lambda number: b.switch(number, results))

    def numbers(self, domain: e.Expression, env: Env) -> tuple[Expr, Callable[[Expr], Expr]]:
        """How many numbers a range or a set of them has, and the one at each position."""
        if not isinstance(domain, e.Range):
            items = domain.children
            return Const(len(items)), lambda at: b.switch(at, [self._lower(x, env) for x in items])
        step, site = Const(domain.step), builtins.out_of_range(env.site(domain.span))
        low, high = self._lower(domain.low, env), self._lower(domain.high, env)
        count = b.op("plus", b.op("plus", high, b.op("negate", low)), step)
        if domain.step > 1:
            count = b.op("divide", count, step, site=site)

        def number(at: Expr) -> Expr:
            steps = b.op("multiply", at, step, site=site) if domain.step > 1 else at
            return b.op("plus", self._lower(domain.low, env), steps)

        return self.rounds(count, env.site(domain.span)), number

    def rounds(self, count: Expr, site: Site) -> Expr:
        problem = f"this goes round more than {limits.LOOP_ROUNDS:,} times"
        return b.op("rounds", count, site=site.saying(problem))

    def _gather(self, gather: e.Gather, env: Env) -> Expr:
        counting = gather.domain.type.base == "int"
        if counting:
            domain, member = self.numbers(gather.domain, env)
        else:
            domain, member = self._lower(gather.domain, env), lambda it: it

        def fold(how: m.Folding, over: Expr, body: Callable[[Env], Expr]) -> Expr:
            local = self.local()
            each = self._bind([member(local)], lambda it: body(env.having(gather.variable, it)))
            site = builtins.out_of_range(env.site(gather.span)) if how == "sum" else None
            if counting:
                return m.Fold(how, local.number, over, each, True, site)
            return b.fold(how, local.number, over, each, site)

        def where(inner: Env, then: Callable[[Expr], Expr], otherwise: Expr = b.FALSE) -> Expr:
            condition = self._lower(gather.condition, inner) if gather.condition else b.TRUE
            has_value = gather.values and gather.how != "best"
            value = then(self._lower(gather.values[0], inner)) if has_value else b.TRUE
            if value == b.TRUE and otherwise == b.FALSE:
                return condition
            return b.choose(condition, value, otherwise)

        def plain(inner: Env) -> Expr:
            return where(inner, lambda value: value)

        match gather.how:
            case "any":
                return fold("any", domain, plain)
            case "no":
                return b.deny(fold("any", domain, plain))
            case "all":
                return b.deny(fold("any", domain, lambda inner: where(inner, b.deny)))
            case "count" if not counting:
                return b.op("count", fold("select", domain, plain))
            case "sum" | "count":
                return fold("sum", domain, plain)
            case "max" | "min":
                return fold(
                    gather.how, domain, lambda inner: where(inner, lambda it: it, Const(NONE))
                )
            case "set" if gather.values:
                return fold(
                    "union", domain, lambda inner: where(inner, lambda it: b.op("single", it))
                )
        chosen = fold("select", domain, plain)
        for key in gather.values:
            local = self.local()
            chosen = b.fold(
                "best", local.number, chosen, self._lower(key, env.having(gather.variable, local))
            )
        return chosen


def _within(number: Expr, low: Expr, high: Expr, step: int, site: Site) -> Expr:
    inside = b.both(b.op("at_most", low, number), b.op("at_most", number, high))
    if step == 1:
        return inside
    offset = b.op("plus", number, b.op("negate", low))
    return b.both(inside, b.op("not", b.op("modulo", offset, Const(step), site=site)))
