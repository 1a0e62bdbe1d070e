"""Puts a match's states and events into the table's messages, for one viewer."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from tarneeb_dsl.app.play import table as t
from tarneeb_dsl.app.play.deal_log import cards_seen
from tarneeb_dsl.app.play.displays import TableReader
from tarneeb_dsl.app.play.memo import Memo
from tarneeb_dsl.app.play.seats import calls, hand_in_order, shown_cards, without_secrets
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import RANKS, cards_in
from tarneeb_dsl.model.types import CARD, TEAM
from tarneeb_dsl.words.translator import Translator, capitalised


class Presenter:
    """Presents a match to a seat or to `SPECTATOR`. With `is_face_up`, nothing is hidden."""

    def __init__(
        self,
        ruleset: CompiledRuleset,
        translator: Translator,
        viewer: int,
        is_face_up: bool = False,
        memo: Memo | None = None,
    ) -> None:
        self._memo = memo or Memo()
        self._ruleset, self.translator, self._viewer = ruleset, translator, viewer
        self.visibility = ruleset.visibility(None if is_face_up else viewer)
        self._brief, self._full = Narrator(translator), Narrator(translator, verbose=True)
        self.info = _table_info(ruleset, translator)

    def table(
        self, state: Sequence[int], events: Sequence[ev.Event], turn: int | None
    ) -> t.TableView:
        """The table in a state. `events` are those of its deal, as `visibility` gives them."""
        ruleset, began = self._ruleset, events[0]
        assert isinstance(began, ev.Began)
        masked, seen = self.visibility.masked_state(state), self.visibility.slots
        reader = TableReader(
            ruleset, self.translator, self._viewer, masked, seen, events, self._memo
        )
        says, shows = calls(self.translator, events), shown_cards(events, ruleset.table.seats)
        seats = tuple(
            t.SeatView(
                card_count=masked[slot].bit_count(),
                cards=tuple(hand_in_order(ruleset, masked, seat)) if slot in seen else None,
                says=tuple(says.get(seat, ())),
                shows=tuple(shows.get(seat, ())),
            )
            for seat, slot in enumerate(ruleset.machine.layout.named["hand"].slots)
        )
        totals = tuple(state[slot] for slot in ruleset.machine.layout.named["score"].slots)
        return t.TableView(began.deal, began.dealer, turn, totals, seats, tuple(reader.displays()))

    def events(self, events: Sequence[ev.Event]) -> tuple[t.TableEvent, ...]:
        """Each event in words."""
        return tuple(self._event(*pair) for pair in zip_longest(events, events[1:]))

    def _event(self, event: ev.Event, following: ev.Event | None) -> t.TableEvent:
        words, is_detail = self._memo.get(
            event.kind, event, lambda: (self._full.say(event), not self._brief.say(event))
        )
        seat: int | None = None
        cards: tuple[str, ...] = ()
        match event:
            case ev.Moved():
                words, seat = without_secrets(words), event.seat
            case ev.CardsMoved() | ev.Shown():
                cards = event.cards or ()
                if event.place == "hand" and isinstance(event.owner, int):
                    seat = event.owner
                if isinstance(event, ev.CardsMoved) and not words and not _tells(following, cards):
                    words = " ".join(cards_seen(self.translator, self._viewer, event))
        return t.TableEvent(event.kind, capitalised(words), is_detail, seat, cards)

    def score(self, events: Sequence[ev.Event]) -> t.DealScore:
        """The score of a deal, from all its events."""
        began, ended = events[0], events[-1]
        assert isinstance(began, ev.Began) and isinstance(ended, ev.Ended)
        moves = [at for at, it in enumerate(events) if isinstance(it, ev.Moved)]
        told = (it for it in events[max(moves, default=0) :] if isinstance(it, ev.Told))
        outcome = tuple(map(capitalised, filter(None, map(self._brief.say, told))))
        entries = tuple(
            t.ScoreEntry(
                it.team, it.points, capitalised(self._brief.reasons(it)), self._brief.rule(it)
            )
            for it in events
            if isinstance(it, ev.Scored) and (it.points or it.base)
        )
        return t.DealScore(began.deal, ended.void, ended.gained, ended.totals, outcome, entries)


def cards_were_gathered(table: t.TableView, events: Sequence[ev.Event]) -> bool:
    """Whether the last move among these events cleared the table's trick."""
    places = {it.place for it in table.displays if it.style == "last_played"}
    for event in reversed(events):
        if isinstance(event, ev.Moved):
            break
        if isinstance(event, ev.CardsMoved) and event.source in places:
            return True
    return False


def _tells(event: ev.Event | None, cards: Sequence[str]) -> bool:
    """Whether the event is a `tell` that names all these cards, so they need no other words."""
    if not isinstance(event, ev.Told):
        return False
    values = event.values.values()
    named = [it for value in values for it in (value if isinstance(value, list) else [value])]
    return all(card in named for card in cards)


def _table_info(ruleset: CompiledRuleset, translator: Translator) -> t.TableInfo:
    table = ruleset.table
    ranks = {card.rank for card in cards_in(table.deck)}
    jokers = map(str, cards_in(table.joker_cards))
    return t.TableInfo(
        title=translator.title(),
        language=translator.language,
        names=tuple(translator.seat(seat) for seat in range(table.seats)),
        teams=tuple(
            t.Team(translator.value(team, TEAM), tuple(table.seats_of(team)))
            for team in range(table.teams)
        ),
        direction=ruleset.model.direction or "counterclockwise",
        ranks=tuple(rank for rank in RANKS if rank in ranks),
        jokers={it: translator.value(it, CARD) for it in jokers},
    )
