"""The score of a match so far."""

from __future__ import annotations

from attrs import evolve, frozen

from tarneeb_dsl.games.events import Ended
from tarneeb_dsl.games.outcomes import Outcome, Result
from tarneeb_dsl.games.ruleset import CompiledRuleset


@frozen
class Row:
    """One deal: what was answered, and what the rules made of it."""

    outcome: Outcome
    result: Result

    @property
    def dealer(self) -> int:
        """Who dealt."""
        return self.outcome.state[self.outcome.ruleset.machine.layout["dealer"]]

    @property
    def ended(self) -> Ended:
        """The end of the deal, with its points and totals."""
        last = self.result.events[-1]
        assert isinstance(last, Ended)
        return last


@frozen
class Sheet:
    """The deals of a match so far.

    It never changes, so to undo a deal is to drop its row. Its methods may raise `Fault`.
    """

    ruleset: CompiledRuleset
    first_dealer: int
    rows: tuple[Row, ...] = ()

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have won, if any have."""
        return self.rows[-1].ended.winners if self.rows else ()

    @property
    def totals(self) -> tuple[int, ...]:
        """By team."""
        return self.rows[-1].ended.totals if self.rows else (0,) * self.ruleset.table.teams

    @property
    def dealer(self) -> int | None:
        """Who deals next, unless the match is over."""
        if self.winners:
            return None
        return self.next_deal().state[self.ruleset.machine.layout["dealer"]]

    def next_deal(self) -> Outcome:
        """The deal to come, with nothing answered."""
        assert not self.winners
        if self.rows:
            return self.rows[-1].result.next_deal()
        return Outcome.first(self.ruleset, self.first_dealer)

    def adding(self, outcome: Outcome) -> Sheet:
        """The sheet with one more deal."""
        return evolve(self, rows=(*self.rows, Row(outcome, outcome.scored())))

    def undone(self) -> Sheet:
        """The sheet without its last deal."""
        return evolve(self, rows=self.rows[:-1])
