"""The score of a match so far."""

from __future__ import annotations

from attrs import evolve, frozen

from tarneeb_dsl.app.score.entries import DealEntry, Entry, Incident
from tarneeb_dsl.app.score.sides import leaders
from tarneeb_dsl.games.events import Ended
from tarneeb_dsl.games.outcomes import Outcome, Result
from tarneeb_dsl.games.ruleset import CompiledRuleset


@frozen
class MatchPosition:
    """How a match stands. `totals` are by team, and `deals` counts the deals written down.

    `last` is the last deal that was scored, with any points that were entered after it.
    `chosen_dealer` deals next, whatever the rules say.
    """

    totals: tuple[int, ...]
    deals: int = 0
    last: Result | None = None
    chosen_dealer: int | None = None
    is_time_called: bool = False
    deals_after_the_win: int = 0


@frozen(eq=False)
class Row:
    """One line of a sheet: what was written, and what the rules made of it.

    A deal that counts has an `outcome`. A `mark` says why the line cannot be so.
    """

    entry: Entry
    dealer: int | None
    gained: tuple[int, ...]
    after: MatchPosition
    outcome: Outcome | None = None
    mark: str = ""

    @property
    def deal(self) -> int | None:
        """Its number, if it is a deal."""
        return self.after.deals if isinstance(self.entry, DealEntry) else None

    @property
    def result(self) -> Result | None:
        """The scoring of a deal that counts."""
        return self.after.last if self.outcome else None

    @property
    def is_void(self) -> bool:
        """Whether it is a deal that the rules call void."""
        return bool(self.result and _ended(self.result).void)


@frozen
class Sheet:
    """The lines of a match so far.

    It never changes, so to undo a line is to drop its row. Its methods may raise `Fault`.
    """

    ruleset: CompiledRuleset
    first_dealer: int
    rows: tuple[Row, ...] = ()

    @property
    def position(self) -> MatchPosition:
        """How the match stands after the last row."""
        return self.rows[-1].after if self.rows else MatchPosition((0,) * self.ruleset.table.teams)

    @property
    def totals(self) -> tuple[int, ...]:
        """By team."""
        return self.position.totals

    @property
    def deals(self) -> int:
        """How many deals are written down."""
        return self.position.deals

    @property
    def deals_in_the_match(self) -> int:
        """How many deals are written down, less any that follow the win."""
        return self.deals - self.position.deals_after_the_win

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have won, by the rules or by leading once time is called."""
        if self.position.is_time_called and not self._winners_by_the_rules:
            return leaders(self.ruleset, self.totals)
        return self._winners_by_the_rules

    @property
    def is_won_on_time(self) -> bool:
        """Whether the winners have won only because time was called."""
        return bool(self.winners and not self._winners_by_the_rules)

    @property
    def is_finished(self) -> bool:
        """Whether the match counts: it is won, or time was called and it was left level."""
        return bool(self.winners) or self.position.is_time_called

    @property
    def _winners_by_the_rules(self) -> tuple[int, ...]:
        return _ended(self.position.last).winners if self.position.last else ()

    @property
    def dealer(self) -> int | None:
        """Who deals next, unless the match is over."""
        return None if self.winners else self.next_deal().dealer

    def next_deal(self) -> Outcome:
        """The deal to come, with nothing answered."""
        assert not self.winners
        last, chosen = self.position.last, self.position.chosen_dealer
        deal = (
            last.next_deal()
            if last
            else Outcome.first(self.ruleset, self.first_dealer, self.totals)
        )
        return deal if chosen is None else deal.dealt_by(chosen)

    def with_deal(self, entry: DealEntry, outcome: Outcome, mark: str = "") -> Sheet:
        """The sheet with one more deal, scored from its `outcome`."""
        result = outcome.scored()
        ended = _ended(result)
        after = evolve(
            self.position,
            totals=ended.totals,
            deals=self.deals + 1,
            last=result,
            chosen_dealer=None,
            deals_after_the_win=0,
        )
        return self._adding(Row(entry, outcome.dealer, ended.gained, after, outcome, mark))

    def with_incident(self, incident: Incident) -> Sheet:
        """The sheet with one more line between deals."""
        table, after, gained = self.ruleset.table, self.position, [0] * len(self.totals)
        if incident.has_points:
            gained[table.team_of(incident.seat)] = incident.points
            totals = tuple(map(sum, zip(after.totals, gained, strict=True)))
            after = evolve(after, totals=totals, last=after.last and after.last.with_points(gained))
        elif incident.kind == "dealer":
            after = evolve(after, chosen_dealer=incident.seat)
        elif incident.kind == "time":
            after = evolve(after, is_time_called=True)
        dealer = self.dealer if incident.kind == "misdeal" else None
        return self._adding(Row(incident, dealer, tuple(gained), after))

    def with_uncounted(self, entry: DealEntry, mark: str) -> Sheet:
        """The sheet with a deal that stays written down but cannot be scored."""
        after = evolve(self.position, deals=self.deals + 1)
        dealer = self.dealer
        if self.winners:
            after = evolve(after, deals_after_the_win=after.deals_after_the_win + 1)
            dealer = entry.dealer
        return self._adding(Row(entry, dealer, (0,) * len(self.totals), after, None, mark))

    def before(self, index: int) -> Sheet:
        """The sheet without the row at this index and those after it."""
        return evolve(self, rows=self.rows[:index])

    def _adding(self, row: Row) -> Sheet:
        return evolve(self, rows=(*self.rows, row))


def _ended(result: Result) -> Ended:
    last = result.events[-1]
    assert isinstance(last, Ended)
    return last
