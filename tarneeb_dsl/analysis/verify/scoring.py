"""Scores every outcome that the rules' questions allow, or a sample if they are too many."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from tarneeb_dsl.analysis.verify.context import Bench
from tarneeb_dsl.analysis.verify.coverage import Feature, warning
from tarneeb_dsl.analysis.verify.distances import NEVER
from tarneeb_dsl.analysis.verify.findings import Evidence, Finding, Found, claim_against
from tarneeb_dsl.analysis.verify.hand_shapes import FORMS, Shape, shaped
from tarneeb_dsl.analysis.verify.hill_climbing import pursue
from tarneeb_dsl.analysis.verify.play_styles import RANDOM, Styles
from tarneeb_dsl.analysis.verify.runs import Chooser, Run, State
from tarneeb_dsl.analysis.verify.scripts import Script
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.games.outcomes import Outcome
from tarneeb_dsl.games.ruleset import Ruleset
from tarneeb_dsl.games.visibility import Entry

_ANSWERING = 500
"""What it costs to try one answer, in steps."""
_PLAYING_OUT = 25_000
_STARTS = 24


class Scorer:
    """An outcome is only the answers. To show a fault in one, it looks for play that gives them."""

    def __init__(self, bench: Bench, styles: Styles) -> None:
        self._bench, self._styles, self._ruleset = bench, styles, bench.ruleset
        self._dealer = self._ruleset.table.seats - 1
        self._failed: list[tuple[Outcome, Diagnostic]] = []
        self._showing: dict[Feature, Outcome] = {}

    def score_outcomes(self) -> Evidence | None:
        bench, ruleset = self._bench, self._ruleset
        if not ruleset.book.questions:
            return None
        try:
            first = Outcome.first(ruleset, self._dealer)
            count, is_whole = 0, self._estimate(first) < bench.allowed
            for outcome in self._all(first) if is_whole else self._some(first):
                count += 1
                self._score(outcome)
                if bench.spent > bench.allowed * (6 if is_whole else 1):
                    is_whole = False
                    break
        except Fault as fault:
            raise Found(Finding("runs", fault.diagnostic)) from None
        if self._failed:
            self._judge_failures()
            return None
        what = "outcomes that the questions allow"
        return Evidence("every" if is_whole else "sampled", count, what)

    def _following(self, outcome: Outcome) -> list[Outcome] | None:
        if (prompt := outcome.prompt()) is None:
            return None
        answers = prompt.answers
        if len(answers) > self._bench.allowed:
            answers = self._bench.chance.sample(answers, 100)
            self._bench.spent += self._bench.allowed * 6
        self._bench.spend(steps=_ANSWERING * len(answers))
        return [new for answer in answers if (new := outcome.answer(prompt, answer))]

    def _estimate(self, first: Outcome) -> float:
        """How many answers a full walk would try, from a few random paths (Knuth's estimate)."""
        total, paths = 0, 8
        for _ in range(paths):
            outcome, width = first, 1
            while (prompt := outcome.prompt()) and len(prompt.answers):
                total += width * len(prompt.answers)
                if total > paths * self._bench.allowed or not (new := self._following(outcome)):
                    break
                outcome, width = self._bench.chance.choice(new), width * len(new)
        return total / paths

    def _all(self, outcome: Outcome) -> Iterator[Outcome]:
        if (following := self._following(outcome)) is None:
            yield outcome
        for each in following or ():
            yield from self._all(each)

    def _some(self, first: Outcome) -> Iterator[Outcome]:
        """Leans to the first and the last answers, where the rare cases are."""
        bench, chance = self._bench, self._bench.chance
        while bench.has_budget:
            outcome: Outcome | None = first
            while outcome and (prompt := outcome.prompt()):
                answers = prompt.answers
                order = chance.sample(answers, min(len(answers), 30))
                if answers and chance.random() < 0.3:
                    order.insert(0, answers[chance.choice((0, -1))])
                before, outcome = outcome, None
                for answer in order:
                    bench.spend(steps=_ANSWERING)
                    if outcome := before.answer(prompt, answer):
                        break
            bench.spend(steps=_ANSWERING)
            if outcome:
                yield outcome

    def _score(self, outcome: Outcome) -> None:
        bench, machine = self._bench, self._ruleset.machine
        state = outcome.state.copy()
        log: list[Entry] = []
        bench.spend(1, _ANSWERING)
        try:
            entry = machine.voiding if outcome.ending == "void" else machine.scoring
            self._ruleset.interpreter.run(state, log, entry)
        except Fault as fault:
            self._failed.append((outcome, fault.diagnostic))
            return
        bench.totals.note(state, is_played=False)
        for feature in bench.coverage.of_log(log):
            self._showing.setdefault(feature, outcome)
            bench.coverage.add([feature], None)

    def _judge_failures(self) -> None:
        """A failure is the rules' if play repeats it, or if nothing that was played disproves it.
        Otherwise the questions leave out something that the scoring reads."""
        outcome, fault = self._failed[len(self._failed) // 2]
        disproved = False
        for each, _ in (self._failed[len(self._failed) // 2], self._failed[0], self._failed[-1]):
            disproved = self._play_out(each) is not None or disproved
        if disproved or claim_against(fault) == "invariants":
            self._bench.warnings["questions"] = warning(
                f"with only the answers to the questions to go by: {fault.message}",
                fault.span,
                "`tarneeb-dsl score` needs a `question` for everything that the scoring reads.",
            )
            return
        answers = ", ".join(_spelt(self._ruleset, outcome))
        remark = f"It fails for this outcome, which the questions allow: {answers}."
        raise Found(Finding(claim_against(fault), fault, remarks=(remark,)))

    def play_out_the_rest(self) -> None:
        """Looks for real deals that reach the cases which so far only answers have."""
        for feature, outcome in self._showing.items():
            if self._bench.coverage.seen.get(feature) is None:
                self._play_out(outcome)

    def _play_out(self, outcome: Outcome) -> Run | None:
        bench, styles, chance = self._bench, self._styles, self._bench.chance
        table = self._ruleset.table
        allowed, spent = bench.allowed, bench.spent
        bench.allow(_PLAYING_OUT)
        starts = []
        for number in range(_STARTS):
            shapes = [Shape(FORMS[number % len(FORMS)], chance.randrange(table.seats), number)]
            run = bench.play(
                evolve(bench.start(), dealer=self._dealer),
                styles.chooser(chance.choices([RANDOM, *styles.plain], k=table.seats), chance),
                dealing=partial(shaped, table, shapes=shapes, chance=chance),
            )
            starts.append((self._distance(outcome, run), evolve(run.script, deals=(run.deals[0],))))

        def attempt(script: Script, choose: Chooser) -> tuple[Run, float]:
            run = bench.play(script, choose)
            return run, self._distance(outcome, run)

        starts.sort(key=lambda it: it[0])
        played = (pursue(bench, styles, start, attempt, 30) for _, start in starts)
        found = next(filter(None, played), None)
        bench.allowed, bench.spent = allowed, spent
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


def _spelt(ruleset: Ruleset, outcome: Outcome) -> Iterator[str]:
    for prompt, answer in outcome.answered:
        question = prompt.question
        member = "" if prompt.member is None else f"[{prompt.member}]"
        yield f"{question.name}{member} = {ruleset.table.spell(answer, question.value.type)}"
