"""Cuts a counterexample down to the fewest deals, and the fewest and plainest moves.

Every candidate is a match from the first deal.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from attrs import evolve

from tarneeb_dsl.analysis.explore.joining import DealPlay, deals_of, joined
from tarneeb_dsl.analysis.explore.play_styles import Styles
from tarneeb_dsl.analysis.explore.runs import Run, exactly, replayed
from tarneeb_dsl.analysis.explore.scripts import Script, turned_deal
from tarneeb_dsl.analysis.explore.tracing import move_cost
from tarneeb_dsl.analysis.steps import StopWork
from tarneeb_dsl.analysis.verify.findings import Finding
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.ruleset import CompiledRuleset

_MOST_MOVES = 40_000
_TIDIED = 24
_ANY_ACTION = 1 << 30
"""No action has this number, so it only leaves room in a deal for one more."""


class Shrinker:
    """A search for simpler play that shows the same fault. A time limit ends it early."""

    def __init__(self, ruleset: CompiledRuleset, finding: Finding) -> None:
        self._ruleset, self.finding, self._spent = ruleset, finding, 0.0
        self._with_cards = Styles(ruleset.machine).with_cards

    def _found_in(self, run: Run) -> Finding | None:
        self._spent += (len(run.actions) + 10 * len(run.deals)) * move_cost(self._ruleset)
        found = self.finding.check(run) if self.finding.check else None
        return found if found and found.is_like(self.finding) else None

    def shrink(self) -> Finding:
        """The simplest form of the finding that the budget reaches."""
        with suppress(StopWork):
            while (
                self.finding.check and self.finding.script and self._simplify(self.finding.script)
            ):
                continue
        return self.finding

    def _simplify(self, script: Script) -> bool:
        for candidate in self._simpler(script):
            if self._spent > _MOST_MOVES:
                break
            found = self._found_in(joined(self._ruleset, candidate))
            if found and found.script and self._size(found.script) < self._size(script):
                self.finding = found
                return True
        return False

    def _simpler(self, script: Script) -> Iterator[list[DealPlay]]:
        run = replayed(self._ruleset, script)
        self._spent += len(run.actions)
        if not (plays := deals_of(run)[: len(script.deals)]):
            return
        *earlier, last = plays
        yield plays
        width = len(earlier)
        while width:
            for at in range(0, len(earlier), width):
                yield [*earlier[:at], *earlier[at + width :], last]
            width //= 2
        for simpler in self._simpler_deals(last, run.legals[run.starts[len(earlier)] :]):
            yield [*earlier, simpler]

    def _simpler_deals(self, play: DealPlay, legals: list[int]) -> Iterator[DealPlay]:
        actions = play.actions
        yield evolve(play, actions=(_ANY_ACTION,) * len(actions))
        for turn in range(1, self._ruleset.table.seats):
            yield evolve(play, deal=turned_deal(play.deal, turn))
        calls = [at for at, action in enumerate(actions) if not self._with_cards >> action & 1]
        width = len(actions) // 2
        while width:
            for at in range(0, len(actions), width) if width > 4 else calls:
                rest = actions[at + width :]
                yield evolve(play, actions=(*actions[:at], *rest, *[_ANY_ACTION] * width))
            width = width // 2 if width > 4 else width - 1
        for at in calls[:_TIDIED]:
            legal = legals[at] if at < len(legals) else 0
            if legal and (plainest := (legal & -legal).bit_length() - 1) != actions[at]:
                yield evolve(play, actions=(*actions[:at], plainest, *actions[at + 1 :]))

    def seats_that_matter(self) -> list[int]:
        """The seats whose cards the fault needs in the last deal: none, one, or else all."""
        script, seats = self.finding.script, range(self._ruleset.table.seats)
        if script and self.finding.check and script.deals:
            chance = Random(0)
            with suppress(StopWork):
                for kept in ([], *([seat] for seat in seats)):
                    if all(self._shows_with(script, kept, chance) for _ in range(12)):
                        return kept
        return list(seats) if self.finding.check else []

    def _shows_with(self, script: Script, kept: list[int], chance: Random) -> bool:
        deal = script.deals[-1]
        fixed = {card for seat in kept for card in deal.hands[seat]}
        loose = [card for card in deal.order if card not in fixed]
        chance.shuffle(loose)
        order = [card if card in fixed else loose.pop() for card in deal.order]
        other = Deal.from_order(order, len(deal.hands), len(deal.hands[0]))
        start = script.with_deal(len(script.deals) - 1, other)
        run = Run(self._ruleset, start).play(exactly(script.actions), len(script.deals), 0)
        return self._found_in(run) is not None

    def _size(self, script: Script) -> tuple[int, int, list[int]]:
        calls = [action for action in script.actions if not self._with_cards >> action & 1]
        return (len(script.actions), len(script.deals), calls[-_TIDIED:])
