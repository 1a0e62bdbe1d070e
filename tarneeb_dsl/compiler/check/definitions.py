"""Everything that an expression can name: the table, options, state, defines and arguments.

These refer to one another in any order, so each is checked when it is first wanted.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from attrs import evolve

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.check import operators, options, predefined, states, table_and_deck
from tarneeb_dsl.compiler.check.conditions import ConditionChecker
from tarneeb_dsl.compiler.check.constants import Constants
from tarneeb_dsl.compiler.check.conversions import convert
from tarneeb_dsl.compiler.check.expressions import ExpressionChecker
from tarneeb_dsl.compiler.check.names import BUILT_IN_FUNCTIONS, VALUE_KINDS, Names, identity
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.check.symbols import Symbols
from tarneeb_dsl.compiler.merge.parts import Entry
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.tree import Name
from tarneeb_dsl.diagnostics import AlreadyReported, DiagnosticLog, Label, Mistake
from tarneeb_dsl.model.cards import (
    card_of,
    mask_of,
)
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.table import Table
from tarneeb_dsl.model.types import CARD, CARD_SET, INT, SEAT, SEATS, TEAMS, Type

T = TypeVar("T")
_FAILED = object()
_STANDARD_DECK = mask_of(card_of(suit, rank) for suit in range(4) for rank in range(2, 15))


class Definitions:
    """All that an expression can name, each checked when it is first wanted.

    A module is checked as if at a table of four partners with 52 cards.
    """

    def __init__(self, names: Names, chosen: Mapping[str, object], report: DiagnosticLog) -> None:
        self.names, self._chosen, self._report = names, chosen, report
        self.is_module = names.merged.family.is_module
        self.symbols = Symbols(names, report)
        self.expressions = ExpressionChecker(self)
        self.conditions = ConditionChecker(self.expressions, report)
        self.defines: dict[str, p.Define] = {}
        self._table = Table(
            symbols=tuple(self.symbols.numbers), jokers=table_and_deck.jokers(names, report)
        )
        self._constants = Constants(lambda: self._table, self.defines)
        self._done: dict[Entry, object] = {}
        self._argument_values = 0
        self._heights: dict[Entry, int] = {}
        self._begun: list[Entry] = []
        self._groups: dict[str, list[str]] = {}
        for entry in (*names.all("move"), *names.merged.removed):
            if isinstance(entry.declaration, tree.Move):
                for group in entry.declaration.groups:
                    self._groups.setdefault(group.text, []).append(entry.declaration.name.text)
        for entry in names.all("add"):
            with report.collecting():
                self._add_to_group(entry.declared_as(tree.Add))

    def _add_to_group(self, line: tree.Add) -> None:
        if line.owner.text in self._groups:
            self._groups[line.owner.text] += self.moves_of(line.name)
        elif line.owner.text not in self.symbols.kinds:
            raise self.names.unknown(line.owner, "kind or group of moves", ["kind"], *self._groups)

    def _once(self, entry: Entry, check: Callable[[Entry], T]) -> T:
        name = entry.declaration.name
        if entry in self._begun:
            cycle = [other.declaration.name for other in self._begun[self._begun.index(entry) :]]
            raise Mistake(
                f"`{name.text}` depends on itself: {' → '.join(n.text for n in [*cycle, name])}",
                name.span,
                "A replacement cannot use the part that it replaces. To add to it, write a `case`."
                if entry.declaration.mode == "replace"
                else "There is no recursion. Keep a running value in `state` instead.",
                *(Label(other.span, "part of the circle") for other in cycle[1:]),
            )
        checker = self.expressions
        if entry not in self._done:
            self._done[entry] = _FAILED
            self._begun.append(entry)
            outer, checker.deepest = checker.deepest, checker.depth
            try:
                with self._report.collecting():
                    self._done[entry] = check(entry)
            finally:
                self._begun.pop()
                self._heights[entry], checker.deepest = checker.deepest - checker.depth, outer
        if self._done[entry] is _FAILED:
            raise AlreadyReported
        checker.reach(self._heights[entry], name.span)
        return cast(T, self._done[entry])

    def line(self, kind: str, example: str) -> Entry | None:
        """The line `table`, `deck` or `hands`, which only a module may lack."""
        entry = self.names.get(kind, kind)
        if entry or self.is_module:
            return entry
        if self.names.is_damaged(kind):
            raise AlreadyReported
        raise self.lacks(f"`{kind}` line", example)

    def lacks(self, what: str, example: str) -> Mistake:
        root = self.names.merged.family.roots[0]
        hint = f"Add `{example}`."
        if not root.parents and not self.names.get("each deal", "phase"):
            what, hint = "game", f"Start from one: `ruleset {root.name.text} extends tarneeb`."
        return Mistake(f"these rules have no {what}", root.name.span, hint)

    def table(self, *, with_deck: bool = False) -> Table:
        check = self.expressions
        if not self._table.seats:
            seats, teams = 4, 2
            if line := self.line("table", "table 4 seats, partners opposite"):
                seats, teams = self._once(
                    line,
                    lambda it: table_and_deck.seats_and_teams(it.declared_as(tree.Table), check),
                )
            self._table = evolve(self._table, seats=seats, teams=teams)
        if with_deck and not self._table.deck:
            deck = _STANDARD_DECK
            if line := self.line("deck", "deck 2..A"):
                deck = self._once(
                    line, lambda it: table_and_deck.deck(it.declared_as(tree.Deck), check)
                )
            self._table = evolve(self._table, deck=deck | self._table.joker_cards)
        return self._table

    @with_deep_recursion
    def constant(self, expression: e.Expression) -> int | None:
        return self._constants.value(expression)

    def fixed(self, expression: e.Expression, what: str) -> int:
        if (value := self.constant(expression)) is None:
            raise Mistake(
                f"{what} must be fixed before play, and `{expression.span.text}` is not",
                expression.span,
                "Use numbers and options here. A `rule` can narrow the choice in play.",
            )
        return value

    def hand_size(self) -> e.Expression:
        def check(entry: Entry) -> e.Expression:
            return self.expressions.typed(entry.declared_as(tree.Hands).size, INT, Scope())

        line = self.line("hands", "hands of 13")
        return self._once(line, check) if line else e.Constant(INT, predefined.NOWHERE, 13)

    def value_names(self) -> list[str]:
        built_in = sorted(predefined.RESERVED - {"player", "move"})
        return [*built_in, *self.symbols.numbers, *(joker.name for joker in self._table.jokers)]

    def value(self, name: Name) -> p.State | p.Define | e.Expression | None:
        text, span = name.text, name.span
        if text == "hand_size" and (size := self.constant(self.hand_size())) is not None:
            return e.Constant(INT, span, size, text)
        if text in predefined.STATE or text == predefined.TOP_OF_STOCK.name:
            return predefined.STATE.get(text, predefined.TOP_OF_STOCK)
        if text in predefined.CONSTANTS:
            return e.Constant(
                predefined.CONSTANTS[text][0], span, predefined.CONSTANTS[text][1], text
            )
        if text in predefined.FROM_THE_TABLE:
            type = {"seats": SEATS, "teams": TEAMS, "deck": CARD_SET}[text]
            return e.Constant(type, span, self.table(with_deck=text == "deck").all_of(type), text)
        if (number := self.symbols.numbers.get(text)) is not None:
            return e.Constant(self.symbols.type_of(number), span, number)
        if entry := self.names.get(text, "joker"):
            return e.Constant(CARD, span, entry.declared_as(tree.Joker).card.value)
        if entry := self.names.get(text, *VALUE_KINDS):
            part = self.part(entry)
            return (
                e.Constant(part.type, span, part.value, text)
                if isinstance(part, p.Option)
                else part
            )
        if kind := self.symbols.kinds.get(text):
            return e.Constant(kind.set, span, mask_of(kind.symbols), text)
        return None

    def part(self, entry: Entry) -> p.Option | p.State | p.Define:
        def check(entry: Entry) -> p.Option | p.State | p.Define:
            line = entry.declaration
            if line.name.text in predefined.RESERVED or (
                isinstance(line, tree.Define)
                and line.parameters
                and line.name.text in BUILT_IN_FUNCTIONS
            ):
                raise Mistake(
                    f"`{line.name.text}` is built in", line.name.span, "Choose another name."
                )
            if isinstance(line, tree.Option):
                return options.option(entry, self._chosen, self.expressions, self._table)
            return (
                self._define(entry)
                if isinstance(line, tree.Define)
                else states.state(entry, self.symbols, self.expressions)
            )

        return self._once(entry, check)

    def scope_of(self, define: p.Define | tree.Define) -> Scope:
        if isinstance(define, p.Define):
            moves, parameters = define.moves, dict(define.parameters)
        else:
            moves = tuple(dict.fromkeys(m for name in define.moves for m in self.moves_of(name)))
            parameters = {}
            for parameter in define.parameters:
                name = parameter.name
                if parameter.type is None or name.text in parameters:
                    hint = f"Give each its own name and a type, as in `{name.text}: seat`."
                    raise Mistake(
                        f"the parameter `{name.text}` is incomplete or repeated", name.span, hint
                    )
                parameters[name.text] = self.symbols.resolve(parameter.type)
        scope = Scope.on(moves) if moves else Scope()
        return evolve(scope, variables={**scope.variables, **parameters})

    def _define(self, entry: Entry) -> p.Define:
        line = entry.declared_as(tree.Define)
        scope = self.scope_of(line)
        type = self.symbols.resolve(line.type) if line.type else None
        value = self.expressions.check(line.value, scope)
        if type:
            value = convert(value, type, scope, self)
        cases = self.conditions.cases("case", line.name.text, scope, type)
        define = self.defines[line.name.text] = p.Define(
            **identity(entry),
            parameters=tuple((n.name.text, scope.variables[n.name.text]) for n in line.parameters),
            moves=scope.moves or (),
            type=type or operators.joined_type([value, *(case.value for case in cases)]),
            value=value,
            cases=cases,
        )
        return define

    def is_group(self, name: str) -> bool:
        return name in self._groups

    def groups_of(self, move: str) -> tuple[str, ...]:
        return tuple(group for group, moves in self._groups.items() if move in moves)

    def moves_of(self, name: Name) -> tuple[str, ...]:
        if self.names.get(name.text, "move") or self.names.removed(name.text, "move"):
            return (name.text,)
        if name.text in self._groups:
            return tuple(dict.fromkeys(self._groups[name.text]))
        raise self.names.unknown(name, "move", ["move"], *self._groups)

    def arguments(self, move: str) -> tuple[p.Argument, ...]:
        entry = self.names.get(move, "move") or self.names.removed(move, "move")
        assert entry
        entries = (entry, *self.names.owned("argument", move))
        return tuple(argument for each in entries for argument in self._once(each, self._arguments))

    def _arguments(self, entry: Entry) -> list[p.Argument]:
        line, found = entry.declaration, []
        assert isinstance(line, tree.Move | tree.AddArgument)
        for binder in line.arguments if isinstance(line, tree.Move) else (line.argument,):
            domain = self.expressions.domain(binder.domain, Scope({"player": SEAT}))
            type: Type = domain.type.one
            if type == INT or self.constant(domain) is not None:
                values = self.expressions.fixed_values(domain, "the range of an argument")
            else:
                values = tuple(self.table(with_deck=True).values_of(type))
            self._argument_values += len(values)
            if self._argument_values > limits.MOVES:
                raise Mistake(
                    f"a ruleset has at most {limits.MOVES:,} different moves", domain.span
                )
            named: dict[str, Any] = {
                "kind": "argument",
                "name": binder.name.text,
                "name_span": binder.name.span,
            }
            found.append(
                p.Argument(
                    **identity(entry) | named,
                    type=type,
                    domain=domain,
                    values=tuple(values),
                    secret=binder.secret,
                )
            )
        return found
