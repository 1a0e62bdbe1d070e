"""Builds the syntax tree of expressions and statements from Lark's parse tree.

Each method is named after a rule of the grammar, and gets that rule's span and children.
"""

from __future__ import annotations

from typing import Any

from lark import Token, Tree

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.syntax.tokens import span_of
from tarneeb_dsl.compiler.syntax.tree import Binder, Expression, Name, Statement
from tarneeb_dsl.diagnostics import Mistake, Source, Span
from tarneeb_dsl.model.cards import read_card

Block = tuple[Statement, ...]


class ExpressionBuilder:
    def __init__(self, source: Source) -> None:
        self.source = source

    def build(self, node: Tree[Token] | Token | None) -> Any:
        if node is None:
            return None
        if isinstance(node, Token):
            return Name(node.value, span_of(node, self.source))
        meta = node.meta
        span = Span(self.source, getattr(meta, "start_pos", 0), getattr(meta, "end_pos", 0))
        return self.reduce(str(node.data), span, [self.build(child) for child in node.children])

    def reduce(self, rule: str, span: Span, children: list[Any]) -> Any:
        return getattr(self, f"_{rule}")(span, *children)

    def integer(self, digits: Name) -> int:
        if len(digits.text) > 20 or int(digits.text) > limits.INTEGER:
            raise Mistake(f"numbers go up to {limits.INTEGER:,}", digits.span)
        return int(digits.text)

    def _number(self, span: Span, digits: Name) -> Expression:
        return Expression("number", span, value=self.integer(digits))

    def _card(self, span: Span, card: Name) -> Expression:
        return Expression("card", span, value=read_card(card.text) or 0)

    def _variable(self, span: Span, name: Name, index: Expression | None) -> Expression:
        return Expression("name", span, (index,) if index else (), name)

    def _bracketed(self, span: Span, inner: Expression) -> Expression:
        return inner

    def _choice(self, span: Span, *operands: Expression) -> Expression:
        return Expression("if", span, operands)

    def _binary(self, span: Span, left: Expression, sign: Name, right: Expression) -> Expression:
        if sign.text == "of" and (top := _top_of_stock(left, right, span)):
            return top
        return Expression(sign.text, span, (left, right))

    def _unary(self, span: Span, sign: Name, operand: Expression) -> Expression:
        return Expression("negate" if sign.text == "-" else sign.text, span, (operand,))

    def _not_in(
        self, span: Span, left: Expression, _not: Name, _in: Name, right: Expression
    ) -> Expression:
        return Expression("not", span, (Expression("in", span, (left, right)),))

    def _test(self, span: Span, subject: Expression, denied: Name | None, name: Name) -> Expression:
        test = Expression("is", span, (subject,), name)
        return Expression("not", span, (test,)) if denied else test

    def _exists(self, span: Span, subject: Expression) -> Expression:
        return Expression("exists", span, (subject,))

    def _range(self, span: Span, *bounds: Expression | None) -> Expression:
        return Expression("range", span, tuple(bound for bound in bounds if bound))

    def _field(self, span: Span, subject: Expression, name: Name) -> Expression:
        return Expression("field", span, (subject,), name)

    def _call(self, span: Span, name: Name, *operands: Expression) -> Expression:
        return Expression("call", span, operands, name)

    def _set(self, span: Span, *items: Expression | None) -> Expression:
        return Expression("set", span, tuple(item for item in items if item))

    def _gathered_call(self, span: Span, name: Name | None, inner: Expression) -> Expression:
        return Expression(inner.form, span, inner.operands, name, 0, inner.binder, inner.condition)

    def _gathered_set(self, span: Span, inner: Expression) -> Expression:
        return self._gathered_call(span, None, inner)

    def _binder(self, span: Span, name: Name, domain: Expression) -> Binder:
        return Binder(name, domain)

    def _mapping(
        self, span: Span, value: Expression, binder: Binder, condition: Expression | None
    ) -> Expression:
        return Expression("gather", span, (value,), binder=binder, condition=condition)

    def _filtering(
        self,
        span: Span,
        head: Expression,
        condition: Expression | None,
        keys: tuple[Expression, ...] | None,
    ) -> Expression:
        variable = head.operands[0] if head.form == "in" else head
        if head.form != "in" or variable.form != "name" or variable.operands or not variable.name:
            raise Mistake(
                "expected a name and what it ranges over",
                head.span,
                "Write it like `s in seats where passed[s]`.",
            )
        binder = Binder(variable.name, head.operands[1])
        form = "rank" if keys else "gather"
        return Expression(form, span, keys or (), binder=binder, condition=condition)

    def _ranking(self, span: Span, head: Expression, keys: tuple[Expression, ...]) -> Expression:
        return self._filtering(span, head, None, keys)

    def _keys(self, span: Span, *keys: Expression) -> tuple[Expression, ...]:
        return keys

    _entry = _last_entry = _packets = _keys

    def _lookup(
        self, span: Span, key: Expression, _in: Name, *entries: tuple[Expression, ...]
    ) -> Expression:
        for entry in entries[:-1]:
            if len(entry) == 1:
                raise Mistake("`else` is the last entry of a lookup", entry[0].span)
        return Expression("lookup", span, (key, *(piece for entry in entries for piece in entry)))


def _top_of_stock(left: Expression, right: Expression, span: Span) -> Expression | None:
    """`top of stock` is one name, so a `the` before it or a `.suit` after it is on all of it."""
    if right.form == "field":
        inner = Span(span.source, span.start, right.operands[0].span.end)
        top = _top_of_stock(left, right.operands[0], inner)
        return top and Expression("field", span, (top,), right.name)
    if left.form == "the":
        inner = Span(span.source, left.operands[0].span.start, span.end)
        top = _top_of_stock(left.operands[0], right, inner)
        return top and Expression("the", span, (top,))
    if (left.span.text, right.span.text) == ("top", "stock"):
        return Expression("name", span, name=Name("top of stock", span))
    return None


class StatementBuilder(ExpressionBuilder):
    """Every statement rule gives a block, since a line may hold several actions."""

    def _actions(self, span: Span, *blocks: Block) -> Block:
        return tuple(statement for block in blocks for statement in block)

    _block = _actions

    def _conditional(self, span: Span, test: Expression, body: Block, other: Block | None) -> Block:
        return (Statement("if", span, (test,), (), body, other or ()),)

    def _for_each(self, span: Span, binder: Binder, test: Expression | None, body: Block) -> Block:
        return (Statement("for", span, (binder.domain, test), (binder.name,), body),)

    def _repeat_times(self, span: Span, count: Expression, body: Block) -> Block:
        return (Statement("repeat_times", span, (count,), (), body),)

    def _repeat_until(self, span: Span, test: Expression, body: Block) -> Block:
        return (Statement("repeat_until", span, (test,), (), body),)

    def _turns(
        self,
        span: Span,
        once: Name | None,
        first: Expression,
        where: Expression | None,
        until: Expression | None,
        body: Block,
    ) -> Block:
        return (Statement("turns", span, (first, where, until), (once,) if once else (), body),)

    def _run_phase(self, span: Span, name: Name) -> Block:
        return (Statement("run_phase", span, (), (name,)),)

    def _assign(self, span: Span, target: Expression, sign: Name, value: Expression) -> Block:
        return (Statement("assign", span, (target, value), (sign,)),)

    def _let(self, span: Span, name: Name, _sign: Name, value: Expression) -> Block:
        return (Statement("let", span, (value,), (name,)),)

    def _ask(self, span: Span, seat: Expression, *moves: Name) -> Block:
        return (Statement("ask", span, (seat,), moves),)

    def _receivers(self, span: Span, seats: Expression) -> Expression:
        return seats

    def _deal(self, span: Span, packets: tuple[Expression, ...], *rest: Expression | None) -> Block:
        receivers = rest[0] if len(rest) == 2 else None
        return (Statement("deal", span, (receivers, rest[-1], *packets)),)

    def _put(self, span: Span, cards: Expression, place: Expression) -> Block:
        return (Statement("put", span, (cards, place)),)

    def _show(self, span: Span, cards: Expression) -> Block:
        return (Statement("show", span, (cards,)),)

    def _swap(self, span: Span, one: Expression, other: Expression) -> Block:
        return (Statement("swap", span, (one, other)),)

    def _void_deal(self, span: Span) -> Block:
        return (Statement("void_deal", span),)

    def _end_deal(self, span: Span) -> Block:
        return (Statement("end_deal", span),)
