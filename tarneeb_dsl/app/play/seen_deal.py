"""One deal as one viewer has seen it so far, kept up event by event."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tarneeb_dsl.games import events as ev
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import EACH_DEAL, RuleModel
from tarneeb_dsl.words.translator import sorted_hand


class Clearing(NamedTuple):
    """Cards that left a place one after another, and the phases of the last move before that."""

    events: tuple[ev.CardsMoved, ...]
    phases: tuple[str, ...]


class SeenDeal:
    """The `events` of a deal, and what of them stays on the table.

    `calls` has, by seat, the moves of its last turn that are not plain cards. They last until the
    seat's next turn, or until a card is played in another step of the deal. `clearings` has the
    last one of each place.
    """

    def __init__(self, model: RuleModel) -> None:
        self._model = model
        self.events: list[ev.Event] = []
        self.calls: dict[int, tuple[ev.Moved, ...]] = {}
        self.clearings: dict[str, Clearing] = {}
        self._last_move: ev.Moved | None = None
        self._moves_since_shown: int | None = None

    def extend(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            if isinstance(event, ev.CardsMoved):
                self._note_clearing(event)
            elif isinstance(event, ev.Moved):
                self._note_move(event)
            elif isinstance(event, ev.Shown):
                self._moves_since_shown = 0
            self.events.append(event)

    def _note_clearing(self, event: ev.CardsMoved) -> None:
        if event.source is None:
            return
        before = self.events[-1] if self.events else None
        goes_on = isinstance(before, ev.CardsMoved) and before.source == event.source
        earlier = self.clearings[event.source].events if goes_on else ()
        phases = self._last_move.phases if self._last_move else ()
        self.clearings[event.source] = Clearing((*earlier, event), phases)

    def _note_move(self, event: ev.Moved) -> None:
        if self._last_move is None or self._last_move.seat != event.seat:
            self.calls.pop(event.seat, None)
        self._last_move = event
        if self._moves_since_shown is not None:
            self._moves_since_shown += 1
        if not _is_plain_card(self._model.moves[event.name]):
            self.calls[event.seat] = (*self.calls.get(event.seat, ()), event)
        elif self.calls:
            step = _step_of(event)
            self.calls = {
                seat: lasting
                for seat, moves in self.calls.items()
                if (lasting := tuple(it for it in moves if _step_of(it) == step))
            }

    def shown_cards(self) -> dict[int, tuple[str, ...]]:
        """By seat, the cards that it showed within the last round of moves, and still holds."""
        if self._moves_since_shown is None or self._moves_since_shown >= self._model.table.seats:
            return {}
        shown: dict[int, set[str]] = {}
        gone: set[str] = set()
        moves_since = 0
        for event in reversed(self.events):
            match event:
                case ev.Moved():
                    moves_since += 1
                    if moves_since == self._model.table.seats:
                        break
                case ev.CardsMoved():
                    gone.update(event.cards or ())
                case ev.Shown(place="hand", owner=int(seat)):
                    shown.setdefault(seat, set()).update(set(event.cards) - gone)
        return {seat: tuple(sorted_hand([*cards])) for seat, cards in shown.items()}


def _step_of(event: ev.Moved) -> str | None:
    """Which of the phases that `each deal` runs the move was made in."""
    return next((it for it in event.phases if it != EACH_DEAL), None)


def _is_plain_card(move: p.Move) -> bool:
    return move.verbose and len(move.arguments) == 1 and move.arguments[0].type.base == "card"
