"""Builds the first line of each kind of part from Lark's parse tree.

Each method is named after a rule of the grammar. What is indented under the line is added later.
"""

from __future__ import annotations

from typing import Any, cast

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.expressions import StatementBuilder
from tarneeb_dsl.compiler.syntax.tree import Binder, Clause, Declaration, Expression, Hook, Name
from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.model.rules.parts import Side
from tarneeb_dsl.model.rules.rule_model import AT_START, EACH_DEAL

_RULES_OF_ONE_CHILD = (
    *("name", "value", "subject", "target", "owner", "ranks", "allowed", "index", "seen"),
    *("one_argument", "team_count"),
)
_RULES_OF_A_LIST = ("members", "groups", "on", "arguments", "parameters")
_CLAUSES_WITH_A_VALUE = ("when", "must", "must_if_able", "worth", "by", "suits", "extra", "without")
Names = tuple[Name, ...]


class PartBuilder(StatementBuilder):
    """Turns the first line of a part into a declaration."""

    def reduce(self, rule: str, span: Span, children: list[Any]) -> Any:
        if rule in _RULES_OF_ONE_CHILD:
            return children[0]
        if rule in _RULES_OF_A_LIST:
            return tuple(children)
        if rule in ("partners", "alone", "lasting"):
            return rule != "alone"
        if rule in (*_CLAUSES_WITH_A_VALUE, "never", "verbose"):
            return Clause(cast(tree.ClauseKeyword, rule), span, *children)
        if rule in ("overrides", "after"):
            return Clause(cast(tree.ClauseKeyword, rule), span, references=tuple(children))
        return super().reduce(rule, span, children)

    def _table(self, span: Span, seats: Expression, teams: Expression | bool | None) -> Declaration:
        return tree.Table(
            name=Name("table", span),
            span=span,
            seats=seats,
            partners=teams is True,
            teams=None if isinstance(teams, bool) else teams,
        )

    def _joker(self, span: Span, name: Name, card: Name) -> Declaration:
        return tree.Joker(name=name, span=span, card=self._card(card.span, card))

    def _deck(self, span: Span, ranks: Expression, *clauses: Clause | None) -> Declaration:
        written = tuple(filter(None, clauses))
        return tree.Deck(name=Name("deck", span), span=span, ranks=ranks, clauses=written)

    def _hands(self, span: Span, size: Expression) -> Declaration:
        return tree.Hands(name=Name("hands", span), span=span, size=size)

    def _requires(self, span: Span, condition: Expression) -> Declaration:
        name = Name(" ".join(condition.span.text.split()), span)
        return tree.Requires(name=name, span=span, condition=condition)

    def _option(
        self, span: Span, name: Name, value: Expression, allowed: Expression | None
    ) -> Declaration:
        return tree.Option(name=name, span=span, value=value, allowed=allowed)

    def _kind(self, span: Span, name: Name, members: Names | None) -> Declaration:
        return tree.Kind(name=name, span=span, members=members or ())

    def _add(self, span: Span, name: Name, owner: Name) -> Declaration:
        return tree.Add(name=name, span=span, owner=owner)

    def _add_argument(self, span: Span, argument: Binder, move: Name) -> Declaration:
        return tree.AddArgument(name=argument.name, span=span, owner=move, argument=argument)

    def _state(
        self,
        span: Span,
        lasting: bool | None,
        name: Name,
        index: Name | None,
        type: tree.TypeName,
        value: Expression | None,
        seen: Name | None,
    ) -> Declaration:
        return tree.State(
            kind="state",
            name=name,
            span=span,
            index=index,
            type=type,
            value=value,
            seen=seen,
            lasting=bool(lasting),
        )

    def _place(
        self, span: Span, name: Name, index: Name | None, type: tree.TypeName, seen: Name | None
    ) -> Declaration:
        return tree.State(kind="place", name=name, span=span, index=index, type=type, seen=seen)

    def _define(
        self,
        span: Span,
        name: Name,
        parameters: tuple[tree.Parameter, ...] | None,
        moves: Names | None,
        type: tree.TypeName | None,
        value: Expression,
    ) -> Declaration:
        return tree.Define(
            name=name,
            span=span,
            parameters=parameters or (),
            moves=moves or (),
            type=type,
            value=value,
        )

    def _case(self, span: Span, name: Name, owner: Name | None, *rest: Any) -> tree.Case:
        *clauses, value = rest
        return tree.Case(
            kind="case", name=name, span=span, owner=owner, clauses=tuple(clauses), value=value
        )

    def _adjust(self, span: Span, name: Name, owner: Name, *rest: Any) -> Declaration:
        *clauses, value = rest
        return tree.Case(
            kind="adjust", name=name, span=span, owner=owner, clauses=tuple(clauses), value=value
        )

    def _rule(self, span: Span, name: Name, moves: Names, *clauses: Clause) -> Declaration:
        return tree.Rule(kind="rule", name=name, span=span, moves=moves, clauses=clauses)

    def _advice(self, span: Span, name: Name, moves: Names, *clauses: Clause) -> Declaration:
        return tree.Rule(kind="advice", name=name, span=span, moves=moves, clauses=clauses)

    def _score(
        self, span: Span, name: Name, recipient: Expression | Binder, *clauses: Clause
    ) -> Declaration:
        return tree.Score(name=name, span=span, recipient=recipient, clauses=clauses)

    def _invariant(
        self, span: Span, name: Name, hook: Hook | None, condition: Expression
    ) -> Declaration:
        return tree.Invariant(name=name, span=span, hook=hook, condition=condition)

    def _tell(
        self, span: Span, name: Name, each: Binder | None, hook: Hook, *clauses: Clause
    ) -> Declaration:
        return tree.Tell(name=name, span=span, each=each, hook=hook, clauses=clauses)

    def _note(self, span: Span, name: Name, hook: Hook | None) -> Declaration:
        return tree.Routine(kind="note", name=name, span=span, hook=hook)

    def _term(self, span: Span, name: Name) -> Declaration:
        return tree.Term(name=name, span=span)

    def _question(
        self,
        span: Span,
        name: Name,
        each: Binder | None,
        value: Expression,
        allowed: Expression | None,
    ) -> Declaration:
        return tree.Question(name=name, span=span, each=each, value=value, allowed=allowed)

    def _penalty(self, span: Span, name: Name, each: Binder, value: Expression) -> Declaration:
        return tree.Penalty(name=name, span=span, each=each, value=value)

    def _grid(self, span: Span, name: Name, rows: Name, columns: Name) -> Declaration:
        return tree.Grid(name=name, span=span, rows=rows, columns=columns)

    def _display(
        self, span: Span, name: Name, each: Binder | None, style: Name | None, value: Expression
    ) -> Declaration:
        return tree.Figure(
            kind="display", name=name, span=span, each=each, style=style, value=value
        )

    def _measure(self, span: Span, name: Name, value: Expression) -> Declaration:
        return tree.Figure(kind="measure", name=name, span=span, value=value)

    def _role(self, span: Span, name: Name, value: Expression) -> Declaration:
        return tree.Figure(kind="role", name=name, span=span, value=value)

    def _odds(self, span: Span, name: Name, value: Expression) -> Declaration:
        return tree.Figure(kind="odds", name=name, span=span, value=value)

    def _move(
        self, span: Span, name: Name, arguments: tuple[Binder, ...] | None, groups: Names | None
    ) -> Declaration:
        return tree.Move(name=name, span=span, arguments=arguments or (), groups=groups or ())

    def _phase(self, span: Span, name: Name, hook: Hook | None) -> Declaration:
        return tree.Routine(kind="phase", name=name, span=span, hook=hook)

    def _effect(self, span: Span, name: Name, hook: Hook) -> Declaration:
        return tree.Routine(kind="effect", name=name, span=span, hook=hook)

    def _each_deal(self, span: Span) -> Declaration:
        return self._phase(span, Name(EACH_DEAL, span), None)

    def _at_start(self, span: Span) -> Declaration:
        return self._phase(span, Name(AT_START, span), None)

    def _at_least(self, span: Span, low: Expression) -> Expression:
        return tree.Range(span, low, tree.Number(span, limits.INTEGER))

    def _type(self, span: Span, name: Name, optional: Name | None) -> tree.TypeName:
        return tree.TypeName(name, optional=bool(optional))

    def _set_type(self, span: Span, name: Name) -> tree.TypeName:
        return tree.TypeName(name, many=True)

    def _parameter(self, span: Span, name: Name, type: tree.TypeName | None) -> tree.Parameter:
        return tree.Parameter(name, type)

    def _argument(self, span: Span, secret: Name | None, name: Name, domain: Expression) -> Binder:
        return Binder(name, domain, bool(secret))

    def _hook(self, span: Span, side: Name, step: Name) -> Hook:
        return Hook(cast(Side, side.text), step)

    def _reference(
        self, span: Span, first: Name, second: Name | None, present: Name | None
    ) -> tree.Reference:
        return tree.Reference(second or first, first if second else None, bool(present))
