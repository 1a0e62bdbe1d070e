"""A sheet as plain data, with the rule behind each score."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tarneeb_dsl.app.score.entries import DealEntry, Incident, SheetDetails
from tarneeb_dsl.app.score.lines import line_text
from tarneeb_dsl.app.score.protocol import Line, Reason, ScoredDeal, SheetSummary
from tarneeb_dsl.app.score.report import how_to_win, reasons_for, result_text
from tarneeb_dsl.app.score.sheet import Row, Sheet
from tarneeb_dsl.app.score.wording import Wording
from tarneeb_dsl.games.events import Scored
from tarneeb_dsl.games.outcomes import Outcome


def by_seat(by_team: Sequence[int], wording: Wording) -> tuple[int, ...]:
    """Each seat's share of numbers that are kept by team."""
    return tuple(by_team[wording.table.team_of(seat)] for seat in range(wording.table.seats))


def summary(sheet: Sheet, wording: Wording, details: SheetDetails) -> SheetSummary:
    """The totals, the winners, every deal and every line."""
    return SheetSummary(
        scores=by_seat(sheet.totals, wording),
        winners=sheet.winners,
        deals=sheet.deals,
        next_dealer=sheet.dealer,
        sheet=tuple(_deal(row, wording) for row in sheet.rows if row.deal),
        lines=tuple(_line(row, wording) for row in sheet.rows),
        on_time=sheet.is_won_on_time,
        is_finished=sheet.is_finished,
        result=result_text(sheet, wording),
        date=details.date,
        label=details.label,
        how_to_win=how_to_win(wording),
    )


@lru_cache(maxsize=4096)
def _line(row: Row, wording: Wording) -> Line:
    return Line(
        kind=row.entry.kind if isinstance(row.entry, Incident) else "deal",
        deal=row.deal,
        dealer=row.dealer,
        text=line_text(row, wording),
        points=by_seat(row.gained, wording),
        scores=by_seat(row.after.totals, wording),
        mark=row.mark,
    )


@lru_cache(maxsize=4096)
def _deal(row: Row, wording: Wording) -> ScoredDeal:
    assert isinstance(row.entry, DealEntry)
    events = row.result.events if row.result else []
    reasons = [_reason(it, wording) for it in events if isinstance(it, Scored)]
    return ScoredDeal(
        deal=row.after.deals,
        dealer=row.dealer,
        void=row.is_void,
        points=by_seat(row.gained, wording),
        answers=row.entry.answers,
        scores=by_seat(row.after.totals, wording),
        reasons=(*reasons, *(_penalty_reasons(row.outcome, wording) if row.outcome else ())),
        mark=row.mark,
    )


def _reason(event: Scored, wording: Wording) -> Reason:
    return Reason(
        seats=tuple(wording.table.seats_of(event.team)),
        points=event.points,
        score=event.score,
        case=event.case,
        adjustments=tuple(event.adjustments),
        words=tuple(wording.translator.describe(it) for it in reasons_for(event, wording)),
    )


def _penalty_reasons(outcome: Outcome, wording: Wording) -> list[Reason]:
    if outcome.offence is None:
        return []
    penalty = outcome.offence.penalty
    words = (wording.translator.describe(penalty),)
    return [
        Reason(tuple(wording.table.seats_of(team)), points, "penalty", penalty.name, (), words)
        for team, points in enumerate(outcome.penalty_points())
    ]
