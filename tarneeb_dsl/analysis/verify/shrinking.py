"""Cuts a counterexample down: to one deal, from no score, with the fewest and plainest moves."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from attrs import evolve

from tarneeb_dsl.analysis.verify.findings import Finding
from tarneeb_dsl.analysis.verify.play_styles import Styles, first_legal
from tarneeb_dsl.analysis.verify.runs import Run, exactly, replayed, roughly
from tarneeb_dsl.analysis.verify.scripts import Script, rolled, turned_deal
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.ruleset import CompiledRuleset

_MOST_MOVES = 25_000
_TIDIED = 24


class Shrinker:
    """A search for simpler play that shows the same fault."""

    def __init__(self, ruleset: CompiledRuleset, finding: Finding) -> None:
        self._ruleset, self.finding, self._spent = ruleset, finding, 0
        self._with_cards = Styles(ruleset.machine).with_cards

    def _again(self, script: Script) -> Finding | None:
        """The script's actions are a guide, and the first legal action fills any gap."""
        finding = self.finding
        assert finding.script and finding.check
        most, guided = len(finding.script.actions), roughly(script.actions, first_legal)
        run = Run(self._ruleset, script).play(
            lambda run: guided(run) if len(run.actions) < most else None, len(script.deals), 0
        )
        self._spent += len(run.actions) + 10 * len(run.deals)
        found = finding.check(run)
        return found if found and found.is_like(finding) else None

    def shrink(self) -> Finding:
        """The simplest form of the finding that the budget reaches."""
        while self.finding.check and (script := self.finding.script):
            for candidate in self._simpler(script):
                if self._spent > _MOST_MOVES:
                    return self.finding
                found = self._again(candidate)
                if found and found.script and self._size(found.script) < self._size(script):
                    self.finding = found
                    break
            else:
                break
        return self.finding

    def _simpler(self, script: Script) -> Iterator[Script]:
        run = replayed(self._ruleset, script)
        self._spent += len(run.actions)
        yield script
        for deal in range(min(len(run.deals) - 1, len(run.finished)), 0, -1):
            before = run.finished[deal - 1]
            yield Script(
                run.value(before, "next dealer"),
                run.by_team(before, "score"),
                script.deals[deal:] or (run.deals[deal],),
                script.actions[run.starts[deal] :],
                script.seed,
            )
        yield evolve(script, scores=(0,) * len(script.scores))
        for turn in range(1, len(script.scores) if any(script.scores) else 0):
            yield evolve(script, scores=rolled(script.scores, turn))
        actions = script.actions
        yield evolve(script, actions=())
        for turn in range(1, self._ruleset.table.seats if script.deals else 0):
            yield script.with_deal(len(script.deals) - 1, turned_deal(script.deals[-1], turn))
        calls = [at for at, action in enumerate(actions) if not self._with_cards >> action & 1]
        width = len(actions) // 2
        while width:
            for at in range(0, len(actions), width) if width > 4 else calls:
                yield evolve(script, actions=actions[:at] + actions[at + width :])
            width = width // 2 if width > 4 else width - 1
        for at in calls[:_TIDIED]:
            legal = run.legals[at] if at < len(run.legals) else 0
            if legal and (plainest := (legal & -legal).bit_length() - 1) != actions[at]:
                yield evolve(script, actions=(*actions[:at], plainest, *actions[at + 1 :]))

    def seats_that_matter(self) -> list[int]:
        """The seats whose cards the fault needs in the last deal: none, one, or else all."""
        script, seats = self.finding.script, range(self._ruleset.table.seats)
        if script and self.finding.check and script.deals:
            chance = Random(0)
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
        found = self.finding.check(run) if self.finding.check else None
        return bool(found and found.is_like(self.finding))

    def _size(self, script: Script) -> tuple[int, int, bool, list[int]]:
        calls = [action for action in script.actions if not self._with_cards >> action & 1]
        return (len(script.actions), len(script.deals), any(script.scores), calls[:_TIDIED])
