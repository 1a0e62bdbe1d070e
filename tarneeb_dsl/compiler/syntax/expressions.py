"""Builds the syntax tree of expressions and statements from Lark's parse tree.

Each method is named after a rule of the grammar, and gets that rule's span and children.
"""

from __future__ import annotations

from typing import Any, Literal, cast

from attrs import evolve
from lark import Token, Tree

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.tokens import span_of
from tarneeb_dsl.compiler.syntax.tree import Binder, Block, Expression, Name
from tarneeb_dsl.diagnostics import Mistake, Source, Span
from tarneeb_dsl.model.cards import read_card


class ExpressionBuilder:
    """Turns the parse tree of an expression into its syntax tree."""

    def __init__(self, source: Source) -> None:
        self.source = source

    def build(self, node: Tree[Token] | Token | None) -> Any:
        """The syntax of a node. A token gives a `Name`, and a piece left out gives None."""
        if node is None:
            return None
        if isinstance(node, Token):
            return Name(node.value, span_of(node, self.source))
        meta = node.meta
        span = Span(self.source, getattr(meta, "start_pos", 0), getattr(meta, "end_pos", 0))
        return self.reduce(str(node.data), span, [self.build(child) for child in node.children])

    def reduce(self, rule: str, span: Span, children: list[Any]) -> Any:
        """The syntax of one rule of the grammar, whose children are already built."""
        return getattr(self, f"_{rule}")(span, *children)

    def integer(self, digits: Name) -> int:
        """The number that some digits spell, which must be within the limit."""
        if len(digits.text) > 20 or int(digits.text) > limits.INTEGER:
            raise Mistake(f"numbers go up to {limits.INTEGER:,}", digits.span)
        return int(digits.text)

    def _number(self, span: Span, digits: Name) -> Expression:
        return tree.Number(span, self.integer(digits))

    def _card(self, span: Span, card: Name) -> tree.Card:
        return tree.Card(span, read_card(card.text) or 0)

    def _variable(self, span: Span, name: Name, index: Expression | None) -> Expression:
        return tree.Variable(span, name, index)

    def _bracketed(self, span: Span, inner: Expression) -> Expression:
        return inner

    def _choice(
        self, span: Span, condition: Expression, then: Expression, otherwise: Expression
    ) -> Expression:
        return tree.IfThenElse(span, condition, then, otherwise)

    def _binary(self, span: Span, left: Expression, sign: Name, right: Expression) -> Expression:
        if sign.text == "of" and (top := _top_of_stock(left, right, span)):
            return top
        return tree.Binary(span, cast(tree.BinaryOperator, sign.text), left, right)

    def _unary(self, span: Span, sign: Name, operand: Expression) -> Expression:
        return tree.Unary(span, cast(tree.UnaryOperator, sign.text), operand)

    def _not_in(
        self, span: Span, left: Expression, _not: Name, _in: Name, right: Expression
    ) -> Expression:
        return tree.Unary(span, "not", tree.Binary(span, "in", left, right))

    def _test(self, span: Span, subject: Expression, denied: Name | None, name: Name) -> Expression:
        test = tree.Is(span, subject, name)
        return tree.Unary(span, "not", test) if denied else test

    def _exists(self, span: Span, subject: Expression) -> Expression:
        return tree.Exists(span, subject)

    def _range(
        self, span: Span, low: Expression, high: Expression, step: Expression | None
    ) -> Expression:
        return tree.Range(span, low, high, step)

    def _field(self, span: Span, subject: Expression, name: Name) -> Expression:
        return tree.Field(span, subject, name)

    def _call(self, span: Span, name: Name, *arguments: Expression) -> Expression:
        return tree.Call(span, name, arguments)

    def _set(self, span: Span, *items: Expression | None) -> Expression:
        return tree.SetOf(span, tuple(item for item in items if item))

    def _gathered_call(self, span: Span, name: Name, inner: tree.Comprehension) -> Expression:
        return evolve(inner, span=span, function=name)

    def _gathered_set(self, span: Span, inner: tree.Comprehension) -> Expression:
        return evolve(inner, span=span)

    def _binder(self, span: Span, name: Name, domain: Expression) -> Binder:
        return Binder(name, domain)

    def _mapping(
        self, span: Span, value: Expression, binder: Binder, condition: Expression | None
    ) -> Expression:
        return tree.Comprehension(span, binder, condition, value)

    def _filtering(
        self,
        span: Span,
        head: Expression,
        condition: Expression | None,
        keys: tuple[Expression, ...] | None,
    ) -> Expression:
        match head:
            case tree.Binary(operator="in", left=tree.Variable(name=name, index=None)):
                binder = Binder(name, head.right)
                return tree.Comprehension(span, binder, condition, keys=keys or ())
        raise Mistake(
            "expected a name and what it ranges over",
            head.span,
            "Write it like `s in seats where passed[s]`.",
        )

    def _ranking(self, span: Span, head: Expression, keys: tuple[Expression, ...]) -> Expression:
        return self._filtering(span, head, None, keys)

    def _keys(self, span: Span, *keys: Expression) -> tuple[Expression, ...]:
        return keys

    _entry = _last_entry = _packets = _keys

    def _lookup(
        self, span: Span, key: Expression, _in: Name, *entries: tuple[Expression, ...]
    ) -> Expression:
        """An entry is its keys and its result, or after `else` only a result."""
        for entry in entries[:-1]:
            if len(entry) == 1:
                raise Mistake("`else` is the last entry of a lookup", entry[0].span)
        pairs = tuple((entry[0], entry[1]) for entry in entries if len(entry) == 2)
        return tree.Lookup(span, key, pairs, entries[-1][0] if len(entries[-1]) == 1 else None)


def _top_of_stock(left: Expression, right: Expression, span: Span) -> Expression | None:
    """`top of stock` is one name, so a `the` before it or a `.suit` after it is on all of it."""
    if isinstance(right, tree.Field):
        inner = Span(span.source, span.start, right.subject.span.end)
        top = _top_of_stock(left, right.subject, inner)
        return top and tree.Field(span, top, right.name)
    if isinstance(left, tree.Unary) and left.operator == "the":
        inner = Span(span.source, left.operand.span.start, span.end)
        top = _top_of_stock(left.operand, right, inner)
        return top and tree.Unary(span, "the", top)
    if (left.span.text, right.span.text) == ("top", "stock"):
        return tree.Variable(span, Name("top of stock", span))
    return None


class StatementBuilder(ExpressionBuilder):
    """Builds statements too. Each rule gives a block, since a line may hold several actions."""

    def _actions(self, span: Span, *blocks: Block) -> Block:
        return tuple(statement for block in blocks for statement in block)

    _block = _actions

    def _conditional(self, span: Span, test: Expression, body: Block, other: Block | None) -> Block:
        return (tree.If(span, test, body, other or ()),)

    def _for_each(self, span: Span, binder: Binder, test: Expression | None, body: Block) -> Block:
        return (tree.ForEach(span, binder, test, body),)

    def _repeat_times(self, span: Span, count: Expression, body: Block) -> Block:
        return (tree.RepeatTimes(span, count, body),)

    def _repeat_until(self, span: Span, test: Expression, body: Block) -> Block:
        return (tree.RepeatUntil(span, test, body),)

    def _turns(
        self,
        span: Span,
        once: Name | None,
        first: Expression,
        where: Expression | None,
        until: Expression | None,
        body: Block,
    ) -> Block:
        return (tree.Turns(span, bool(once), first, where, until, body),)

    def _run_phase(self, span: Span, name: Name) -> Block:
        return (tree.RunPhase(span, name),)

    def _assign(self, span: Span, target: tree.Variable, sign: Name, value: Expression) -> Block:
        return (tree.Assign(span, target, cast(Literal["=", "+=", "-="], sign.text), value),)

    def _announce(self, span: Span, target: tree.Variable, _sign: Name, value: Expression) -> Block:
        return (tree.Assign(span, target, "=", value, announced=True),)

    def _let(self, span: Span, name: Name, _sign: Name, value: Expression) -> Block:
        return (tree.Let(span, name, value),)

    def _ask(self, span: Span, seat: Expression, *moves: Name) -> Block:
        return (tree.Ask(span, seat, moves),)

    def _receivers(self, span: Span, seats: Expression) -> Expression:
        return seats

    def _deal(self, span: Span, packets: tuple[Expression, ...], *rest: Expression | None) -> Block:
        receivers = rest[0] if len(rest) == 2 else None
        return (tree.Deal(span, packets, receivers, rest[-1]),)

    def _put(self, span: Span, cards: Expression, place: tree.Variable) -> Block:
        return (tree.Put(span, cards, place),)

    def _show(self, span: Span, cards: Expression) -> Block:
        return (tree.Show(span, cards),)

    def _swap(self, span: Span, one: Expression, other: Expression) -> Block:
        return (tree.Swap(span, one, other),)

    def _void_deal(self, span: Span) -> Block:
        return (tree.EndDeal(span, void=True),)

    def _end_deal(self, span: Span) -> Block:
        return (tree.EndDeal(span, void=False),)
