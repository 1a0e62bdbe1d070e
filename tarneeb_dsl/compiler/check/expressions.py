"""Resolves and types expressions."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.check import operators
from tarneeb_dsl.compiler.check.comprehensions import gathering
from tarneeb_dsl.compiler.check.context import Context
from tarneeb_dsl.compiler.check.conversions import convert, mismatch, narrowed, present
from tarneeb_dsl.compiler.check.references import ReferenceChecker
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.syntax.tree import Expression as Written
from tarneeb_dsl.compiler.syntax.tree import Name
from tarneeb_dsl.diagnostics import Label, Mistake, Span
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import BOOL, CARD, INT, NOTHING, SEATS


class ExpressionChecker(ReferenceChecker):
    def __init__(self, context: Context) -> None:
        self.context = context
        self.depth = self.deepest = 0

    def reach(self, height: int, span: Span) -> None:
        """Notes that what stands here goes so much deeper, with its defines written out."""
        self.deepest = max(self.deepest, self.depth + height)
        if self.depth + height > limits.NESTING:
            raise Mistake(
                f"with its defines written out, this is nested more than {limits.NESTING} deep",
                span,
                "Keep a running value in `state`.",
            )

    def check(self, written: Written, scope: Scope) -> e.Expression:
        checked = self._any(written, scope)
        if checked.type == INT.set:
            raise Mistake(
                "a range or set of numbers can only follow `in`",
                written.span,
                "Write it like `number in 7..9`.",
            )
        return checked

    def domain(self, written: Written, scope: Scope) -> e.Expression:
        """Something to go through: a set, a range, or the seats of a team."""
        checked = self._any(written, scope)
        if isinstance(checked, e.SetOf) and not checked.items:
            raise Mistake("there is nothing in `{}` to go through", written.span)
        if checked.type.many:
            return checked
        if checked.type.base == "team":
            return convert(checked, SEATS, scope, self.context)
        raise mismatch(checked, "a set or a range")

    def fixed_values(self, domain: e.Expression, what: str) -> range | tuple[int, ...]:
        fixed = self.context.fixed
        if isinstance(domain, e.Range):
            return range(fixed(domain.low, what), fixed(domain.high, what) + 1, domain.step)
        if isinstance(domain, e.SetOf):
            return tuple(sorted({fixed(item, what) for item in domain.items}))
        value = fixed(domain, what)
        return tuple(members(value)) if domain.type.many else (value,)

    def _any(self, written: Written, scope: Scope) -> e.Expression:
        self.reach(1, written.span)
        self.depth += 1
        try:
            return self._by_form(written, scope)
        finally:
            self.depth -= 1

    def _by_form(self, written: Written, scope: Scope) -> e.Expression:
        form, span, operands = written.form, written.span, written.operands
        match form:
            case "number" | "card":
                return e.Constant(INT if form == "number" else CARD, span, written.value)
            case "name" | "call" | "field" | "is":
                assert written.name
                handle = {"name": self._name, "call": self._call, "is": self._test}.get(form)
                if handle:
                    return handle(written.name, operands, span, scope)
                return operators.field(
                    self.check(operands[0], scope), written.name.text, span, scope
                )
            case "gather" | "rank":
                return gathering(written, scope, self)
            case "and" | "or":
                left = self.typed(operands[0], BOOL, scope)
                right = self.typed(operands[1], BOOL, scope.assuming(left, form == "and"))
                return e.Apply(BOOL, span, form, (left, right))
            case "not" | "negate":
                type = BOOL if form == "not" else INT
                operand = self.typed(operands[0], type, scope)
                if form == "negate" and isinstance(operand, e.Constant) and not operand.name:
                    return e.Constant(INT, span, -operand.value)
                return e.Apply(type, span, form, (operand,))
            case "exists":
                return self._exists(self.check(operands[0], scope), span)
            case "the":
                operand = self.check(operands[0], scope)
                name = "the one of" if operand.type.many else "the"
                if operand.type.many or operand.type.optional:
                    return e.Apply(operand.type.one, span, name, (operand,))
                return operand
            case "if":
                return self._choice(written, scope)
            case "range":
                return self._range(written, scope)
            case "set":
                return self._set(written, scope)
            case "lookup":
                return self._lookup(written, scope)
        left = self.check(operands[0], scope)
        right = (self._any if form == "in" else self.check)(operands[1], scope)
        return operators.binary(form, span, left, right, scope, self.context)

    def _choice(self, written: Written, scope: Scope) -> e.Expression:
        condition = self.typed(written.operands[0], BOOL, scope)
        scopes = (scope.assuming(condition), scope.assuming(condition, False))
        branches = [
            narrowed(self.check(branch, inner), inner)
            for branch, inner in zip(written.operands[1:], scopes, strict=True)
        ]
        branches = operators.aligned(branches, self.context)
        return e.Apply(operators.joined_type(branches), written.span, "if", (condition, *branches))

    def _range(self, written: Written, scope: Scope) -> e.Expression:
        low, high, *rest = (self.typed(bound, INT, scope) for bound in written.operands)
        step = self.context.fixed(rest[0], "a step") if rest else 1
        if step < 1:
            raise Mistake("a step is at least 1", rest[0].span)
        return e.Range(INT.set, written.span, low, high, step)

    def _set(self, written: Written, scope: Scope) -> e.Expression:
        items = operators.aligned([self.check(o, scope) for o in written.operands], self.context)
        for item in items:
            if item.type.many or item.type.base == "bool":
                raise mismatch(item, "a single card, seat, team, number or named value")
        type = operators.joined_type(items) if items else NOTHING
        if type.base == "int":
            items = [present(item, scope) for item in items]
        return e.SetOf(type.set, written.span, tuple(items))

    def _lookup(self, written: Written, scope: Scope) -> e.Expression:
        key = self.check(written.operands[0], scope)
        if key.type.many:
            raise mismatch(key, "a single value")
        pieces = written.operands[1:]
        keys: list[tuple[range, ...]] = []
        spans: list[tuple[range, Span]] = []
        for piece in pieces[: len(pieces) // 2 * 2 : 2]:
            checked = self._any(piece, scope)
            if not checked.type.many:
                checked = convert(checked, key.type.maybe, scope, self.context)
            elif key.type.joined(checked.type.one) is None:
                raise mismatch(checked, key.type)
            values = self.fixed_values(checked, "the key of a lookup")
            ranges = [values] if isinstance(values, range) else [range(v, v + 1) for v in values]
            keys.append(tuple(ranges))
            spans += [(each, piece.span) for each in ranges]
        _check_distinct(spans)
        written_results = [*pieces[1::2], *pieces[len(keys) * 2 :]]
        results = operators.aligned([self.check(r, scope) for r in written_results], self.context)
        default = results[-1] if len(results) > len(keys) else None
        entries = tuple(zip(keys, results, strict=False))
        return e.Lookup(operators.joined_type(results), written.span, key, entries, default)

    def _exists(self, subject: e.Expression, span: Span) -> e.Expression:
        if subject.type.many:
            raise Mistake("a set is never none", span, "Write `is empty` or `is not empty`.")
        if not subject.type.optional:
            raise Mistake(f"`{subject.span.text}` is {subject.type}, and is never none", span)
        return e.Apply(BOOL, span, "exists", (subject,))

    def _test(
        self, name: Name, operands: Sequence[Written], span: Span, scope: Scope
    ) -> e.Expression:
        written = operands[0].span.text
        if written == "move":
            if scope.moves is None:
                raise Mistake("there is no move here", span, "Only a part on a move can ask that.")
            return e.MoveIs(BOOL, span, frozenset(self.context.moves_of(name)))
        if (written, name.text) == ("deal", "void"):
            return e.StateValue(BOOL, span, "deal is void")
        subject = self.check(operands[0], scope)
        if name.text == "none":
            return e.Apply(BOOL, span, "not", (self._exists(subject, span),))
        if name.text != "empty":
            raise Mistake(
                "`is` goes with `none`, `empty` or, after `move`, the name of a move",
                name.span,
                f"To compare two values, write `{written} == {name.text}`.",
            )
        if not subject.type.many:
            raise Mistake(f"`{written}` is {subject.type}, not a set", span, "Write `is none`.")
        return e.Apply(BOOL, span, "is empty", (subject,))


def _check_distinct(keys: list[tuple[range, Span]]) -> None:
    ordered = sorted((pair for pair in keys if pair[0]), key=lambda pair: pair[0].start)
    for (one, first), (other, second) in pairwise(ordered):
        if other.start <= one[-1]:
            raise Mistake(
                "two entries of this lookup overlap",
                second,
                "Give each key one result.",
                Label(first, "the other entry"),
            )
