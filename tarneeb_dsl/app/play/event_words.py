"""Puts events into words, for the viewers of one language."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from attrs import evolve

from tarneeb_dsl.app.play.deal_log import cards_seen
from tarneeb_dsl.app.play.table import TableEvent
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.words.translator import Translator, capitalised


class EventWords:
    """Keeps the last run of events with their words, since the next viewer's is mostly the same.

    Words go only to a viewer who brings an equal event.
    """

    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._brief, self._full = Narrator(translator), Narrator(translator, verbose=True)
        self._last_run: list[tuple[ev.Event, TableEvent]] = []

    def for_viewer(self, viewer: int, events: Sequence[ev.Event]) -> tuple[TableEvent, ...]:
        """Each event in words. The events are as this viewer sees them."""
        run = []
        for event, last in zip_longest(events, self._last_run[: len(events)]):
            is_same = last and (last[0] is event or last[0] == event)
            run.append(last if is_same else (event, self._worded(event)))
        self._last_run = run
        return tuple(
            self._with_cards_seen(viewer, event, worded, following)
            for (event, worded), following in zip_longest(run, events[1:])
        )

    def _worded(self, event: ev.Event) -> TableEvent:
        words = self._full.say(event)
        is_detail = not (words and self._brief.say(event))
        seat: int | None = None
        cards: tuple[str, ...] = ()
        match event:
            case ev.Moved():
                words, seat = without_secrets(words), event.seat
            case ev.CardsMoved() | ev.Shown():
                cards = event.cards or ()
                if event.place == "hand" and isinstance(event.owner, int):
                    seat = event.owner
        return TableEvent(event.kind, capitalised(words), is_detail, seat, cards)

    def _with_cards_seen(
        self, viewer: int, event: ev.Event, worded: TableEvent, following: ev.Event | None
    ) -> TableEvent:
        """Cards that come into a viewer's sight are named, if nothing else names them."""
        if worded.words or not isinstance(event, ev.CardsMoved):
            return worded
        words = " ".join(cards_seen(self._translator, viewer, event))
        if not words or _tells(following, worded.cards):
            return worded
        return evolve(worded, words=capitalised(words))


def without_secrets(words: str) -> str:
    """The words of a move, without the question mark that stands for each secret argument."""
    return words.replace(" ?", "")


def _tells(event: ev.Event | None, cards: Sequence[str]) -> bool:
    """Whether the event is a `tell` that names all these cards, so they need no other words."""
    if not isinstance(event, ev.Told):
        return False
    values = event.values.values()
    named = [it for value in values for it in (value if isinstance(value, list) else [value])]
    return all(card in named for card in cards)
