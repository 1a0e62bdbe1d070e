"""Scores every outcome that the rules' questions allow, or a sample if they are too many."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from tarneeb_dsl.analysis.explore.condition_distance import NEVER
from tarneeb_dsl.analysis.explore.hand_shapes import FORMS, Shape, shaped
from tarneeb_dsl.analysis.explore.play_styles import RANDOM, Styles
from tarneeb_dsl.analysis.explore.runs import Chooser, Run, State
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.analysis.verify.context import SearchContext
from tarneeb_dsl.analysis.verify.coverage import Feature
from tarneeb_dsl.analysis.verify.findings import Evidence, Found, of_fault
from tarneeb_dsl.analysis.verify.hill_climbing import pursue
from tarneeb_dsl.analysis.verify.phrases import Code, phrase, warning
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.outcome_search import OutcomeSearch, first_fitting
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import Entry

_ANSWERING = 500
"""What it costs to try one answer, in steps."""
_PLAYING_OUT = 25_000
_STARTS = 24


class Scorer:
    """The check that every outcome of a deal can be scored.

    An outcome is only the answers. To show a fault in one, it looks for play that gives them.
    """

    def __init__(self, context: SearchContext, styles: Styles) -> None:
        self._context, self._styles, self._ruleset = context, styles, context.ruleset
        self._dealer = self._ruleset.table.seats - 1
        self._failed: list[tuple[Outcome, Fault]] = []
        self._showing: dict[Feature, Outcome] = {}

    def score_outcomes(self) -> Evidence | None:
        """Scores all outcomes or a sample, and says which. Raises `Found` for a fault."""
        context, ruleset = self._context, self._ruleset
        if not ruleset.model.questions:
            return None
        try:
            first = Outcome.first(ruleset, self._dealer)
            count, is_whole = 0, self._estimate(first) < context.allowed
            for outcome in self._all(first) if is_whole else self._some(first):
                count += 1
                self._score(outcome)
                if context.spent > context.allowed * (6 if is_whole else 1):
                    is_whole = False
                    break
        except Fault as fault:
            found = of_fault(fault.site.kind, fault.diagnostic, phrase("remark.in_questions"))
            raise Found(found) from None
        if self._failed:
            self._judge_failures()
            return None
        what = phrase("what.outcomes")
        return Evidence("every" if is_whole else "sampled", count, what)

    def _affordable(self, prompt: Prompt) -> Sequence[int]:
        """The answers to try, paid for. Too many are sampled, and that uses up the budget."""
        answers = prompt.answers
        if len(answers) > self._context.allowed:
            answers = self._context.chance.sample(answers, 100)
            self._context.spent += self._context.allowed * 6
        self._context.spend(steps=_ANSWERING * len(answers))
        return answers

    def _estimate(self, first: Outcome) -> float:
        """How many answers a full walk would try, from a few random paths (Knuth's estimate)."""
        total, paths = 0, 8
        for _ in range(paths):
            outcome, width = first, 1
            while (prompt := outcome.prompt()) and len(prompt.answers):
                total += width * len(prompt.answers)
                if total > paths * self._context.allowed:
                    break
                tried = [outcome.answer(prompt, answer) for answer in self._affordable(prompt)]
                if not (new := list(filter(None, tried))):
                    break
                outcome, width = self._context.chance.choice(new), width * len(new)
        return total / paths

    def _all(self, first: Outcome) -> Iterator[Outcome]:
        return OutcomeSearch(first, self._affordable).completions()

    def _some(self, first: Outcome) -> Iterator[Outcome]:
        while self._context.has_budget:
            outcome = first_fitting(first, self._drawn)
            self._context.spend(steps=_ANSWERING)
            if outcome:
                yield outcome

    def _drawn(self, prompt: Prompt) -> Iterator[int]:
        """Answers at random, leaning to the first and the last, where the rare cases are."""
        answers, chance = prompt.answers, self._context.chance
        order = chance.sample(answers, min(len(answers), 30))
        if answers and chance.random() < 0.3:
            order.insert(0, answers[chance.choice((0, -1))])
        for answer in order:
            self._context.spend(steps=_ANSWERING)
            yield answer

    def _score(self, outcome: Outcome) -> None:
        context, machine = self._context, self._ruleset.machine
        state = outcome.state.copy()
        log: list[Entry] = []
        context.spend(1, _ANSWERING)
        try:
            entry = machine.voiding if outcome.ending == "void" else machine.scoring
            self._ruleset.interpreter.run(state, log, entry)
        except Fault as fault:
            self._failed.append((outcome, fault))
            return
        context.totals.note(state, is_played=False)
        for feature in context.coverage.of_log(log):
            self._showing.setdefault(feature, outcome)
            context.coverage.add([feature], None)

    def _judge_failures(self) -> None:
        """A failure is a fault if play repeats it, and a suspect until then. If play gives those
        answers and does not fail, the questions leave out something that the scoring reads."""
        outcome, fault = self._failed[len(self._failed) // 2]
        disproved = False
        for each, _ in (self._failed[len(self._failed) // 2], self._failed[0], self._failed[-1]):
            disproved = self._play_out(each) is not None or disproved
        kind, problem = fault.site.kind, fault.diagnostic
        if disproved or kind == "invariant":
            self._context.warnings["questions"] = warning(
                "questions", problem.span, what=phrase(f"fault.{kind}")
            )
        else:
            answers = Code(", ".join(_spelt(self._ruleset, outcome)))
            self._context.accuse(of_fault(kind, problem, phrase("answers", answers=answers)))

    def play_out_the_rest(self) -> None:
        """Looks for real deals that reach the cases which so far only answers have."""
        for feature, outcome in self._showing.items():
            if self._context.coverage.seen.get(feature) is None:
                self._play_out(outcome)

    def _play_out(self, outcome: Outcome) -> Run | None:
        context, styles, chance = self._context, self._styles, self._context.chance
        table = self._ruleset.table
        allowed, spent = context.allowed, context.spent
        context.allow(_PLAYING_OUT)
        starts = []
        for number in range(_STARTS):
            shapes = [Shape(FORMS[number % len(FORMS)], chance.randrange(table.seats), number)]
            run = context.play(
                evolve(context.start(), dealer=self._dealer),
                styles.chooser(chance.choices([RANDOM, *styles.plain], k=table.seats), chance),
                dealing=partial(shaped, table, shapes=shapes, chance=chance),
            )
            starts.append((self._distance(outcome, run), evolve(run.script, deals=(run.deals[0],))))

        def attempt(script: Script, choose: Chooser) -> tuple[Run, float]:
            run = context.play(script, choose)
            return run, self._distance(outcome, run)

        starts.sort(key=lambda it: it[0])
        played = (pursue(context, styles, start, attempt, 30) for _, start in starts)
        found = next(filter(None, played), None)
        context.allowed, context.spent = allowed, spent
        return found

    def _distance(self, outcome: Outcome, run: Run) -> int:
        finished: State = run.finished[0] if run.finished else run.state
        distance = 0
        for prompt, answer in outcome.answered:
            question, variables = prompt.question, prompt.variables
            read = self._ruleset.evaluator(question.value, question, *variables)
            try:
                value = read(finished, *variables.values())
            except Fault:
                return NEVER
            is_number = question.value.type.base == "int"
            distance += min(abs(value - answer), 1000) if is_number else 20 * (value != answer)
        return distance


def _spelt(ruleset: CompiledRuleset, outcome: Outcome) -> Iterator[str]:
    for prompt, answer in outcome.answered:
        question = prompt.question
        member = "" if prompt.member is None else f"[{prompt.member}]"
        yield f"{question.name}{member} = {ruleset.table.spell(answer, question.value.type)}"
