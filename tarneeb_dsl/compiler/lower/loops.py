"""The loops that statements are lowered to, and the slots that they keep their place in."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.lower.code import Code
from tarneeb_dsl.compiler.lower.env import Env
from tarneeb_dsl.compiler.lower.expressions import ExpressionLowerer
from tarneeb_dsl.compiler.lower.slots import Slots
from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import builtins
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.expressions import Const, Expr, Load
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel


class LoopLowerer:
    """The part of the statement lowerer that handles loops."""

    def __init__(self, model: RuleModel, slots: Slots, lowerer: ExpressionLowerer) -> None:
        self._model, self._slots, self._lowerer = model, slots, lowerer
        self.code = Code()

    def value(self, expression: e.Expression | None, env: Env, default: Expr = b.TRUE) -> Expr:
        return self._lowerer.top(expression, env) if expression else default

    def _keep(self, value: Expr, env: Env, span: Span) -> Load:
        slot = self._slots.fresh("temporary" if env.move else "control", span)
        self.code.set(slot, value)
        return Load(slot)

    def _next(self, seat: Expr, site: Site) -> Expr:
        return builtins.apply("next", self._model.table, site, [seat])

    @contextmanager
    def _loop(self, env: Env, span: Span, *, bounded: bool = False) -> Iterator[list[int]]:
        counter = self._slots.fresh("counter", span) if bounded else None
        if counter is not None:
            self.code.set(counter, b.ZERO)
        start = self.code.here
        exits: list[int] = []
        yield exits
        site = env.site(
            span,
            "this loop never ends" if bounded else "this takes too many steps",
            f"A loop goes round at most {limits.LOOP_ROUNDS:,} times, and all loops at most "
            f"{limits.STEPS_PER_MOVE:,} times between two moves."
            " Check that its end can be reached.",
        ).of_kind("endless_loop")
        self.code.add(i.Loop(start, counter, site))
        self.code.land(*exits)

    @contextmanager
    def _counting(self, count: Expr, env: Env, span: Span) -> Iterator[Load]:
        limit = count if isinstance(count, Const) else self._keep(count, env, span)
        done = self._keep(b.ZERO, env, span)
        with self._loop(env, span) as exits:
            exits.append(self.code.jump(unless=b.op("less", done, limit)))
            yield done
            self.code.set(done.base, b.op("plus", done, b.TRUE))

    def repeated(self, each: p.Each | None, env: Env) -> AbstractContextManager[Env]:
        return self.each(each.variable, each.domain, env) if each else nullcontext(env)

    @contextmanager
    def each(self, variable: str, domain: e.Expression, env: Env) -> Iterator[Env]:
        """A loop over the members that the domain has when the loop starts."""
        span, lowerer = domain.span, self._lowerer
        if isinstance(domain, e.Range):
            count = lowerer.whole(lambda: lowerer.numbers(domain, env)[0])
            number = self._keep(self.value(domain.low, env), env, span)
            with self._counting(count, env, span):
                yield env.having(variable, number)
                self.code.set(number.base, b.op("plus", number, Const(domain.step)))
        elif domain.type.base == "int":
            items = [self._keep(self.value(item, env), env, span) for item in domain.children]
            with self._counting(Const(len(items)), env, span) as done:
                yield env.having(variable, self._keep(b.switch(done, items), env, span))
        else:
            left = self._keep(self.value(domain, env), env, span)
            with self._loop(env, span) as exits:
                exits.append(self.code.jump(unless=left))
                member = self._keep(b.op("lowest", left), env, span)
                self.code.set(left.base, b.op("without", left, b.op("single", member)))
                yield env.having(variable, member)

    @contextmanager
    def _round(
        self, first: Expr, env: Env, span: Span, once: bool
    ) -> Iterator[tuple[Load, list[int]]]:
        seat = self._keep(first, env, span)
        start = self._keep(seat, env, span) if once else seat
        with self._loop(env, span, bounded=not once) as exits:
            yield seat, exits
            self.code.set(seat.base, self._next(seat, env.site(span)))
            if once:
                exits.append(self.code.jump(unless=b.deny(b.op("equal", seat, start))))
