"""The table card: what players look up in the middle of a deal, and nothing that they know."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.handbook import document as d
from tarneeb_dsl.handbook.clause_writer import Chapter
from tarneeb_dsl.handbook.outline import Outline
from tarneeb_dsl.handbook.score_tables import ScoreTables
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.translator import Translator


class TableCard:
    """Chooses the clauses of the card. They keep the numbers that they have in the book.

    It has each part's `brief`, the restrictions on moves, what a variant has changed, how to win,
    the computed tables, and the rules of scoring that the score table does not settle.
    """

    def __init__(self, outline: Outline, scores: ScoreTables, translator: Translator) -> None:
        self._outline, self._scores, self._translator = outline, scores, translator
        self._part_of = {clause: part for part, clause in outline.clause_of.items()}
        self._score_table = scores.tables()[1:]

    def sections(self) -> list[d.Section]:
        sections = []
        for number, chapter in enumerate(self._outline.chapters, 1):
            clauses = [it for clause in chapter.clauses for it in self._kept(clause, chapter)]
            blocks = [*([d.Clauses(clauses)] if clauses else []), *chapter.tables]
            if blocks:
                sections.append(d.Section(chapter.title, blocks, self._translator.number(number)))
        if self._score_table:
            title = self._translator.say("handbook.score_table")
            sections.append(d.Section(title, self._score_table))
        return sections

    def _kept(self, clause: d.Clause, chapter: Chapter) -> list[d.Clause]:
        """A rule that is left out still comes with any exception that is not."""
        family = [clause, *clause.exceptions]
        if not any(self._is_wanted(it, chapter) for it in family):
            return []
        first, *exceptions = map(self._shortened, family)
        return [evolve(first, exceptions=exceptions)] if first.text or first.source else exceptions

    def _is_wanted(self, clause: d.Clause, chapter: Chapter) -> bool:
        part = self._part_of.get(clause)
        if not (clause.text or clause.source):
            return False
        if chapter is self._outline.scoring:
            is_in_the_table = part in self._scores.settled or self._scores.is_complete
            return clause.is_variant or not is_in_the_table
        if clause.is_variant or clause in self._outline.winning:
            return True
        lacks_its_table = part and part.words_in("en", "table") and not chapter.tables
        return part is not None and (
            part.kind == "rule" or bool(lacks_its_table) or bool(self._brief(part))
        )

    def _brief(self, part: p.Part | None) -> str:
        is_current = part and self._translator.line(part, "brief") and not isinstance(part, p.Case)
        return self._translator.words(part, "brief") if is_current else ""

    def _shortened(self, clause: d.Clause) -> d.Clause:
        text = self._brief(self._part_of.get(clause)) or clause.text
        return evolve(clause, text=text, ruling="", exceptions=[])
