"""A sheet as plain data, with the rule behind each score."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.app.score.messages import Reason, ScoredDeal, SheetSummary, Value
from tarneeb_dsl.app.score.report import reasons_for
from tarneeb_dsl.app.score.sheet import Row, Sheet
from tarneeb_dsl.app.score.wording import Wording
from tarneeb_dsl.games.events import Scored


def by_seat(by_team: Sequence[int], wording: Wording) -> tuple[int, ...]:
    """Each seat's share of numbers that are kept by team."""
    return tuple(by_team[wording.table.team_of(seat)] for seat in range(wording.table.seats))


def answers_in(row: Row, wording: Wording) -> dict[str, Value]:
    """A deal's answers, by the names that a file gives the questions."""
    return {
        wording.column(prompt): wording.choice(answer, prompt.question.value.type).value
        for prompt, answer in row.outcome.answered
    }


def summary(sheet: Sheet, wording: Wording) -> SheetSummary:
    """The totals, the winners and every deal."""
    rows = tuple(_deal(number, row, wording) for number, row in enumerate(sheet.rows, 1))
    totals = by_seat(sheet.totals, wording)
    return SheetSummary(totals, sheet.winners, len(rows), sheet.dealer, rows)


def _deal(number: int, row: Row, wording: Wording) -> ScoredDeal:
    return ScoredDeal(
        deal=number,
        dealer=row.dealer,
        void=row.ended.void,
        points=by_seat(row.ended.gained, wording),
        answers=answers_in(row, wording),
        scores=by_seat(row.ended.totals, wording),
        reasons=tuple(_reason(it, wording) for it in row.result.events if isinstance(it, Scored)),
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
