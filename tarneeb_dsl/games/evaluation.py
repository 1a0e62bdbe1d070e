"""Evaluates the rules' expressions in one state: placeholders, domains and `display`s."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.table import Plain


@frozen
class DisplayValue:
    """What a `display` shows for one member of its `for`, or for None if it has no `for`."""

    member: int | None
    value: Plain
    placeholders: dict[str, Plain]


@frozen
class Evaluator:
    """Evaluates expressions in one state. Its methods may raise a `Fault` that names `part`."""

    ruleset: CompiledRuleset
    state: Sequence[int]

    def number(
        self, expression: e.Expression, part: p.Part, variables: Mapping[str, int] = {}
    ) -> int:
        """The value as the machine holds it."""
        evaluate = self.ruleset.evaluator(expression, part, *variables)
        return evaluate(self.state, *variables.values())

    def plain(
        self, expression: e.Expression, part: p.Part, variables: Mapping[str, int] = {}
    ) -> Plain:
        """The value as it stands in JSON, and as a `Translator` takes it."""
        number = self.number(expression, part, variables)
        return self.ruleset.table.to_plain(number, expression.type)

    def members(
        self, domain: e.Expression, part: p.Part, variables: Mapping[str, int] = {}
    ) -> Sequence[int]:
        """The members of a set, a range or a list of numbers."""
        if domain.type.base != "int":
            return members(self.number(domain, part, variables))
        numbers = [self.number(child, part, variables) for child in domain.children]
        if isinstance(domain, e.Range):
            return range(numbers[0], numbers[1] + 1, domain.step)
        return numbers

    def placeholders(
        self, part: p.Part, variables: Mapping[str, int] = {}, text: p.Text | None = None
    ) -> dict[str, Plain]:
        """The value of each placeholder by its text: in all a part's words, or in one `text`."""
        if text is None:
            found = part.placeholders
        else:
            found = [piece.value for piece in text if isinstance(piece, p.Placeholder)]
        return {it.span.text: self.plain(it, part, variables) for it in found}

    def display(self, figure: p.Figure, player: int) -> Iterator[DisplayValue]:
        """What a `display` shows to a seat, for each member for which its `when` holds."""
        each, seat, in_words = figure.each, {"player": player}, figure.placeholders
        for member in self.members(each.domain, figure, seat) if each else [None]:
            variables = {**seat, each.variable: member} if each and member is not None else seat
            if figure.when is None or self.number(figure.when, figure, variables):
                placeholders = {it.span.text: self.plain(it, figure, variables) for it in in_words}
                value = self.plain(figure.value, figure, variables)
                yield DisplayValue(member, value, placeholders)
