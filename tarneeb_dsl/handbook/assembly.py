"""Puts a handbook, a table card or a score sheet together."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import tee

from attrs import evolve

from tarneeb_dsl.analysis.explore.typical_deals import PlayedDeal, played_deals
from tarneeb_dsl.analysis.odds.probabilities import odds_table
from tarneeb_dsl.analysis.odds.wording import cells
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.examples import run_example
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook import document as d
from tarneeb_dsl.handbook import pictures
from tarneeb_dsl.handbook.answers import column_title
from tarneeb_dsl.handbook.clause_writer import ruling_on
from tarneeb_dsl.handbook.outline import Outline
from tarneeb_dsl.handbook.penalties import penalty_sections
from tarneeb_dsl.handbook.references import (
    added_scoring,
    cross_references,
    see_rules,
    totals_count_after,
)
from tarneeb_dsl.handbook.sample_deal import Sample
from tarneeb_dsl.handbook.score_tables import ScoreTables
from tarneeb_dsl.handbook.scored_deals import ScoredOutcomes
from tarneeb_dsl.handbook.table_card import TableCard
from tarneeb_dsl.handbook.titles import book_title
from tarneeb_dsl.handbook.variants import Variation
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.types import BOOL, TEAM
from tarneeb_dsl.words.language import FALLBACK, language_named
from tarneeb_dsl.words.subjects import governed_by, readers_of, setters_of
from tarneeb_dsl.words.translator import Translator, capitalised

_SHEET_ROWS, _MOST_SHEET_QUESTIONS = 22, 4
_SETUP = ("table", "deck", "hands", "state")


def write(
    ruleset: CompiledRuleset, language: str = "en", layout: d.Layout = "handbook"
) -> d.Document:
    """The handbook, table card or score sheet of some rules."""
    writer = _Writer(ruleset, language)
    sections = {"handbook": writer.handbook, "card": writer.card, "sheet": writer.sheet}[layout]()
    translator = writer.translator
    is_whole = layout == "handbook"
    return d.Document(
        layout=layout,
        language=language,
        direction=translator.grammar["grammar.direction"],
        title=translator.say(f"handbook.title.{layout}", game=book_title(translator)),
        summary=writer.object_of_the_game if is_whole else "",
        differences=writer.differences if is_whole else None,
        sections=sections,
        warnings=writer.warnings() if layout != "sheet" else (),
    )


class _Writer:
    """The writer of one document's sections."""

    def __init__(self, ruleset: CompiledRuleset, language: str) -> None:
        self._ruleset, self._model = ruleset, ruleset.model
        names = pictures.seat_names(self._model, language_named(language))
        self.translator = translator = Translator(self._model, language, names)
        self._variation = Variation(ruleset)
        self._outline = Outline(ruleset, translator, self._variation.is_new)
        self._faults: list[Diagnostic] = []
        self._for_sample, for_results = tee(self._played())
        self._results = ScoredOutcomes(ruleset, for_results)
        self.clauses = [it for chapter in self._outline.chapters for it in chapter.clauses]
        for major, chapter in enumerate(self._outline.chapters, 1):
            for minor, clause in enumerate(chapter.clauses, 1):
                clause.number = translator.say("handbook.number", major=major, minor=minor)
        for part, sentence in cross_references(translator, self._outline):
            if told := self._outline.clause_of.get(part):
                told.text = f"{told.text} {sentence}".strip()
        # These two quote the rule on winning, without what is added to it next.
        self.object_of_the_game = self._object_of_the_game()
        self.differences = self._variation.box(self._outline, translator)
        self._say_how_totals_count()
        self._scores = ScoreTables(ruleset, translator, self._results, self._outline)

    def _say_how_totals_count(self) -> None:
        """Adds to the rule on winning what a variant leaves unsaid there."""
        translator, outline, winners = (
            self.translator,
            self._outline,
            self._model.defines["winners"],
        )
        clause, told = outline.clause_of[winners], outline.accounts.get(winners)
        if clause.text:
            only_add_up = told and told.how == "made" and not setters_of({"score"}, self._model)
            before = translator.say("handbook.totals") if only_add_up else ""
            after = totals_count_after(translator, outline)
            clause.text = " ".join(filter(None, [before, clause.text, after]))

    def _object_of_the_game(self) -> str:
        """The standard game's summary while it holds, and how the match is won."""
        translator, game = self.translator, self._model.standard_game
        holds = game and translator.line(game, "summary")
        winning = self._outline.clause_of[self._model.defines["winners"]]
        said = [translator.words(game, "summary") if holds else "", winning.text]
        said += (it.text for it in winning.exceptions)
        return " ".join(filter(None, said))

    def warnings(self) -> list[Diagnostic]:
        faults = [*self._faults, *(it.diagnostic for it in self._results.faults.values())]
        hint = "The handbook leaves out what this spoils. `tarneeb-dsl verify` tells more."
        spoilt = (evolve(fault, severity="warning", hint=hint) for fault in faults)
        return [*self._outline.warnings, *spoilt]

    def _section(self, name: str, blocks: Sequence[d.Block]) -> list[d.Section]:
        return [d.Section(self.translator.say(f"handbook.{name}"), blocks)] if blocks else []

    def handbook(self) -> list[d.Section]:
        translator, outline, sections = self.translator, self._outline, []
        for number, chapter in enumerate(outline.chapters, 1):
            blocks: list[d.Block] = [d.Clauses(chapter.clauses), *chapter.tables]
            if number == 1:
                blocks.append(d.Pictures([pictures.seating(translator)]))
            if chapter is outline.scoring:
                blocks[:0] = added_scoring(translator, outline)
                blocks += [*self._scores.tables(), *self._scores.examples()]
            sections.append(d.Section(chapter.title, blocks, translator.number(number)))
        sections += [
            *penalty_sections(translator, outline),
            *self._section("cases", list(self._cases())),
            *self._section("sample_deal", self._sample()),
            *self._section("settings", list(self._settings())),
            *self._section("odds", list(self._odds())),
        ]
        return [*self._section("glossary", list(self._glossary())), *sections]

    def card(self) -> list[d.Section]:
        return TableCard(self._outline, self._scores, self.translator).sections()

    def sheet(self) -> list[d.Section]:
        translator, prompts = self.translator, self._scores.prompts
        if len(prompts) > _MOST_SHEET_QUESTIONS:
            # One column takes the answers for all the seats.
            shared = {it.question: evolve(it, member=None) for it in prompts}
            prompts = list(shared.values())[:_MOST_SHEET_QUESTIONS]
        teams = [translator.value(team, TEAM) for team in range(self._model.table.teams)]
        head = [translator.say("deal"), translator.say("handbook.dealer")]
        head += [column_title(prompt, translator) for prompt in prompts]
        for name in ("points_of", "total_of"):
            head += [translator.say(f"handbook.{name}", team=team) for team in teams]
        rows = [[translator.number(row + 1), *[""] * (len(head) - 1)] for row in range(_SHEET_ROWS)]
        names = d.Table(translator.names, [[""] * len(translator.names)], "blank")
        winning = [
            it.text for clause in self._outline.winning for it in (clause, *clause.exceptions)
        ]
        blocks: list[d.Block] = [names, d.Table(head, rows, "blank")]
        return [d.Section("", [*blocks, d.Paragraph(" ".join(filter(None, winning)))])]

    def _cases(self) -> Iterator[d.Block]:
        """The notes of the examples that still hold under these rules."""
        notes = []
        for file in self._ruleset.family.files:
            for written in file.examples:
                if any(words.tags and words.tags[0].text == "note" for words in written.words):
                    trial = run_example(self._ruleset, written, file.name.text)
                    notes.append(self.translator.words(trial.example, "note"))
        if any(notes):
            yield d.Items(list(filter(None, notes)))

    def _played(self) -> Iterator[PlayedDeal]:
        try:
            yield from played_deals(self._ruleset)
        except RulesError as error:
            self._faults += error.diagnostics

    def _sample(self) -> list[d.Block]:
        deal = next(self._for_sample, None)
        return list(Sample(deal.events, self.translator).blocks()) if deal else []

    def _settings(self) -> Iterator[d.Block]:
        translator, rows = self.translator, []
        for option in filter(self._is_in_use, self._model.options.values()):
            value = translator.value(
                self._model.table.to_plain(option.value, option.type), option.type
            )
            remarks = filter(None, [self._meaning(option), ruling_on(option, translator)])
            rows.append(
                [capitalised(translator.name_in_a_sentence(option)), value, " ".join(remarks)]
            )
        if rows:
            head = [translator.say(f"handbook.{it}") for it in ("setting_name", "here", "remarks")]
            width = 3 if any(row[2] for row in rows) else 2
            yield d.Paragraph(translator.say("handbook.settings_intro"))
            yield d.Table(head[:width], [row[:width] for row in rows])

    def _meaning(self, part: p.Part) -> str:
        """The description of an option or a term, or once it is outdated, where to look instead."""
        translator = self.translator
        words = part.words_in(translator.language) or part.words_in(FALLBACK)
        changes = translator.reliance.changes(part, words)
        if not changes and (part.words or not isinstance(part, p.Option)):
            text = translator.any_words(part)
            is_off = isinstance(part, p.Option) and part.type == BOOL and not part.value
            return translator.say("handbook.if_yes", text=text) if text and is_off else text
        instead = governed_by(part, self._model) if isinstance(part, p.Option) else changes
        return see_rules(instead, translator, self._outline)

    def _is_in_use(self, option: p.Option) -> bool:
        """Whether it shapes the table or the cards, or a rule in force still uses it as meant."""
        if self.translator.reliance.assumed_and_replaced(option):
            return False
        setup = (it for it in self._model.parts if it.kind in _SETUP and it is not option)
        is_in_setup = any(option.name in re.findall(r"\w+", it.span.text) for it in setup)
        return is_in_setup or bool(readers_of(option, self._model))

    def _odds(self) -> Iterator[d.Block]:
        translator = self.translator
        try:
            table = odds_table(self._ruleset)
        except RulesError as error:
            self._faults += error.diagnostics
            return
        width = 3 if all(odds.is_exact for _, odds in table) else 4
        rows = [
            [translator.label(figure), *cells(odds, translator)][:width] for figure, odds in table
        ]
        if rows:
            head = [
                translator.say(f"handbook.{it}") for it in ("event", "chance", "one_in", "method")
            ]
            yield d.Table(head[:width], rows)

    def _glossary(self) -> Iterator[d.Block]:
        """The terms of the parts in force. State that nothing sets is not in force."""
        translator, used, entries = self.translator, self._outline.used, {}
        statements = (it for part in used for it in s.walk(getattr(part, "body", ())))
        assigned = {it.target.name for it in statements if isinstance(it, s.Assign)}
        for part in self._model.parts:
            if part.kind == "term":
                if described := self._meaning(part):  # Others are only counted.
                    entries[translator.term(part)] = described
            elif part in used and (part.kind != "state" or part.name in assigned):
                holds = translator.line(part, "term") and translator.line(part, "summary")
                meaning = holds and translator.words(part, "summary")
                entries |= {translator.term(part): meaning} if meaning else {}
        for part, label in translator.numbered.items():
            name = translator.grammar.isolated(part.name)
            entries[label] = translator.say("handbook.meanings.numbered", name=name)
        void_deal = ["void_deal"] if translator.order.can_void else []
        for name in ("deal", "dealer", "match", *void_deal):
            entries[translator.say(f"handbook.terms.{name}")] = translator.say(
                f"handbook.meanings.{name}"
            )
        if any(it.ruling for clause in self.clauses for it in (clause, *clause.exceptions)):
            entries[translator.say("handbook.ruling").lower()] = translator.say(
                "handbook.meanings.ruling"
            )
        rows = sorted([capitalised(term), meaning] for term, meaning in entries.items() if meaning)
        yield d.Table([translator.say("handbook.term"), translator.say("handbook.meaning")], rows)
