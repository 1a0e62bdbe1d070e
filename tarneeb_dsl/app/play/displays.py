"""Works out the rules' `display`s, for the viewers of one language."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tarneeb_dsl.app.play.memo import Memo
from tarneeb_dsl.app.play.seen_deal import Clearing, SeenDeal
from tarneeb_dsl.app.play.table import Cell, Display, Style
from tarneeb_dsl.app.values import Value
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.evaluation import DisplayValue, Evaluator
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.slots_read import slots_read
from tarneeb_dsl.games.visibility import SPECTATOR
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.types import CARD_SET, SEAT, Type
from tarneeb_dsl.words.translator import Translator, capitalised


class _Dependencies(NamedTuple):
    """A display with what it reads: these slots of the state, and perhaps `player`."""

    figure: p.Figure
    slots: list[int]
    reads_the_player: bool


class DisplayReader:
    """Evaluates and words a display again only when something that it reads has changed."""

    def __init__(self, ruleset: CompiledRuleset, translator: Translator) -> None:
        self._ruleset, self._translator, self._memo = ruleset, translator, Memo()
        self._figures, self._undisplayed = _dependencies(ruleset), _undisplayed(ruleset.model)

    def displays(
        self,
        viewer: int,
        state: Sequence[int],
        masked: Sequence[int],
        seen: Collection[int],
        deal: SeenDeal,
    ) -> list[Display]:
        """The rules' displays, and then whatever they leave out that the viewer needs to see.

        `masked` is the state for the viewer, who knows the slots in `seen`.
        """
        # When a deal ends, each viewer in turn is shown both its last table and the next deal's.
        is_over = isinstance(deal.events[-1], ev.Ended)
        public = self._memo.get(("public", is_over), list(state), lambda: self._public(state))
        found: list[Display] = []
        for figure, slots, reads_the_player in self._figures:
            if not reads_the_player:
                found += public[figure]
            elif viewer != SPECTATOR:
                found += self._evaluated(figure, slots, masked, viewer)
        for part in self._undisplayed:
            found += self._declared(part, masked, seen)
        return [*self._with_last_played(found, deal)]

    def _public(self, state: Sequence[int]) -> dict[p.Figure, list[Display]]:
        """A display that does not read the player is the same for all: as a spectator sees it."""
        masked = self._ruleset.visibility(SPECTATOR).masked_state(state)
        return {
            figure: self._evaluated(figure, slots, masked, SPECTATOR)
            for figure, slots, reads_the_player in self._figures
            if not reads_the_player
        }

    def _with_last_played(self, displays: list[Display], deal: SeenDeal) -> Iterator[Display]:
        for display in displays:
            yield display
            if display.place in deal.clearings:
                yield self._last_played(display.place, deal.clearings[display.place])

    def _value(self, number: int, type: Type) -> Value:
        return Value.of(self._ruleset.table.to_plain(number, type), type, self._translator)

    def _slots(self, part: p.State) -> list[tuple[Value | None, int]]:
        base, index = self._ruleset.machine.layout[part.name], part.index
        if index is None:
            return [(None, base)]
        return [(self._value(it, index), base + it) for it in self._ruleset.table.values_of(index)]

    def _evaluated(
        self, figure: p.Figure, slots: Sequence[int], state: Sequence[int], player: int
    ) -> list[Display]:
        def evaluate() -> list[Display]:
            return [*self._worded(figure, Evaluator(self._ruleset, state).display(figure, player))]

        return self._memo.get((figure, player), [state[slot] for slot in slots], evaluate)

    def _labelled_cell(self, figure: p.Figure, at: int, shown: DisplayValue) -> tuple[str, Cell]:
        """When a display changes, it is mostly in one cell."""

        def word() -> tuple[str, Cell]:
            member = None
            if figure.each and shown.member is not None:
                member = self._value(shown.member, figure.each.domain.type.one)
            label = capitalised(self._translator.label(figure, shown.placeholders))
            return label, Cell(member, Value.of(shown.value, figure.value.type, self._translator))

        return self._memo.get(("cell", figure, at), shown, word)

    def _worded(self, figure: p.Figure, values: Iterable[DisplayValue]) -> Iterator[Display]:
        type = figure.each.domain.type.one if figure.each else None
        labelled = [self._labelled_cell(figure, at, shown) for at, shown in enumerate(values)]
        labels, cells = [label for label, _ in labelled], [cell for _, cell in labelled]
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

    def _last_played(self, place: str, clearing: Clearing) -> Display:
        """The cards that a place had when it was last cleared.

        They are named after the phase that put them there, if a `term` has its name.
        """
        return self._memo.get(("last", place), clearing, lambda: self._cleared(place, clearing))

    def _cleared(self, place: str, clearing: Clearing) -> Display:
        cleared, phases = clearing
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

    def _declared(
        self, part: p.State, state: Sequence[int], seen: Collection[int]
    ) -> Iterator[Display]:
        """State or a place that has no display, if it is seen and has been set."""
        initial = self._ruleset.machine.layout.named[part.name].initial
        type = CARD_SET if part.is_place else part.type
        cells = tuple(
            Cell(owner, self._value(state[slot], type))
            for owner, slot in self._slots(part)
            if slot in seen and state[slot] != initial
        )
        label = capitalised(self._translator.term(part))
        style: Style = "fan" if type.base == "card" else "text"
        if _holds_played_cards(part) and part.seen == "all":
            yield Display(part.name, label, "seats", "played", cells, part.name)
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


@lru_cache(maxsize=64)
def _dependencies(ruleset: CompiledRuleset) -> list[_Dependencies]:
    return [
        _Dependencies(it, slots_read(ruleset, it, with_domain=True), _reads_the_player(it))
        for it in ruleset.model.figures_of("display")
    ]


def _reads_the_player(figure: p.Figure) -> bool:
    roots = [figure.value, figure.when, figure.each and figure.each.domain, *figure.placeholders]
    inside = (it for root in roots if root for it in root.walk())
    return any(isinstance(it, e.Variable) and it.name == "player" for it in inside)
