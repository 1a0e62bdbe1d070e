"""Samples from a view: its present deal, or a whole match that leads to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from attrs import evolve

from tarneeb_dsl.compiler.machine.program import Emit
from tarneeb_dsl.games.deals import Deal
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


def whole_match(view: Snapshot, seed: int) -> Match | None:
    """Finished deals are sampled once for all seeds, unless hidden state outlives them."""
    ruleset, log, beginning = view.ruleset, view.entries(), view.beginning
    engine, layout = ruleset.interpreter, ruleset.machine.layout
    firsts = sorted(deal_starts(ruleset, log, len(log)))
    lingers = any(it.lasting and it.role == "state" and it.seen != "all" for it in layout.regions)
    past_seed, dealer = seed if lingers else 0, log[0][2]
    start = engine.start(dealer, beginning.scores)
    engine.run(start, [], 0)
    deals: list[Deal] = []
    actions: list[int] = []
    settled = 0
    for first, last in zip(firsts, [*firsts[1:], None], strict=True):
        entries = tuple(log[first:last])
        if last is None:
            sampler = Sampler(ruleset, view.seat, start, entries, view.state)
            sample = sampler.draw(chance.Chance(seed, _SAMPLING), _TRIES)
        else:
            sample = _finished(ruleset, view.seat, tuple(start[: layout.size]), entries, past_seed)
        if sample is None:
            return None
        deals.append(Deal.from_order(sample.order, ruleset.table.seats, start[layout["hand_size"]]))
        actions += sample.actions
        if last is not None:
            start = sample.state.copy()
            engine.resume(start, [])
            if sample.actions:
                settled, so_far = len(actions) - 1, tuple(deals)
    setup = Setup(seed, dealer, beginning.seating, beginning.scores, tuple(deals))
    if settled:
        earlier = evolve(setup, seed=0, deals=so_far)
        match = _played(ruleset, earlier, tuple(actions[:settled])).copy()
        match.setup = setup
    else:
        match = Match(ruleset, setup)
    for action in actions[settled:]:
        match.act(action)
    return match


@lru_cache(maxsize=1024)
def _finished(
    ruleset: CompiledRuleset, seat: int, start: tuple[int, ...], log: tuple[Entry, ...], seed: int
) -> Sample | None:
    return Sampler(ruleset, seat, start, log).draw(chance.Chance(seed, _SAMPLING, 0), _TRIES)


@lru_cache(maxsize=32)
def _played(ruleset: CompiledRuleset, setup: Setup, actions: Sequence[int]) -> Match:
    match = Match(ruleset, setup)
    for action in actions:
        match.act(action)
    return match
