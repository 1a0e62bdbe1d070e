"""Cuts a run into its deals, and plays deals from different runs one after another."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from tarneeb_dsl.analysis.explore.play_styles import first_legal
from tarneeb_dsl.analysis.explore.runs import Run, roughly
from tarneeb_dsl.analysis.explore.scripts import Script, turned_deal
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.ruleset import CompiledRuleset


@frozen
class DealPlay:
    """One deal apart from its match: who dealt, the cards and the actions."""

    dealer: int
    deal: Deal
    actions: tuple[int, ...]


def deals_of(run: Run) -> list[DealPlay]:
    """Each deal that a run began."""
    dealers = [run.start.dealer, *(run.value(state, "next dealer") for state in run.finished)]
    ends = [*run.starts[1:], len(run.actions)]
    return [
        DealPlay(dealer, deal, tuple(run.actions[start:end]))
        for dealer, deal, start, end in zip(dealers, run.deals, run.starts, ends, strict=False)
    ]


def joined(ruleset: CompiledRuleset, plays: Sequence[DealPlay]) -> Run:
    """A match of these deals from its start, as far as their actions still fit.

    If another seat comes to deal, the hands move round with it. The first legal action fills any
    gap, and the run stops once the last deal has had as many actions as it had before.
    """
    seats, guides = ruleset.table.seats, [roughly(it.actions, first_legal) for it in plays]

    def dealing(size: int, dealer: int) -> Deal:
        play = plays[min(len(run.deals), len(plays) - 1)]
        return Deal.from_order(turned_deal(play.deal, dealer - play.dealer).order, seats, size)

    def choose(run: Run) -> int | None:
        number, made = len(run.deals) - 1, len(run.actions) - run.starts[-1]
        if number >= len(plays) or (number == len(plays) - 1 and made >= len(plays[-1].actions)):
            return None
        return guides[number](run)

    run = Run(ruleset, Script(plays[0].dealer, (0,) * ruleset.table.teams), dealing)
    return run.play(choose, len(plays), long_deal=0)
