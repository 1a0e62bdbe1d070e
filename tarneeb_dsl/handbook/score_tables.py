"""The score table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.games.outcomes import Prompt
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook.answers import (
    answer_text,
    column_title,
    setting,
    special_cases,
    statements,
)
from tarneeb_dsl.handbook.document import Block, Heading, Paragraph, Table
from tarneeb_dsl.handbook.outline import Outline
from tarneeb_dsl.handbook.scored_deals import ScoredOutcome, ScoredOutcomes, key_of
from tarneeb_dsl.handbook.table_notes import TableNotes
from tarneeb_dsl.handbook.worked_examples import WorkedExamples
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.model.types import TEAM
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import CannotPhrase
from tarneeb_dsl.words.translator import Translator, capitalised

_MOST_COLUMNS, _MOST_ROWS, _MOST_QUESTIONS = 8, 18, 4
_LONGEST_CELL = 200
_NOTHING = "–"


def _spread(values: Sequence[int], most: int) -> Sequence[int]:
    """At most so many, evenly spaced, with the first and the last among them."""
    if len(values) <= most:
        return values
    step = -(-(len(values) - 1) // (most - 1))
    return [*values[:-1:step], values[-1]]


class ScoreTables:
    """The writer of a handbook's score tables.

    Once `tables` has been called, `settled` holds the cases that the table gives in full, and it
    `is_complete` if it gives every deal's score without exception.
    """

    def __init__(
        self,
        ruleset: CompiledRuleset,
        translator: Translator,
        results: ScoredOutcomes,
        outline: Outline,
    ) -> None:
        self._ruleset, self._model, self._translator = ruleset, ruleset.model, translator
        self._results, self._outline = results, outline
        questions = self._model.questions
        can_ask = questions and not any(map(translator.reliance.broken_assumptions, questions))
        self._found, self._is_all = results.many() if can_ask else ([], True)
        self._found = list(filter(self._can_happen, self._found))
        self._in_grids: list[ScoredOutcome] = []
        self.settled: set[p.Part] = set()
        self.is_complete = False

    def _can_happen(self, scored: ScoredOutcome) -> bool:
        """The questions may still allow an answer that only a removed move could lead to."""
        return scored.reasons.isdisjoint(self._unreachable)

    @cached_property
    def _unreachable(self) -> set[tuple[str, str]]:
        return {
            (score.name, case.name)
            for score in self._model.scores
            for case in (*score.cases, *score.adjustments)
            if self._outline.never_applies(case)
        }

    @cached_property
    def prompts(self) -> list[Prompt]:
        """The questions that some deal is asked, in order."""
        asked = (prompt for it in reversed(self._found) for prompt, _ in it.outcome.answered)
        place = self._model.questions.index
        found = {key_of(prompt): prompt for prompt in asked}.values()
        return sorted(found, key=lambda it: (place(it.question), it.member or 0))

    def tables(self) -> list[Block]:
        """The rules' own grids, or else a table of outcomes or of cases."""
        blocks = [block for grid in self._model.grids for block in self._grid(grid)]
        is_narrow = self._found and len(self.prompts) <= _MOST_QUESTIONS
        blocks = blocks or list(self._outcome_table() if is_narrow else self._case_table())
        return [Heading(self._translator.say("handbook.score_table")), *blocks] if blocks else []

    def examples(self) -> list[Block]:
        """Call it after `tables`, whose deals it prefers."""
        examples = WorkedExamples(
            self._ruleset, self._translator, self._results, self._found, self._in_grids
        )
        return examples.blocks(self._notes())

    # The grid.

    def _axis(self, name: str) -> tuple[Prompt, list[int]] | None:
        """A question that is asked for each seat, say, is taken for the first."""
        prompt = next((it for it in self.prompts if it.question.name == name), None)
        if prompt is None:
            return None
        seen = {it.answers[key_of(prompt)] for it in self._found if key_of(prompt) in it.answers}
        return prompt, sorted(seen if self._is_all else seen.union(prompt.answers[:1000]))

    def _grid(self, grid: p.Grid) -> Iterator[Block]:
        translator, axes = (
            self._translator,
            list(filter(None, map(self._axis, (grid.columns, grid.rows)))),
        )
        if len(axes) < 2:
            return
        (down, rows), (across, columns) = sorted(axes, key=lambda axis: -len(axis[1]))
        most_columns = 2 * _MOST_COLUMNS if down.question.each else _MOST_COLUMNS
        is_cut = len(rows) > _MOST_ROWS or len(columns) > most_columns
        rows, columns = [*_spread(rows, _MOST_ROWS)], [*_spread(columns, most_columns)]
        cells = [
            [self._results.with_answers({key_of(down): r, key_of(across): c}) for c in columns]
            for r in rows
        ]
        if not (found := [cell for row in cells for cell in row if cell]):
            return
        teams = self._teams_of(down)
        if len(teams) > 1:
            self._in_grids += found
        roles = [self._recipient(team, found) for team in teams]
        others = [it for it in self.prompts if it.question not in (down.question, across.question)]
        unstated = [
            it
            for it in others
            if all(roles) and it.question.value.type.base == "seat" and self._is_a_role(it, found)
        ]
        names = roles if all(roles) else [translator.value(team, TEAM) for team in teams]
        caption = self._caption(names, [it for it in others if it not in unstated], found)
        if not unstated and self._depends_on_the_dealer():
            caption = f"{setting(self._results.start, translator)} {caption}"
        yield Paragraph(f"{caption} {translator.say('handbook.selection')}" if is_cut else caption)
        label = capitalised(translator.term(across.question))
        phrase = "column" if across.question.value.type.base == "int" else "labelled"
        answers = (answer_text(across, it, translator) for it in columns)
        head = [translator.say(f"handbook.{phrase}", label=label, text=it) for it in answers]
        each = down.question.each
        is_one_seats = each is not None and each.domain.type.base == "seat"
        notes = self._notes(teams, down.member if is_one_seats else None)

        def text(cell: ScoredOutcome | None) -> str:
            if cell is None:
                return _NOTHING
            points = (translator.number(cell.ended.gained[team], True) for team in teams)
            return " / ".join(points) + notes.mark(cell, self._with_other_seats(cell, unstated))

        body = [
            [answer_text(down, answer, translator), *map(text, row)]
            for answer, row in zip(rows, cells, strict=True)
        ]
        yield Table(
            [column_title(down, translator), *head], [*map(notes.as_printed, body)], "figures"
        )
        yield from (remarks := list(notes.paragraphs()))
        is_whole = len(others) == len(unstated) and len(teams) > 1
        self.is_complete = is_whole and not (is_cut or remarks)

    def _depends_on_the_dealer(self) -> bool:
        parts = (it for x in self._model.scores for it in (x, *x.cases, *x.adjustments))
        read = (it for part in parts for it in expressions_of(part))
        return "dealer" in state_read(self._model.defines, read)

    def _notes(self, teams: Sequence[int] = (), only_seat: int | None = None) -> TableNotes:
        shown = teams or range(self._model.table.teams)
        return TableNotes(self._results.unasked, self._translator, self._outline, shown, only_seat)

    def _with_other_seats(
        self, cell: ScoredOutcome, unstated: Sequence[Prompt]
    ) -> Iterator[ScoredOutcome]:
        """The same deal, with another seat as the answer to a question that the caption omits."""
        for prompt in unstated:
            for seat in range(self._model.table.seats):
                if seat != cell.answers.get(key_of(prompt), seat):
                    wanted = {**cell.answers, key_of(prompt): seat}
                    yield from filter(None, [self._results.with_answers(wanted)])

    def _teams_of(self, axis: Prompt) -> Sequence[int]:
        """Whose points a grid gives: everyone's, unless its answers are one seat's or team's."""
        each, table = axis.question.each, self._model.table
        if each and axis.member is not None and each.domain.type.base in ("seat", "team"):
            return [table.team_of(axis.member)]
        return range(table.teams)

    def _is_a_role(self, prompt: Prompt, found: list[ScoredOutcome]) -> bool:
        """Whether some seat must be the answer, so that none is no ordinary one."""
        return found[0].answers.get(key_of(prompt), NONE) != NONE

    def _caption(
        self, names: Sequence[str], stated: Sequence[Prompt], found: list[ScoredOutcome]
    ) -> str:
        """Whose points a grid gives, and the answers that all its cells assume."""
        translator, first, keys = self._translator, found[0].outcome, set(map(key_of, stated))
        said = translator.say("handbook.cells", teams=translator.say("handbook.then").join(names))
        fixed = [
            (prompt, answer)
            for prompt, answer in first.answered
            if key_of(prompt) in keys
            and all(it.answers.get(key_of(prompt)) == answer for it in found)
        ]
        if facts := statements(fixed, first, translator):
            return f"{said} {translator.say('handbook.fixed', answers=translator.listed(facts))}"
        return said

    def _recipient(self, team: int, found: list[ScoredOutcome]) -> str:
        """What the rules call this team, if one name fits it throughout."""
        names = {event.score for it in found for event in it.scores if event.team == team}
        others = {event.score for it in found for event in it.scores if event.team != team}
        scores = [score for score in self._model.scores if score.name in names]
        try:
            said = {Phraser(self._translator).noun(score.recipient).text for score in scores}
        except CannotPhrase:
            return ""
        return said.pop() if len(said) == 1 and not names & others else ""

    # Where there is no grid.

    def _outcome_table(self) -> Iterator[Block]:
        translator, shown = self._translator, self._unlike()
        is_cut = not self._is_all or len(shown) < len(self._found)
        caption = [setting(self._results.start, translator)]
        if is_cut:
            caption.append(translator.say("handbook.selection"))
        if any(caption):
            yield Paragraph(" ".join(caption).strip())
        teams = (translator.value(team, TEAM) for team in range(self._model.table.teams))
        head = [column_title(prompt, translator) for prompt in self.prompts]
        head += [translator.say("handbook.points_of", team=name) for name in teams]
        notes = self._notes()
        rows = [self._row(it, notes) for it in shown]
        head.append(translator.say("handbook.why"))
        yield Table(head, [*map(notes.as_printed, rows)], "figures")
        yield from notes.paragraphs()

    def _unlike(self) -> list[ScoredOutcome]:
        """As many outcomes as fit in a table, with as many different results as can be."""
        if len(self._found) <= _MOST_ROWS:
            return self._found
        alike: dict[object, list[ScoredOutcome]] = {}
        for it in self._found:
            alike.setdefault((it.reasons, *sorted(it.ended.gained)), []).append(it)
        groups = list(alike.values())
        shown = [it for group in groups for it in dict.fromkeys([group[0], group[-1]])]
        shown = shown if len(shown) <= _MOST_ROWS else [group[0] for group in groups]
        return [shown[at] for at in _spread(range(len(shown)), _MOST_ROWS)]

    def _row(self, scored: ScoredOutcome, notes: TableNotes) -> list[str]:
        translator, given = self._translator, scored.answers
        answers = [
            answer_text(it, given[key_of(it)], translator) if key_of(it) in given else _NOTHING
            for it in self.prompts
        ]
        points = [
            translator.number(gained, signed=True) + notes.mark(scored, team=team)
            for team, gained in enumerate(scored.ended.gained)
        ]
        reasons = [*dict.fromkeys(map(Narrator(translator).reasons, scored.scores))]
        reasons += special_cases(scored.outcome, translator)
        return [*answers, *points, translator.say("comma").join(reasons)]

    def _case_table(self) -> Iterator[Block]:
        """With too many questions for a table, or none: what each case gives, in a few words."""
        translator, outline, rows = self._translator, self._outline, []
        cases = (it for score in self._model.scores for it in (*score.cases, *score.adjustments))
        for case in (it for it in cases if outline.number_of(it)):
            number = translator.grammar.isolated(outline.number_of(case))
            points = self._in_brief(case)
            self.settled.update([case] if points and translator.line(case, "term") else [])
            see = translator.say("handbook.see_rule", number=number)
            if self.settled and not points and (told := outline.accounts.get(case)):
                is_short = told.how == "made" and 0 < len(told.text) <= _LONGEST_CELL
                self.settled.update([case] if is_short else [])
                points = told.text if is_short else ""
            if points and (exceptions := self._added_exceptions(case)):
                names = translator.listed(exceptions)
                points = translator.say("handbook.except_for", points=points, cases=names)
            rows.append([capitalised(translator.term(case)), points or see])
        if self.settled:
            head = [translator.say("handbook.why"), translator.say("handbook.some_points")]
            yield Table(head, rows)

    def _added_exceptions(self, case: p.Case) -> list[str]:
        """The names of the cases that a variant puts in the place of this one."""
        translator, standard = self._translator, self._model.standard_files
        rivals = (it for score in self._model.scores if case in score.cases for it in score.cases)
        added = (it for it in rivals if case.name in it.overrides and it.origin not in standard)
        terms = (capitalised(translator.term(it)) for it in added if self._outline.number_of(it))
        return [translator.say("handbook.quoted", text=it) for it in terms]

    def _in_brief(self, case: p.Case) -> str:
        if self._translator.line(case, "brief"):
            return self._translator.words(case, "brief")
        fixed = self._ruleset.definitions.constant(case.value)
        return "" if fixed is None else self._translator.number(fixed, signed=True)
