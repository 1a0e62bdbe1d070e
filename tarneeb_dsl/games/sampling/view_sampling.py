"""Samples from a view: its present deal, or a whole match that leads to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from weakref import WeakKeyDictionary

from attrs import evolve

from tarneeb_dsl.compiler.machine.program import Emit
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.history import History
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.sampling.sampler import Sample, Sampler
from tarneeb_dsl.games.setup import Setup
from tarneeb_dsl.games.snapshot import Snapshot
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model import chance

_TRIES = 5_000
_SAMPLING = 100
"""A purpose for a seed, apart from those of the match."""


@lru_cache(maxsize=64)
def _beginning(ruleset: CompiledRuleset) -> int:
    """The instruction whose entry opens each deal."""
    code = enumerate(ruleset.machine.code)
    return next(at for at, it in code if isinstance(it, Emit) and it.event == "began")


def deal_starts(ruleset: CompiledRuleset, log: Sequence[Entry], length: int) -> Iterator[int]:
    """Where each deal starts among the first so many entries, latest first."""
    began = _beginning(ruleset)
    return (at for at in reversed(range(length)) if log[at][0] == began)


def present_deal(view: Snapshot) -> Sampler:
    """A sampler for the deal that a view stands in."""
    entries = view.log[next(deal_starts(view.ruleset, view.log, view.length)) : view.length]
    return Sampler(view.ruleset, view.seat, view.beginning.state, entries, view.state)


class _Past:
    """The finished deals of one seat's log as sampled so far, so that each is sampled once.

    They fill the first `logged` entries, and leave the state as `start`.
    """

    def __init__(self, view: Snapshot, seed: int) -> None:
        ruleset, beginning, dealer = view.ruleset, view.beginning, view.log[0][2]
        self._setup = Setup(seed, dealer, beginning.seating, beginning.scores)
        self._seed, self._ruleset = seed, ruleset
        self.logged, self.start = 0, ruleset.interpreter.start(dealer, beginning.scores)
        ruleset.interpreter.run(self.start, [], 0)
        self._deals: list[Deal] = []
        self._match: Match | None = None
        self._unplayed: list[int] = []

    def catch_up(self, view: Snapshot) -> bool:
        """Samples the deals that the view has finished since. False if one has no sample."""
        ruleset = self._ruleset
        starts = deal_starts(ruleset, view.log, view.length)
        for end in sorted(takewhile(lambda at: at > self.logged, starts)):
            start = tuple(self.start[: ruleset.machine.layout.size])
            entries = tuple(view.log[self.logged : end])
            if (sample := _finished(ruleset, view.seat, start, entries, self._seed)) is None:
                return False
            self._deals.append(self._deal_of(sample))
            if sample.actions:
                # The last move would begin the next deal, whose cards are not yet chosen.
                *settled, last = [*self._unplayed, *sample.actions]
                self._match = self._played_on(self._match, self._seed, self._deals, settled)
                self._unplayed = [last]
            self.logged, self.start = end, sample.state.copy()
            ruleset.interpreter.resume(self.start, [])
        return True

    def followed_by(self, present: Sample, seed: int) -> Match:
        """A new match of these deals and the present one."""
        deals, actions = [*self._deals, self._deal_of(present)], [*self._unplayed, *present.actions]
        return self._played_on(self._match and self._match.copy(), seed, deals, actions)

    def _deal_of(self, sample: Sample) -> Deal:
        hand_size = self.start[self._ruleset.machine.layout["hand_size"]]
        return Deal.from_order(sample.order, self._ruleset.table.seats, hand_size)

    def _played_on(
        self, match: Match | None, seed: int, deals: Sequence[Deal], actions: Sequence[int]
    ) -> Match:
        setup = evolve(self._setup, seed=seed, deals=tuple(deals))
        match = match or Match(self._ruleset, setup)
        match.setup = setup
        for action in actions:
            match.act(action)
        return match


_pasts: WeakKeyDictionary[History, _Past] = WeakKeyDictionary()
"""For each seat of each live match. A caller takes its entry out while it works on it."""


def whole_match(view: Snapshot, seed: int) -> Match | None:
    """Finished deals are sampled once for all seeds, unless hidden state outlives them."""
    regions = view.ruleset.machine.layout.regions
    lingers = any(it.lasting and it.role == "state" and it.seen != "all" for it in regions)
    kept_by = None if lingers else view.history
    past = _pasts.pop(kept_by, None) if kept_by else None
    if past is None or past.logged >= view.length:
        past = _Past(view, seed if lingers else 0)
    if not past.catch_up(view):
        return None
    entries = tuple(view.entries(past.logged))
    sampler = Sampler(view.ruleset, view.seat, past.start.copy(), entries, view.state)
    sample = sampler.draw(chance.Chance(seed, _SAMPLING), _TRIES)
    match = None if sample is None else past.followed_by(sample, seed)
    if kept_by:
        _pasts[kept_by] = past
    return match


@lru_cache(maxsize=1024)
def _finished(
    ruleset: CompiledRuleset, seat: int, start: tuple[int, ...], log: tuple[Entry, ...], seed: int
) -> Sample | None:
    return Sampler(ruleset, seat, start, log).draw(chance.Chance(seed, _SAMPLING, 0), _TRIES)
