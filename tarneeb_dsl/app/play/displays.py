"""What the rules' `display`s show to one seat: columns by seat, and facts of the whole table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import frozen

from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.table import Plain
from tarneeb_dsl.model.types import CARD_SET, SEAT, Type
from tarneeb_dsl.words.translator import Translator, capitalised


@frozen
class Column:
    heading: str
    cells: list[str]


class Displays:
    """`state` is masked, and `events` are this deal's, as the seat saw them."""

    def __init__(
        self,
        ruleset: CompiledRuleset,
        translator: Translator,
        seat: int,
        state: Sequence[int],
        events: Sequence[ev.Event],
    ) -> None:
        self._ruleset, self._translator, self._seat = ruleset, translator, seat
        self._state, self._events = state, events
        self._seats = range(ruleset.table.seats)
        self.columns: list[Column] = []
        self.facts: list[str] = []
        self.laid_out: set[str] = set()
        """The places that have a column, with one card for each seat."""
        for figure in ruleset.model.figures_of("display"):
            self._add(figure)
        if not ruleset.model.figures_of("display"):
            self._add_all_state()

    def _value(self, figure: p.Figure, expression: e.Expression, variables: dict[str, int]) -> int:
        evaluate = self._ruleset.evaluator(expression, figure, *variables)
        return evaluate(self._state, *variables.values())

    def _members(self, figure: p.Figure) -> Iterator[tuple[int, dict[str, int]]]:
        variables, each = {"player": self._seat}, figure.each
        if each is None:
            yield 0, variables
            return
        found: Sequence[int]
        if each.domain.type.base != "int":
            found = members(self._value(figure, each.domain, variables))
        else:
            found = [self._value(figure, it, variables) for it in each.domain.children]
            if isinstance(each.domain, e.Range):
                found = range(found[0], found[1] + 1, each.domain.step)
        yield from ((member, {**variables, each.variable: member}) for member in found)

    def _said(self, value: Plain, type: Type) -> str:
        if value is None or value == []:
            return ""
        if type.base == "card" and isinstance(value, list):
            return self._translator.value(value[::-1], type)
        return self._translator.value(value, type)

    def _add(self, figure: p.Figure) -> None:
        plain, translator = self._ruleset.table.to_plain, self._translator
        shown: dict[int, tuple[str, str]] = {}
        for member, variables in self._members(figure):
            if not figure.when or self._value(figure, figure.when, variables):
                values = {
                    it.span.text: plain(self._value(figure, it, variables), it.type)
                    for it in figure.placeholders
                }
                value = plain(self._value(figure, figure.value, variables), figure.value.type)
                label = capitalised(translator.label(figure, values))
                shown[member] = (label, self._said(value, figure.value.type))
        labels = {label for label, _ in shown.values()}
        if not figure.each or len(labels) != 1:
            self.facts += [f"{label}: {said}" for label, said in shown.values() if said]
            return
        [label], type = labels, figure.each.domain.type.one
        cells = {member: said for member, (_, said) in shown.items()}
        if type == SEAT:
            self._add_column(figure, Column(label, [cells.get(seat, "") for seat in self._seats]))
        elif type.base == "symbol" and figure.value.type.base == "card":
            self._add_list(label, [said for said in cells.values() if said])
        else:
            named = ((translator.value(plain(it, type), type), said) for it, said in cells.items())
            self._add_list(label, [f"{name}: {said}" for name, said in named if said], " · ")

    def _add_list(self, label: str, items: list[str], joint: str = "") -> None:
        if items and joint:
            self.facts.append(f"{label} ({joint.join(items)})")
        elif items:
            self.facts += [f"{label}: {items[0]}", *items[1:]]

    def _add_column(self, figure: p.Figure, column: Column) -> None:
        value = figure.value
        place = self._ruleset.model.state[value.name] if isinstance(value, e.StateValue) else None
        if not (place and place.is_place and place.index == SEAT and not place.type.many):
            self.columns += [column] * any(column.cells)
            return
        self.laid_out.add(place.name)
        if before := self._before_clearing(place.name):
            self.columns += [column, before]
        elif any(column.cells):
            self.columns.append(column)

    def _before_clearing(self, place: str) -> Column | None:
        """The cards that a column had when it was last cleared.

        They are named after the phase that put them there, if a `term` has its name.
        """

        def leaves(event: ev.Event) -> bool:
            return isinstance(event, ev.CardsMoved) and event.source == place

        model, last, phase = self._ruleset.model, None, ""
        for is_clearing, group in groupby(self._events, leaves):
            events = list(group)
            if is_clearing:
                last = (phase, [it for it in events if isinstance(it, ev.CardsMoved)])
            for moved in (it for it in events if isinstance(it, ev.Moved)):
                phase = next((it for it in moved.phases[::-1] if model.part(it, "term")), "")
        if last is None:
            return None
        translator, (phase, cleared) = self._translator, last
        cards = {it.source_owner: translator.cards(it.cards or ()) for it in cleared if it.cards}
        if phase:
            heading = translator.say("play.last", noun=translator.noun(phase).forms[0])
        else:
            heading = translator.say("play.before")
        return Column(heading, [cards.get(seat, "") for seat in self._seats])

    def _add_all_state(self) -> None:
        """For rules with no display: whatever they declare, if it is seen and has been set."""
        ruleset, translator = self._ruleset, self._translator
        seen, plain = ruleset.visibility(self._seat).slots, ruleset.table.to_plain
        for name, part in ruleset.model.state.items():
            region, type = ruleset.machine.layout.named[name], part.type
            cells = {
                slot - region.base: self._said(
                    plain(self._state[slot], CARD_SET if part.is_place else type),
                    CARD_SET if part.is_place else type,
                )
                for slot in region.slots
                if part.origin and slot in seen and self._state[slot] != region.initial
            }
            label = capitalised(translator.term(part))
            if cells and part.index == SEAT:
                self.columns.append(Column(label, [cells.get(seat, "") for seat in self._seats]))
            elif index := part.index:
                named = (
                    (translator.value(plain(it, index), index), said) for it, said in cells.items()
                )
                self._add_list(label, [f"{owner}: {said}" for owner, said in named], " · ")
            elif cells:
                self.facts.append(f"{label}: {cells[0]}")
