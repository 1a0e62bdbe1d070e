"""Marks the figures of a score table that have an exception, and writes the notes under it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from tarneeb_dsl.handbook.document import Paragraph
from tarneeb_dsl.handbook.outline import Outline
from tarneeb_dsl.handbook.references import numbers_of
from tarneeb_dsl.handbook.scored_deals import ScoredOutcome
from tarneeb_dsl.handbook.unasked_state import UnaskedState
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.translator import Translator

MARK = "†"
_LONGEST_QUOTED = 140


def _points(scored: ScoredOutcome) -> list[tuple[str, int]]:
    return sorted((it.score, it.points) for it in scored.scores if it.points)


class TableNotes:
    """The notes of one table, or of one list of examples, which gives the points of `teams`.

    A table may show the answers for `only_seat`.
    """

    def __init__(
        self,
        unasked: UnaskedState,
        translator: Translator,
        outline: Outline,
        teams: Sequence[int],
        only_seat: int | None = None,
    ) -> None:
        self._unasked, self._translator, self._outline = unasked, translator, outline
        self._teams, self._only_seat = teams, only_seat
        self._exceptions: set[p.Case] = set()
        self._is_all_marked = True

    def mark(
        self, scored: ScoredOutcome, alike: Iterable[ScoredOutcome] = (), team: int | None = None
    ) -> str:
        """The mark, if a deal that looks the same in the table can be scored otherwise.

        `alike` are such deals. Others differ in what no question asks. A figure may give the points
        of just one `team`.
        """
        teams = self._teams if team is None else [team]
        found = self._unasked.cases_in_doubt(scored.state, teams, self._only_seat)
        for other in alike:
            found |= self._unasked.cases_in_doubt(other.state, teams, self._only_seat)
            if _points(other) != _points(scored):
                reasons = other.reasons - scored.reasons or scored.reasons - other.reasons
                found.update(self._cases(reasons or scored.reasons))
        found = {it for it in found if not self._outline.never_applies(it)}
        self._exceptions |= found
        self._is_all_marked &= bool(found)
        return f" {MARK}" if found else ""

    def as_printed(self, figures: Iterable[str]) -> list[str]:
        """Once every figure has been through `mark`: if all have the mark, one line replaces it."""
        return [it.removesuffix(f" {MARK}") if self._is_all_marked else it for it in figures]

    def _cases(self, reasons: frozenset[tuple[str, str]]) -> Iterator[p.Case]:
        for score in self._translator.model.scores:
            cases = (*score.cases, *score.adjustments)
            yield from (it for it in cases if (score.name, it.name) in reasons)

    def paragraphs(self) -> Iterator[Paragraph]:
        """What the mark means, if it was used, and which scores the figures leave out."""
        say = self._translator.say
        if self._exceptions:
            used = (
                it for case in self._exceptions for it in self._unasked.open_cases_used_by(case)
            )
            causes = {it for it in used if self._outline.number_of(it)}
            rules = numbers_of(self._exceptions | causes, self._translator, self._outline)
            phrase = "exception_to_all" if self._is_all_marked else "exception_note"
            note = say(f"handbook.{phrase}", mark=MARK, rules=rules)
            yield Paragraph(f"{note} {self._quoted(causes or self._exceptions)}".strip())
        if left_out := [it for score in self._unasked.left_out for it in score.cases]:
            rules = numbers_of(left_out, self._translator, self._outline)
            yield Paragraph(say("handbook.left_out", rules=rules))

    def _quoted(self, exceptions: set[p.Case]) -> str:
        """The words of the exception, if there is just one and they are short."""
        clauses = self._outline.clause_of
        text, *others = {clauses[it].text if it in clauses else "" for it in exceptions}
        is_short = text and not others and len(text) <= _LONGEST_QUOTED
        return self._translator.say("handbook.quoted", text=text) if is_short else ""
