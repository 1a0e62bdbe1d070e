"""Resolves and types statements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from tarneeb_dsl.compiler.check import operators
from tarneeb_dsl.compiler.check.conversions import apply, convert, narrowed
from tarneeb_dsl.compiler.check.expressions import ExpressionChecker
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import DiagnosticLog, Mistake, Span
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.types import BOOL, CARD, CARD_SET, INT, SEAT, SEATS, Type

Home = Literal["phase", "move", "effect", "question", "example"]
_KEPT_BY_THE_ENGINE = ("deal_number", "gained", "last_dealt", "hand_size", "top of stock")


class StatementChecker:
    """Turns the syntax of statements into typed statements.

    Only a phase may ask for a move or run another phase.
    """

    def __init__(self, expressions: ExpressionChecker, report: DiagnosticLog, home: Home) -> None:
        self._expressions, self._report, self._home = expressions, report, home
        self._context = expressions.context

    def block(self, written: Sequence[tree.Statement], scope: Scope) -> s.Block:
        block: list[s.Statement] = []
        for statement in written:
            checked = None
            with self._report.collecting():
                checked = self._statement(statement, scope)
            if checked is None:
                if isinstance(statement, tree.Let):
                    break
                continue
            block.append(checked)
            match checked:
                case s.Let():
                    scope = scope.having(checked.name, checked.value.type)
                case s.Assign():
                    scope = scope.after_setting(checked.target, checked.value)
                case s.If(body=(*_, s.EndDeal()), otherwise=()):
                    scope = scope.assuming(checked.condition, False)
        return tuple(block)

    def _statement(self, written: tree.Statement, scope: Scope) -> s.Statement:
        span = written.span

        def typed(value: tree.Expression, type: Type) -> e.Expression:
            return self._expressions.typed(value, type, scope)

        match written:
            case tree.If():
                test = typed(written.condition, BOOL)
                body = self.block(written.body, scope.assuming(test))
                otherwise = self.block(written.otherwise, scope.assuming(test, False))
                return s.If(span, test, body, otherwise)
            case tree.ForEach():
                variable = written.binder.name.text
                domain = self._expressions.domain(written.binder.domain, scope)
                inner = scope.having(variable, domain.type.one)
                where = self._optional(written.where, BOOL, inner)
                body = self.block(written.body, inner.assuming(where))
                return s.ForEach(span, variable, domain, where, body)
            case tree.RepeatTimes():
                count = typed(written.count, INT)
                return s.RepeatTimes(span, count, self.block(written.body, scope))
            case tree.RepeatUntil():
                test = typed(written.condition, BOOL)
                return s.RepeatUntil(span, test, self.block(written.body, scope))
            case tree.Turns():
                return self._turns(written, scope)
            case tree.RunPhase():
                self._require_phase(f"run `{written.name.text}`", span)
                return self._run_phase(written.name)
            case tree.Assign():
                return self._assign(written, scope)
            case tree.Let():
                value = narrowed(self._expressions.check(written.value, scope), scope)
                return s.Let(span, written.name.text, value)
            case tree.Ask():
                self._require_phase("ask for a move", span)
                moves = self._moves_asked(written)
                return s.Ask(span, typed(written.seat, SEAT), moves)
            case tree.Deal():
                packets = tuple(typed(packet, INT) for packet in written.packets)
                receivers = self._optional(written.receivers, SEATS, scope)
                return s.Deal(span, packets, receivers, self._optional(written.first, SEAT, scope))
            case tree.Put():
                cards = self._cards(written.cards, scope)
                return s.Put(span, cards, self._place(written.place, scope))
            case tree.Show():
                return s.Show(span, self._cards(written.cards, scope))
            case tree.Swap():
                return s.Swap(span, typed(written.one, SEAT), typed(written.other, SEAT))
            case tree.EndDeal():
                return s.EndDeal(span, written.void)

    def _optional(
        self, written: tree.Expression | None, type: Type, scope: Scope
    ) -> e.Expression | None:
        return self._expressions.typed(written, type, scope) if written else None

    def _require_phase(self, what: str, span: Span) -> None:
        if self._home != "phase":
            raise Mistake(
                f"only a phase can {what}", span, "Write `phase name after some_phase` for this."
            )

    def _turns(self, written: tree.Turns, scope: Scope) -> s.Statement:
        if not written.once and not written.until:
            raise Mistake("these turns never end", written.span, "Add `once` or `until …`.")
        inner = scope.having("player", SEAT)
        where = self._optional(written.where, BOOL, inner)
        until = self._optional(written.until, BOOL, inner)
        body = self.block(written.body, inner.assuming(where))
        first = self._expressions.typed(written.first, SEAT, scope)
        return s.Turns(written.span, written.once, first, where, until, body)

    def _moves_asked(self, written: tree.Ask) -> tuple[str, ...]:
        """Those of the named moves that no variant has removed, in the order of the rules."""
        asked = {move for name in written.moves for move in self._context.moves_of(name)}
        standing = (entry.declaration.name.text for entry in self._context.names.all("move"))
        moves = tuple(move for move in standing if move in asked)
        if not moves:
            raise self._context.names.unknown(written.moves[0], "move", ["move"])
        return moves

    def _run_phase(self, name: tree.Name) -> s.Statement:
        names = self._context.names
        if names.get(name.text, "phase") or names.removed(name.text, "phase"):
            return s.RunPhase(name.span, name.text)
        if names.get(name.text, "move"):
            raise Mistake(
                f"`{name.text}` is a move, not a phase", name.span, f"Write `ask … to {name.text}`."
            )
        if name.text == "scoring":
            raise Mistake("a deal is scored by itself when it ends", name.span, "Leave this out.")
        raise names.unknown(name, "phase", ["phase"])

    def _target(self, written: tree.Variable, scope: Scope) -> tuple[p.State, e.StateValue]:
        name = written.name
        state = None if name.text in scope.variables else self._context.value(name)
        if not isinstance(state, p.State):
            self._expressions.check(written, scope)
            raise Mistake(
                f"`{name.text}` cannot be changed in play",
                name.span,
                "Only `state` changes. A variant can `replace` an option or a define, "
                "such as `winners` or `next_dealer`.",
            )
        target = self._expressions.state(state, written.index, written.span, scope)
        if state.index and not target.index:
            raise Mistake(f"say whose `{state.name}`", written.span, f"Write `{state.name}[…]`.")
        return state, target

    def _assign(self, written: tree.Assign, scope: Scope) -> s.Statement:
        left, sign = written.target, written.sign
        state, target = self._target(left, scope)
        if state.is_place:
            raise Mistake(
                f"`{state.name}` is a place", left.span, f"Write `put … on {left.span.text}`."
            )
        if state.name in _KEPT_BY_THE_ENGINE and self._home != "example":
            raise Mistake(f"`{state.name}` is kept by the engine, and cannot be set", left.span)
        if written.announced and state.seen != "all":
            raise Mistake(
                f"`{state.name}` is not seen by everyone, so it cannot be announced",
                left.span,
                "Announce a state that has no `seen by`.",
            )
        value = self._expressions.check(written.value, scope)
        if sign != "=":
            value = operators.binary(sign[0], written.span, target, value, scope, self._context)
        value = convert(value, state.type, scope, self._context)
        return s.Assign(written.span, target, value, sign, written.announced)

    def _place(self, written: tree.Variable, scope: Scope) -> e.StateValue:
        state, target = self._target(written, scope)
        if not state.is_place or state.name == "stock":
            hint = "Declare somewhere for them with `place`."
            raise Mistake(f"cards cannot be put on `{state.name}`", written.span, hint)
        return target

    def _cards(self, written: tree.Expression, scope: Scope) -> e.Expression:
        """A card that may be none has to be there when it is moved or shown."""
        cards = self._expressions.check(written, scope)
        if cards.type == CARD.maybe:
            cards = apply("the", CARD, cards)
        return convert(cards, CARD_SET, scope, self._context)
