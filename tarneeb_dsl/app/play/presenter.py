"""Puts a match's states and events into the table's messages, for the viewers of one language."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from tarneeb_dsl.app.play import table as t
from tarneeb_dsl.app.play.displays import DisplayReader
from tarneeb_dsl.app.play.event_words import EventWords, without_secrets
from tarneeb_dsl.app.play.hand_order import hand_sorter
from tarneeb_dsl.app.play.memo import Memo
from tarneeb_dsl.app.play.seen_deal import SeenDeal
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import RANKS, cards_in
from tarneeb_dsl.model.types import CARD, TEAM
from tarneeb_dsl.words.translator import Translator, capitalised


class Presenter:
    """Presents a match to any seat, or to `SPECTATOR`. With `is_face_up`, nothing is hidden."""

    def __init__(
        self, ruleset: CompiledRuleset, translator: Translator, is_face_up: bool = False
    ) -> None:
        self._ruleset, self.translator, self._is_face_up = ruleset, translator, is_face_up
        self._brief, self._event_words = Narrator(translator), EventWords(translator)
        self._displays, self._memo = DisplayReader(ruleset, translator), Memo()
        self._sorter = hand_sorter(ruleset)
        self.info = _table_info(ruleset, translator)

    def table(
        self, viewer: int, state: Sequence[int], deal: SeenDeal, turn: int | None
    ) -> t.TableView:
        """The table in a state. `deal` is as this viewer has seen it."""
        regions, began = self._ruleset.machine.layout.named, deal.events[0]
        assert isinstance(began, ev.Began)
        visibility = self._ruleset.visibility(None if self._is_face_up else viewer)
        masked, seen, shows = visibility.masked_state(state), visibility.slots, deal.shown_cards()
        seats = tuple(
            t.SeatView(
                card_count=masked[slot].bit_count(),
                cards=self._hand(masked, seat) if slot in seen else None,
                says=self._says(seat, deal.calls[seat]) if seat in deal.calls else (),
                shows=shows.get(seat, ()),
            )
            for seat, slot in enumerate(regions["hand"].slots)
        )
        totals = tuple(state[slot] for slot in regions["score"].slots)
        displays = tuple(self._displays.displays(viewer, state, masked, seen, deal))
        return t.TableView(began.deal, began.dealer, turn, totals, seats, displays)

    def _hand(self, masked: Sequence[int], seat: int) -> tuple[str, ...]:
        inputs = self._sorter.inputs(masked, seat)
        return self._memo.get(("hand", seat), inputs, lambda: self._sorter.hand(masked, seat))

    def _says(self, seat: int, calls: Sequence[ev.Moved]) -> tuple[str, ...]:
        said = (self.translator.move(it.name, it.arguments) for it in calls)
        return self._memo.get(
            ("says", seat), calls, lambda: tuple(capitalised(without_secrets(it)) for it in said)
        )

    def events(self, viewer: int, events: Sequence[ev.Event]) -> tuple[t.TableEvent, ...]:
        """Each event in words."""
        return self._event_words.for_viewer(viewer, events)

    def score(self, events: Sequence[ev.Event]) -> t.DealScore:
        """The score of a deal, from all its events. It is the same for every viewer."""
        began, ended = events[0], events[-1]
        assert isinstance(began, ev.Began) and isinstance(ended, ev.Ended)
        after_the_moves = takewhile(lambda it: not isinstance(it, ev.Moved), reversed(events))
        told = [it for it in after_the_moves if isinstance(it, ev.Told)][::-1]
        scored = [it for it in events if isinstance(it, ev.Scored) and (it.points or it.base)]
        inputs = (began, told, scored, ended)
        return self._memo.get("score", inputs, lambda: self._score(*inputs))

    def _score(
        self, began: ev.Began, told: Sequence[ev.Told], scored: Sequence[ev.Scored], ended: ev.Ended
    ) -> t.DealScore:
        narrator = self._brief
        outcome = tuple(map(capitalised, filter(None, map(narrator.say, told))))
        entries = tuple(
            t.ScoreEntry(it.team, it.points, capitalised(narrator.reasons(it)), narrator.rule(it))
            for it in scored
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
