"""A match's events for each viewer, by deal. A public event is worked out once for all."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from tarneeb_dsl.app.play.seen_deal import SeenDeal
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import SPECTATOR, Entry

_EVENTS_KEPT_FOR_A_RULESET = 4096


class MatchEvents:
    """Follows the log of a match. Call `catch_up` after a move, before anything else is read.

    `deal_starts` and `deal_ends` are numbers of events, and `results` are the ends of the deals.
    """

    def __init__(self, match: Match) -> None:
        self._match, self._public_event = match, _public_events(match.ruleset)
        self.deal_starts: list[int] = []
        self.deal_ends: list[int] = []
        self.results: list[ev.Ended] = []
        self._entries_read = 0
        # By the index of a deal, and then by viewer. Only the last two deals are kept.
        self._deals: dict[int, dict[int, SeenDeal]] = {}

    def catch_up(self) -> None:
        """Reads the new part of the log."""
        log = self._match.log
        for at in range(self._entries_read, len(log)):
            event = self._public_event(log[at])
            if isinstance(event, ev.Began):
                self.deal_starts.append(at)
                self._deals[len(self.deal_starts) - 1] = {}
                self._deals.pop(len(self.deal_starts) - 3, None)
            elif isinstance(event, ev.Ended):
                self.deal_ends.append(at + 1)
                self.results.append(event)
        self._entries_read = len(log)

    def between(self, viewer: int, start: int, stop: int) -> list[ev.Event]:
        """The events from number `start` up to `stop`, as a viewer sees them."""
        event_of = self._match.ruleset.visibility(viewer).event
        return [self._public_event(it) or event_of(it) for it in self._match.log[start:stop]]

    def deal(self, viewer: int, index: int) -> SeenDeal:
        """A deal, counted from 0, as far as it has gone."""
        by_viewer = self._deals.get(index, {})
        if viewer not in by_viewer:
            by_viewer[viewer] = SeenDeal(self._match.ruleset.model)
        deal = by_viewer[viewer]
        stop = self.deal_ends[index] if index < len(self.deal_ends) else len(self._match.log)
        deal.extend(self.between(viewer, self.deal_starts[index] + len(deal.events), stop))
        return deal


@lru_cache(maxsize=16)
def _public_events(ruleset: CompiledRuleset) -> Callable[[Entry], ev.Event | None]:
    """Gives the event of an entry of the log, if every viewer sees it as a spectator does."""

    @lru_cache(maxsize=_EVENTS_KEPT_FOR_A_RULESET)
    def public_event(entry: Entry) -> ev.Event | None:
        event = ruleset.visibility(SPECTATOR).event(entry)
        return None if _may_hide_something(event) else event

    return public_event


def _may_hide_something(event: ev.Event) -> bool:
    """Whether a seat could see more of it than a spectator does."""
    if isinstance(event, ev.CardsMoved):
        return event.cards is None
    return isinstance(event, ev.Moved) and None in event.arguments
