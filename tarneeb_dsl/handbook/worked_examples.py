"""The worked examples: a scored deal for each case and each kind of contract, with its sums."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from attrs import evolve

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.games.outcomes import Prompt
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook.answers import setting, statements
from tarneeb_dsl.handbook.arithmetic import arithmetic
from tarneeb_dsl.handbook.document import Block, Heading, Items, Paragraph
from tarneeb_dsl.handbook.scored_deals import ScoredOutcome, ScoredOutcomes
from tarneeb_dsl.handbook.table_notes import TableNotes
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.through_defines import walk_through_defines
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.model.types import INT, SUIT, TEAM
from tarneeb_dsl.words.translator import Translator, capitalised

_MOST_EXAMPLES, _FEW = 12, 5
Feature = Callable[[ScoredOutcome], bool]
"""Something that an example should show."""


class WorkedExamples:
    """The writer of the examples. It chooses among `found`, and prefers those `in_grids`."""

    def __init__(
        self,
        ruleset: CompiledRuleset,
        translator: Translator,
        results: ScoredOutcomes,
        found: Sequence[ScoredOutcome],
        in_grids: Sequence[ScoredOutcome],
    ) -> None:
        self._ruleset, self._model, self._translator = ruleset, ruleset.model, translator
        self._results, self._found, self._in_grids = results, found, in_grids

    def blocks(self, notes: TableNotes) -> list[Block]:
        chosen: list[ScoredOutcome] = []
        for feature in self._features():
            if len(chosen) < _MOST_EXAMPLES and not any(map(feature, chosen)):
                chosen += filter(None, [self._showing(feature, chosen)])
        chosen = list(filter(None, map(self._without_guesses, chosen)))
        if not chosen:
            return []
        return [
            Heading(self._translator.say("handbook.worked")),
            *map(Paragraph, filter(None, [setting(self._results.start, self._translator)])),
            Items(notes.as_printed([self._worked(it) + notes.mark(it) for it in chosen])),
            *notes.paragraphs(),
        ]

    def _without_guesses(self, scored: ScoredOutcome) -> ScoredOutcome | None:
        """The deal without the added scores that its answers do not settle.

        None if such a case is part of a standard score, whose figure would then be a guess.
        """
        applied = {
            case: score
            for score in self._model.scores
            for case in (*score.cases, *score.adjustments)
            if (score.name, case.name) in scored.reasons
        }
        guessed = [applied[it] for it in self._results.unasked.guessed_cases(scored.state, applied)]
        if any(it.first_origin in self._model.standard_files for it in guessed):
            return None
        names = {it.name for it in guessed}
        return evolve(scored, scores=[it for it in scored.scores if it.score not in names])

    def _features(self) -> Iterator[Feature]:
        """Each kind of contract, which is an answer from a `kind`; each case; a raised stake."""
        table = self._model.table
        for question in self._model.questions:
            type = question.value.type
            if type.base == "symbol" and not question.each and not type.symbols & SUIT.symbols:
                for answer in table.values_of(type):
                    yield _answered(question.name, answer)
        for score in self._model.scores:
            yield from (_scored_by(score.name, it.name) for it in score.cases)
            yield from (_changed_by(score.name, it.name) for it in score.adjustments)
        for prompt, _ in (pair for it in self._found[:1] for pair in it.outcome.answered):
            is_a_level = prompt.question.value.type == INT and 1 < len(prompt.answers) <= _FEW
            if is_a_level and not prompt.question.each:
                yield _answered(prompt.question.name, prompt.answers[1])

    def _showing(self, feature: Feature, chosen: list[ScoredOutcome]) -> ScoredOutcome | None:
        """The plainest deal, and of those the most like one that was played, or like the first."""
        fitting, models = list(filter(feature, self._in_grids)), self._results.lifelike
        if not fitting:
            fitting = list(filter(feature, self._found))
            models = chosen[:1] if self._in_grids and chosen else models
        first_cases = {(it.name, it.cases[0].name) for it in self._model.scores[:1] if it.cases}

        def strangeness(it: ScoredOutcome) -> tuple[int, int, int]:
            answers = it.answers.items()
            gaps = (
                sum(min(abs(answer - model.answers.get(key, NONE)), 6) for key, answer in answers)
                for model in models
            )
            extremes = sum(_is_extreme(*pair) for pair in it.outcome.answered)
            complications = 0 if self._in_grids else len(it.reasons - first_cases)
            return complications, 0 if self._in_grids else extremes, min(gaps, default=0)

        return min(fitting, key=strangeness, default=None)

    def _worked(self, scored: ScoredOutcome) -> str:
        translator = self._translator
        facts, comma = self._facts(scored), translator.say("comma")
        is_nested = any(comma in it or ":" in it for it in facts)
        joint = translator.say("handbook.semicolon") if is_nested else comma
        teams = dict.fromkeys(it.team for it in scored.scores if self._is_worth_telling(it))
        points = [self._points(team, scored) for team in teams]
        said = [self._sentence(joint.join(facts))] if facts else []
        said += [*self._workings(scored), *map(self._sentence, points)]
        return " ".join(said if points else [*said, translator.say("handbook.no_points")])

    def _is_worth_telling(self, event: ev.Scored) -> bool:
        """No points go without saying, unless it is a variant's rule that gives none."""
        score = next(it for it in self._model.scores if it.name == event.score)
        names = (event.case, *event.adjustments)
        applied = (it for it in (*score.cases, *score.adjustments) if it.name in names)
        return bool(event.points) or any(
            it.first_origin not in self._model.standard_files for it in applied
        )

    def _sentence(self, text: str) -> str:
        return self._translator.say("sentence", text=capitalised(text))

    def _facts(self, scored: ScoredOutcome) -> list[str]:
        """An answer that changes nothing goes without saying, unless it is a count."""
        outcome, telling = self._results.start, []
        for prompt, answer in scored.outcome.answered:
            following, question = outcome.as_written(prompt, answer), prompt.question
            is_count = question.value.type == INT and (question.each or answer > 1)
            if is_count or following.state != outcome.state:
                telling.append((prompt, answer))
            outcome = following
        return statements(telling, scored.outcome, self._translator)

    def _workings(self, scored: ScoredOutcome) -> Iterator[str]:
        """The `working` line of each define that the scores of this deal depend on."""
        model, translator = self._model, self._translator
        cases = (
            case
            for score in model.scores
            for case in (*score.cases, *score.adjustments)
            if (score.name, case.name) in scored.reasons
        )
        inside = walk_through_defines(
            model.defines, (x for it in cases for x in expressions_of(it))
        )
        used = {it.name for it in inside if isinstance(it, e.Call)}
        for define in model.defines.values():
            words = translator.line(define, "working")
            if words and define.name in used and not (define.parameters or define.moves):
                with suppress(Fault):
                    values = scored.outcome.evaluator.placeholders(define, text=words.texts[0])
                    yield translator.fill(words.texts[0], values)

    def _points(self, team: int, scored: ScoredOutcome) -> str:
        """Each of a team's scores, and their total if there are several."""
        translator = self._translator
        events = [it for it in scored.scores if it.team == team and self._is_worth_telling(it)]
        listed = translator.say("comma").join(self._one_score(it, scored) for it in events)
        if len(events) > 1:
            total = translator.number(sum(it.points for it in events), signed=True)
            listed = translator.say("handbook.in_all", scores=listed, total=total)
        return translator.say("handbook.labelled", label=translator.value(team, TEAM), text=listed)

    def _one_score(self, event: ev.Scored, scored: ScoredOutcome) -> str:
        translator, points = self._translator, f"{event.points:+}" if event.points else "0"
        if working := arithmetic(event, self._ruleset, scored.outcome.state):
            points = f"{working} = {points}"
        figures = translator.grammar.figures(points)
        if event.points and event.points == event.base:
            event = evolve(event, adjustments=())  # They changed nothing, and so are no reason.
        return translator.say(
            "handbook.because", points=figures, reasons=Narrator(translator).reasons(event)
        )


def _answered(question: str, answer: int) -> Feature:
    return lambda it: it.answers.get((question, None)) == answer


def _scored_by(score: str, case: str) -> Feature:
    return lambda it: (score, case) in it.reasons


def _changed_by(score: str, adjustment: str) -> Feature:
    return lambda scored: any(
        it.score == score and adjustment in it.adjustments and it.points != it.base
        for it in scored.scores
    )


def _is_extreme(prompt: Prompt, answer: int) -> bool:
    """Whether it is the least or the most of many numbers."""
    answers = prompt.answers
    return (
        prompt.question.value.type == INT
        and len(answers) > _FEW
        and answer in (answers[0], answers[-1])
    )
