"""Marks the figures of a score table that have an exception, and writes the notes under it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from tarneeb_dsl.handbook.document import Paragraph
from tarneeb_dsl.handbook.outline import Outline
from tarneeb_dsl.handbook.scored_deals import ScoredOutcome
from tarneeb_dsl.handbook.unasked_state import UnaskedState
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.translator import Translator

MARK = "†"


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

    def mark(self, scored: ScoredOutcome, alike: Iterable[ScoredOutcome] = ()) -> str:
        """The mark, if a deal that looks the same in the table can be scored otherwise.

        `alike` are such deals. Others differ in what no question asks.
        """
        found = self._unasked.cases_in_doubt(scored.state, self._teams, self._only_seat)
        for other in alike:
            found |= self._unasked.cases_in_doubt(other.state, self._teams, self._only_seat)
            if _points(other) != _points(scored):
                reasons = other.reasons - scored.reasons or scored.reasons - other.reasons
                found.update(self._cases(reasons or scored.reasons))
        found = {it for it in found if not self._outline.never_applies(it)}
        self._exceptions |= found
        return f" {MARK}" if found else ""

    def _cases(self, reasons: frozenset[tuple[str, str]]) -> Iterator[p.Case]:
        for score in self._translator.model.scores:
            cases = (*score.cases, *score.adjustments)
            yield from (it for it in cases if (score.name, it.name) in reasons)

    def paragraphs(self) -> Iterator[Paragraph]:
        """What the mark means, if it was used, and which scores the figures leave out."""
        say = self._translator.say
        if self._exceptions:
            yield Paragraph(
                say("handbook.exception_note", mark=MARK, rules=self._rules(self._exceptions))
            )
        if left_out := [it for score in self._unasked.left_out for it in score.cases]:
            yield Paragraph(say("handbook.left_out", rules=self._rules(left_out)))

    def _rules(self, cases: Iterable[p.Case]) -> str:
        translator, wanted = self._translator, set(cases)
        in_order = (it for it in self._outline.clause_of if it in wanted)
        numbers = dict.fromkeys(filter(None, map(self._outline.number_of, in_order)))
        listed = translator.listed([translator.grammar.isolated(it) for it in numbers])
        phrase = "one_rule" if len(numbers) == 1 else "some_rules"
        return translator.say(f"handbook.{phrase}", numbers=listed)
