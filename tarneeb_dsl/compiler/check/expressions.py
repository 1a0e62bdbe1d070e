"""Resolves and types expressions."""

from __future__ import annotations

from itertools import pairwise

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.check import operators
from tarneeb_dsl.compiler.check.comprehensions import gathering
from tarneeb_dsl.compiler.check.context import Context
from tarneeb_dsl.compiler.check.conversions import convert, mismatch, narrowed, present
from tarneeb_dsl.compiler.check.references import ReferenceChecker
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.tree import Expression as Written
from tarneeb_dsl.diagnostics import Label, Mistake, Span
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import BOOL, CARD, INT, NOTHING, SEATS


class ExpressionChecker(ReferenceChecker):
    """Turns the syntax of an expression into a typed expression."""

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
        span = written.span
        match written:
            case tree.Number():
                return e.Constant(INT, span, written.value)
            case tree.Card():
                return e.Constant(CARD, span, written.value)
            case tree.Variable():
                return self._name(written.name, written.index, span, scope)
            case tree.Call():
                return self._call(written.name, written.arguments, span, scope)
            case tree.Field():
                subject = self.check(written.subject, scope)
                return operators.field(subject, written.name.text, span, scope, self.context)
            case tree.Is():
                return self._test(written, scope)
            case tree.Exists():
                return self._exists(self.check(written.subject, scope), span)
            case tree.Unary():
                return self._unary(written, scope)
            case tree.Binary():
                return self._binary(written, scope)
            case tree.IfThenElse():
                return self._choice(written, scope)
            case tree.Range():
                return self._range(written, scope)
            case tree.SetOf():
                return self._set(written, scope)
            case tree.Lookup():
                return self._lookup(written, scope)
            case tree.Comprehension():
                return gathering(written, scope, self)

    def _unary(self, written: tree.Unary, scope: Scope) -> e.Expression:
        span = written.span
        if written.operator == "not":
            return e.Apply(BOOL, span, "not", (self.typed(written.operand, BOOL, scope),))
        if written.operator == "-":
            operand = self.typed(written.operand, INT, scope)
            if isinstance(operand, e.Constant) and not operand.name:
                return e.Constant(INT, span, -operand.value)
            return e.Apply(INT, span, "negate", (operand,))
        operand = self.check(written.operand, scope)
        name = "the one of" if operand.type.many else "the"
        if operand.type.many or operand.type.optional:
            return e.Apply(operand.type.one, span, name, (operand,))
        return operand

    def _binary(self, written: tree.Binary, scope: Scope) -> e.Expression:
        operator, span = written.operator, written.span
        if operator in ("and", "or"):
            left = self.typed(written.left, BOOL, scope)
            right = self.typed(written.right, BOOL, scope.assuming(left, operator == "and"))
            return e.Apply(BOOL, span, operator, (left, right))
        left = self.check(written.left, scope)
        right = (self._any if operator == "in" else self.check)(written.right, scope)
        return operators.binary(operator, span, left, right, scope, self.context)

    def _choice(self, written: tree.IfThenElse, scope: Scope) -> e.Expression:
        condition = self.typed(written.condition, BOOL, scope)
        holds, fails = scope.assuming(condition), scope.assuming(condition, False)
        then = narrowed(self.check(written.then, holds), holds)
        otherwise = narrowed(self.check(written.otherwise, fails), fails)
        branches = operators.aligned([then, otherwise], self.context)
        return e.Apply(operators.joined_type(branches), written.span, "if", (condition, *branches))

    def _range(self, written: tree.Range, scope: Scope) -> e.Expression:
        low, high = self.typed(written.low, INT, scope), self.typed(written.high, INT, scope)
        step = 1
        if written.step:
            checked = self.typed(written.step, INT, scope)
            if (step := self.context.fixed(checked, "a step")) < 1:
                raise Mistake("a step is at least 1", checked.span)
        return e.Range(INT.set, written.span, low, high, step)

    def _set(self, written: tree.SetOf, scope: Scope) -> e.Expression:
        items = operators.aligned([self.check(o, scope) for o in written.items], self.context)
        for item in items:
            if item.type.many or item.type.base == "bool":
                raise mismatch(item, "a single card, seat, team, number or named value")
        type = operators.joined_type(items) if items else NOTHING
        if type.base == "int":
            items = [present(item, scope) for item in items]
        return e.SetOf(type.set, written.span, tuple(items))

    def _lookup(self, written: tree.Lookup, scope: Scope) -> e.Expression:
        key = self.check(written.key, scope)
        if key.type.many:
            raise mismatch(key, "a single value")
        keys: list[tuple[range, ...]] = []
        spans: list[tuple[range, Span]] = []
        for piece, _ in written.entries:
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
        written_results = [result for _, result in written.entries]
        if written.default:
            written_results.append(written.default)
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

    def _test(self, test: tree.Is, scope: Scope) -> e.Expression:
        name, span, written = test.name, test.span, test.subject.span.text
        if written == "move":
            if scope.moves is None:
                raise Mistake("there is no move here", span, "Only a part on a move can ask that.")
            return e.MoveIs(BOOL, span, frozenset(self.context.moves_of(name)))
        if (written, name.text) == ("deal", "void"):
            return e.StateValue(BOOL, span, "deal is void")
        subject = self.check(test.subject, scope)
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
