"""Works out the rules' `display`s for one viewer."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import dropwhile, groupby
from typing import Literal

from tarneeb_dsl.app.play.memo import Memo
from tarneeb_dsl.app.play.table import Cell, Display, Style
from tarneeb_dsl.app.values import Value
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.evaluation import DisplayValue, Evaluator
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import SPECTATOR
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.types import CARD_SET, SEAT, Type
from tarneeb_dsl.words.translator import Translator, capitalised


class TableReader:
    """Reads a masked state, of which the slots in `seen` are known, with this deal's events."""

    def __init__(
        self,
        ruleset: CompiledRuleset,
        translator: Translator,
        viewer: int,
        state: Sequence[int],
        seen: Collection[int],
        events: Sequence[ev.Event],
        memo: Memo,
    ) -> None:
        self._ruleset, self._translator, self._viewer = ruleset, translator, viewer
        self._state, self._seen, self._events, self._memo = state, seen, events, memo
        self._public_state = ruleset.visibility(SPECTATOR).masked_state(state)

    def displays(self) -> Iterator[Display]:
        """The rules' displays, and then whatever they leave out that the viewer needs to see."""
        model = self._ruleset.model
        for figure in model.figures_of("display"):
            if self._viewer != SPECTATOR or not _reads_the_player(figure):
                yield from self._evaluated(figure)
        for part in _undisplayed(model):
            yield from self._declared(part)

    def _value(self, number: int, type: Type) -> Value:
        return Value.of(self._ruleset.table.to_plain(number, type), type, self._translator)

    def _slots(self, part: p.State) -> list[tuple[Value | None, int]]:
        base, index = self._ruleset.machine.layout[part.name], part.index
        if index is None:
            return [(None, base)]
        return [(self._value(it, index), base + it) for it in self._ruleset.table.values_of(index)]

    def _evaluated(self, figure: p.Figure) -> Iterator[Display]:
        values = self._values_of(figure)
        worded = self._memo.get(
            ("words", figure.name), values, lambda: [*self._worded(figure, values)]
        )
        for display in worded:
            yield display
            if display.place and (before := self._before_clearing(display.place)):
                yield before

    def _values_of(self, figure: p.Figure) -> list[DisplayValue]:
        """A display that does not read the player is the same for all, and is worked out once."""

        def evaluate(state: Sequence[int]) -> list[DisplayValue]:
            return [*Evaluator(self._ruleset, state).display(figure, self._viewer)]

        if _reads_the_player(figure):
            return evaluate(self._state)
        public = self._public_state
        return self._memo.get(("values", figure.name), public, lambda: evaluate(public))

    def _worded(self, figure: p.Figure, values: list[DisplayValue]) -> Iterator[Display]:
        type = figure.each.domain.type.one if figure.each else None
        labels, cells = [], []
        for shown in values:
            member = self._value(shown.member, type) if type and shown.member is not None else None
            labels.append(capitalised(self._translator.label(figure, shown.placeholders)))
            cells.append(Cell(member, Value.of(shown.value, figure.value.type, self._translator)))
        name, style = figure.name, _style_of(figure)
        if type is None or len(set(labels)) != 1:
            for label, cell in zip(labels, cells, strict=True):
                yield Display(name, label, "fact", "fan" if style == "rows" else style, (cell,))
        elif place := self._played_place(figure):
            yield Display(name, labels[0], "seats", "played", tuple(cells), place)
        elif type == SEAT and style != "rows":
            yield Display(name, labels[0], "seats", style, tuple(cells))
        else:
            layout: Literal["rows", "named"] = "rows" if style == "rows" else "named"
            yield Display(name, labels[0], layout, style, tuple(cells))

    def _played_place(self, figure: p.Figure) -> str | None:
        """The place that a display shows for each seat, if it holds one card for each."""
        is_by_seat = figure.each and figure.each.domain.type.one == SEAT
        if figure.style or not is_by_seat or not isinstance(figure.value, e.StateValue):
            return None
        part = self._ruleset.model.state[figure.value.name]
        return part.name if _holds_played_cards(part) else None

    def _before_clearing(self, place: str) -> Display | None:
        """The cards that a place had when it was last cleared.

        They are named after the phase that put them there, if a `term` has its name.
        """

        def leaves(event: ev.Event) -> bool:
            return isinstance(event, ev.CardsMoved) and event.source == place

        from_last_clearing = dropwhile(lambda it: not leaves(it), reversed(self._events))
        runs = groupby(from_last_clearing, leaves)
        if (last_run := next(runs, None)) is None:
            return None
        cleared = [it for it in last_run[1] if isinstance(it, ev.CardsMoved)][::-1]
        earlier = (it for _, run in runs for it in run if isinstance(it, ev.Moved))
        phases = next((it.phases for it in earlier), ())
        inputs = (cleared, phases)
        return self._memo.get(("last", place), inputs, lambda: self._last_played(place, *inputs))

    def _last_played(
        self, place: str, cleared: Sequence[ev.CardsMoved], phases: Sequence[str]
    ) -> Display:
        model, translator = self._ruleset.model, self._translator
        phase = next((it for it in phases[::-1] if model.part(it, "term")), "")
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
        owner = cleared[-1].owner
        is_taken = model.state[cleared[-1].place].index == SEAT
        taker = owner if is_taken and isinstance(owner, int) else None
        return Display(f"last {place}", label, "seats", "last_played", cells, place, taker)

    def _declared(self, part: p.State) -> Iterator[Display]:
        """State or a place that has no display, if it is seen and has been set."""
        initial = self._ruleset.machine.layout.named[part.name].initial
        type = CARD_SET if part.is_place else part.type
        cells = tuple(
            Cell(owner, self._value(self._state[slot], type))
            for owner, slot in self._slots(part)
            if slot in self._seen and self._state[slot] != initial
        )
        label = capitalised(self._translator.term(part))
        style: Style = "fan" if type.base == "card" else "text"
        if _holds_played_cards(part) and part.seen == "all":
            yield Display(part.name, label, "seats", "played", cells, part.name)
            if before := self._before_clearing(part.name):
                yield before
        elif cells and part.index:
            yield Display(
                part.name, label, "seats" if part.index == SEAT else "named", style, cells
            )
        elif cells:
            yield Display(part.name, label, "fact", style, cells)


def _holds_played_cards(part: p.State) -> bool:
    return part.is_place and part.index == SEAT and not part.type.many


def _style_of(figure: p.Figure) -> Style:
    if figure.style and figure.style != "order":
        return figure.style
    if figure.value.type.base != "card":
        return "text"
    return "rows" if figure.each and figure.each.domain.type.base == "symbol" else "fan"


@lru_cache(maxsize=64)
def _undisplayed(model: RuleModel) -> list[p.State]:
    """With no display, all that the rules declare. Otherwise the shared places that none reads."""
    figures = model.figures_of("display")
    declared = [part for part in model.state.values() if part.origin]
    if not figures:
        return declared
    read = {it.name for fig in figures for it in fig.value.walk() if isinstance(it, e.StateValue)}
    return [it for it in declared if it.is_place and not it.index and it.name not in read]


@lru_cache(maxsize=1024)
def _reads_the_player(figure: p.Figure) -> bool:
    roots = [figure.value, figure.when, figure.each and figure.each.domain, *figure.placeholders]
    inside = (it for root in roots if root for it in root.walk())
    return any(isinstance(it, e.Variable) and it.name == "player" for it in inside)
