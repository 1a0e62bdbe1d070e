"""Resolves and types statements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from tarneeb_dsl.compiler.check import operators
from tarneeb_dsl.compiler.check.conversions import apply, convert, narrowed
from tarneeb_dsl.compiler.check.expressions import ExpressionChecker
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import DiagnosticLog, Mistake
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.types import BOOL, CARD, CARD_SET, INT, SEAT, SEATS, Type

Home = Literal["phase", "move", "effect", "question", "example"]
_KEPT_BY_THE_ENGINE = ("deal_number", "gained", "last_dealt", "hand_size", "top of stock")


class StatementChecker:
    """Only a phase may ask for a move or run another phase."""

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
                if statement.form == "let":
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
        form, span, names = written.form, written.span, written.names

        def operand(position: int) -> tree.Expression:
            found = written.operands[position]
            assert found
            return found

        def typed(position: int, type: Type, within: Scope = scope) -> e.Expression:
            return self._expressions.typed(operand(position), type, within)

        def optional(position: int, type: Type, within: Scope = scope) -> e.Expression | None:
            return typed(position, type, within) if written.operands[position] else None

        if form in ("ask", "run_phase") and self._home != "phase":
            what = "ask for a move" if form == "ask" else f"run `{names[0].text}`"
            raise Mistake(
                f"only a phase can {what}", span, "Write `phase name after some_phase` for this."
            )
        match form:
            case "if":
                test = typed(0, BOOL)
                body = self.block(written.body, scope.assuming(test))
                return s.If(
                    span, test, body, self.block(written.otherwise, scope.assuming(test, False))
                )
            case "for":
                domain = self._expressions.domain(operand(0), scope)
                inner = scope.having(names[0].text, domain.type.one)
                where = optional(1, BOOL, inner)
                body = self.block(written.body, inner.assuming(where))
                return s.ForEach(span, names[0].text, domain, where, body)
            case "repeat_times":
                return s.RepeatTimes(span, typed(0, INT), self.block(written.body, scope))
            case "repeat_until":
                return s.RepeatUntil(span, typed(0, BOOL), self.block(written.body, scope))
            case "turns":
                if not names and not written.operands[2]:
                    raise Mistake("these turns never end", span, "Add `once` or `until …`.")
                inner = scope.having("player", SEAT)
                where, until = optional(1, BOOL, inner), optional(2, BOOL, inner)
                body = self.block(written.body, inner.assuming(where))
                return s.Turns(span, bool(names), typed(0, SEAT), where, until, body)
            case "run_phase":
                return self._run_phase(names[0])
            case "assign":
                return self._assign(written, operand(0), operand(1), scope)
            case "let":
                return s.Let(
                    span, names[0].text, narrowed(self._expressions.check(operand(0), scope), scope)
                )
            case "ask":
                asked = {move for name in names for move in self._context.moves_of(name)}
                standing = (
                    entry.declaration.name.text for entry in self._context.names.all("move")
                )
                moves = tuple(move for move in standing if move in asked)
                if not moves:
                    raise self._context.names.unknown(names[0], "move", ["move"])
                return s.Ask(span, typed(0, SEAT), moves)
            case "deal":
                packets = tuple(typed(i, INT) for i in range(2, len(written.operands)))
                return s.Deal(span, packets, optional(0, SEATS), optional(1, SEAT))
            case "put":
                return s.Put(span, self._cards(operand(0), scope), self._place(operand(1), scope))
            case "show":
                return s.Show(span, self._cards(operand(0), scope))
            case "swap":
                return s.Swap(span, typed(0, SEAT), typed(1, SEAT))
        return s.EndDeal(span, form == "void_deal")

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

    def _target(self, written: tree.Expression, scope: Scope) -> tuple[p.State, e.StateValue]:
        assert written.name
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
        target = self._expressions.state(state, written.operands, written.span, scope)
        if state.index and not target.index:
            raise Mistake(f"say whose `{state.name}`", written.span, f"Write `{state.name}[…]`.")
        return state, target

    def _assign(
        self, written: tree.Statement, left: tree.Expression, right: tree.Expression, scope: Scope
    ) -> s.Statement:
        state, target = self._target(left, scope)
        if state.is_place:
            raise Mistake(
                f"`{state.name}` is a place", left.span, f"Write `put … on {left.span.text}`."
            )
        if state.name in _KEPT_BY_THE_ENGINE and self._home != "example":
            raise Mistake(f"`{state.name}` is kept by the engine, and cannot be set", left.span)
        sign = written.names[0].text
        value = self._expressions.check(right, scope)
        if sign != "=":
            value = operators.binary(sign[0], written.span, target, value, scope, self._context)
        return s.Assign(
            written.span, target, convert(value, state.type, scope, self._context), sign
        )

    def _place(self, written: tree.Expression, scope: Scope) -> e.StateValue:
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
