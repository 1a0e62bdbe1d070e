"""Works out the piles and the rules' `display`s for one viewer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from tarneeb_dsl.app.play.table import Cell, Display, HiddenPile, VisiblePile
from tarneeb_dsl.app.values import Value
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.evaluation import Evaluator
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import SPECTATOR
from tarneeb_dsl.model.cards import cards_in
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import CARD_SET, SEAT, Type
from tarneeb_dsl.words.translator import Translator, capitalised


class TableReader:
    """Reads a masked state, with this deal's events as the viewer saw them."""

    def __init__(
        self,
        ruleset: CompiledRuleset,
        translator: Translator,
        viewer: int,
        state: Sequence[int],
        events: Sequence[ev.Event],
    ) -> None:
        self._ruleset, self._translator, self._viewer = ruleset, translator, viewer
        self._state, self._events = state, events
        self._seen = ruleset.visibility(viewer).slots

    def piles(self) -> Iterator[VisiblePile | HiddenPile]:
        """Every place where cards lie, the hands included."""
        for part in self._ruleset.model.state.values():
            for owner, slot in self._slots(part) if part.is_place else ():
                if slot in self._seen:
                    cards = tuple(map(str, cards_in(self._state[slot])))
                    yield VisiblePile(part.name, owner, cards)
                else:
                    yield HiddenPile(part.name, owner, self._state[slot].bit_count())

    def displays(self) -> Iterator[Display]:
        """The rules' displays, or all their visible state if they declare no display."""
        figures = self._ruleset.model.figures_of("display")
        for figure in figures:
            if self._viewer != SPECTATOR or not _reads_the_player(figure):
                yield from self._evaluated(figure)
        if not figures:
            yield from self._declared_state()

    def _value(self, number: int, type: Type) -> Value:
        return Value.of(self._ruleset.table.to_plain(number, type), type, self._translator)

    def _slots(self, part: p.State) -> list[tuple[Value | None, int]]:
        base, index = self._ruleset.machine.layout[part.name], part.index
        if index is None:
            return [(None, base)]
        return [(self._value(it, index), base + it) for it in self._ruleset.table.values_of(index)]

    def _evaluated(self, figure: p.Figure) -> Iterator[Display]:
        type = figure.each.domain.type.one if figure.each else None
        labels, cells = [], []
        for shown in Evaluator(self._ruleset, self._state).display(figure, self._viewer):
            member = self._value(shown.member, type) if type and shown.member is not None else None
            labels.append(capitalised(self._translator.label(figure, shown.placeholders)))
            cells.append(Cell(member, Value.of(shown.value, figure.value.type, self._translator)))
        if type is None or len(set(labels)) != 1:
            for label, cell in zip(labels, cells, strict=True):
                yield Display(figure.name, label, "fact", (cell,))
        elif type == SEAT:
            place = self._laid_out_place(figure)
            yield Display(figure.name, labels[0], "seats", tuple(cells), place)
            if place and (before := self._before_clearing(place)):
                yield before
        else:
            is_rows = type.base == "symbol" and figure.value.type.base == "card"
            yield Display(figure.name, labels[0], "rows" if is_rows else "named", tuple(cells))

    def _laid_out_place(self, figure: p.Figure) -> str | None:
        """The place that a display shows, if it holds one card for each seat."""
        if not isinstance(figure.value, e.StateValue):
            return None
        part = self._ruleset.model.state[figure.value.name]
        return part.name if part.is_place and part.index == SEAT and not part.type.many else None

    def _before_clearing(self, place: str) -> Display | None:
        """The cards that a place had when it was last cleared.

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
        cells = tuple(
            Cell(
                Value.of(it.source_owner, SEAT, translator),
                Value.of([*it.cards], CARD_SET, translator),
            )
            for it in cleared
            if it.cards
        )
        if phase:
            label = translator.say("play.last", noun=translator.noun(phase).forms[0])
        else:
            label = translator.say("play.before")
        return Display(f"last {place}", label, "seats", cells, place)

    def _declared_state(self) -> Iterator[Display]:
        """Whatever the rules declare, if it is seen and has been set."""
        for name, part in self._ruleset.model.state.items():
            initial = self._ruleset.machine.layout.named[name].initial
            type = CARD_SET if part.is_place else part.type
            cells = tuple(
                Cell(owner, self._value(self._state[slot], type))
                for owner, slot in self._slots(part)
                if part.origin and slot in self._seen and self._state[slot] != initial
            )
            label = capitalised(self._translator.term(part))
            if cells and part.index:
                yield Display(name, label, "seats" if part.index == SEAT else "named", cells)
            elif cells:
                yield Display(name, label, "fact", cells)


def _reads_the_player(figure: p.Figure) -> bool:
    roots = [figure.value, figure.when, figure.each and figure.each.domain, *figure.placeholders]
    inside = (it for root in roots if root for it in root.walk())
    return any(isinstance(it, e.Variable) and it.name == "player" for it in inside)
