"""A deal that bots really played under the rules, told in words and pictures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import Factory, define

from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.handbook import pictures
from tarneeb_dsl.handbook.document import Block, Items, Paragraph, Picture, Pictures
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.types import SEAT
from tarneeb_dsl.words.statements import is_idle
from tarneeb_dsl.words.translator import Translator, capitalised

_ROUNDS_DRAWN = 2
_MOST_ASIDES = 6


def _is_open_place(name: str | None, model: RuleModel) -> bool:
    """Whether it is one face-up card in front of each seat."""
    place = model.state.get(name or "")
    return bool(place and place.index == SEAT and not place.type.many and place.seen == "all")


@define
class _Round:
    """Cards put face up before the seats, and what was told as they were cleared."""

    cards: dict[int, str] = Factory(dict)
    told: list[str] = Factory(list)
    is_over: bool = False


class Sample:
    """The account of one played deal."""

    def __init__(self, events: Sequence[ev.Event], translator: Translator) -> None:
        self._events, self._translator, self._model = events, translator, translator.model

    def blocks(self) -> Iterator[Block]:
        """The hands, the first rounds and the end of the deal."""
        translator, events = self._translator, self._events
        moves = [at for at, event in enumerate(events) if isinstance(event, ev.Moved)]
        plays = [at for at in moves if self._starts_round(at)]
        detail = [at for at in moves if self._is_detail(events[at])]
        first_move = moves[0] if moves else len(events)
        start = plays[0] if plays else detail[0] if detail else len(events)
        yield Paragraph(
            translator.say("handbook.sample", dealer=translator.seat(self._model.table.seats - 1))
        )
        at_first, at_start = self._hands(first_move), self._hands(start)
        if any(at_first):
            yield Pictures([pictures.hands(at_first, translator)])
        yield from self._told(events[:start])
        if at_start != at_first and any(at_start) and start < len(events):
            yield Paragraph(translator.say("handbook.hands_now"))
            yield Pictures([pictures.hands(at_start, translator)])
        if drawn := list(self._rounds(events[start:])):
            yield Paragraph(translator.say("handbook.play_begins"))
            yield Pictures(drawn)
        elif detail:
            opening = [events[at] for at in detail[: 2 * self._model.table.seats]]
            yield Paragraph(translator.say("handbook.play_begins"))
            yield from self._told(opening, verbose=True)
        if start < len(events):
            end = moves[-1] + 1
            if asides := self._lines(events[start:end]):
                yield Paragraph(translator.say("handbook.during_play"))
                if len(asides) > _MOST_ASIDES:
                    asides[_MOST_ASIDES:] = ["…"]
                yield Items(asides)
            yield Paragraph(translator.say("handbook.play_ends"))
            yield from self._told(events[end:])

    def _is_detail(self, event: ev.Event) -> bool:
        return isinstance(event, ev.Moved) and self._model.moves[event.name].verbose

    def _only_declines(self, event: ev.Event) -> bool:
        """Whether it is a move that the book never names, since it does nothing."""
        return isinstance(event, ev.Moved) and is_idle(event.name, self._model)

    def _starts_round(self, at: int) -> bool:
        following = self._events[at + 1]
        return isinstance(following, ev.CardsMoved) and _is_open_place(following.place, self._model)

    def _hands(self, until: int) -> list[list[str]]:
        held: list[list[str]] = [[] for _ in range(self._model.table.seats)]
        for event in self._events[:until]:
            if isinstance(event, ev.CardsMoved):
                cards = event.cards or ()
                held = [[card for card in hand if card not in cards] for hand in held]
                if event.place == "hand" and isinstance(event.owner, int):
                    held[event.owner] += cards
        return held

    def _lines(self, events: Sequence[ev.Event], verbose: bool = False) -> list[str]:
        told = (it for it in events if not (isinstance(it, ev.Began) or self._only_declines(it)))
        return [line.strip() for line in Narrator(self._translator, verbose).tell(told)]

    def _told(self, events: Sequence[ev.Event], verbose: bool = False) -> Iterator[Block]:
        if lines := self._lines(events, verbose):
            yield Items(lines)

    def _rounds(self, events: Sequence[ev.Event]) -> Iterator[Picture]:
        narrator, rounds = Narrator(self._translator, verbose=True), [_Round()]
        for event in events:
            last = rounds[-1]
            if isinstance(event, ev.Moved | ev.Scored) and last.is_over:
                rounds.append(_Round())
            elif isinstance(event, ev.Told) and last.is_over and not last.told:
                last.told.append(capitalised(narrator.say(event)))
            elif isinstance(event, ev.CardsMoved) and event.cards:
                if _is_open_place(event.place, self._model) and isinstance(event.owner, int):
                    last.cards[event.owner] = event.cards[0]
                last.is_over |= _is_open_place(event.source, self._model)
        for it in [it for it in rounds if it.cards][:_ROUNDS_DRAWN]:
            yield pictures.cards_on_table(it.cards, " ".join(it.told), self._translator)
