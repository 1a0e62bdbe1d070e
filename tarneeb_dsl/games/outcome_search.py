"""Enumerates the ways to answer the rules' questions about a deal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from attrs import evolve

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.outcomes import Outcome, Prompt

Order = Callable[[Prompt], Iterable[int]]
"""Gives the answers to try for a question, first to last. They are taken only as needed."""


def _as_offered(prompt: Prompt) -> Iterable[int]:
    return prompt.answers


class OutcomeSearch:
    """A depth-first search through the answers to the questions that are left in a deal.

    It tries at most `most_tries` answers, and `is_cut_short` then says whether any were left.
    A `Fault` of the rules is raised, unless `on_fault` takes it: then that answer is passed over.
    """

    def __init__(
        self,
        start: Outcome,
        order: Order = _as_offered,
        most_tries: int | None = None,
        on_fault: Callable[[Fault], None] | None = None,
    ) -> None:
        self._start, self._order = start, order
        self._tries_left, self._on_fault = most_tries, on_fault
        self.is_cut_short = False

    def steps(self) -> Iterator[tuple[Outcome, Prompt | None]]:
        """Each deal that the search comes to, with its next question, or None if it is whole."""
        path: list[tuple[Outcome, Prompt, Iterator[int]]] = []
        step = self._step(self._start)
        while True:
            if step:
                yield step
                outcome, prompt = step
                if prompt:
                    path.append((outcome, prompt, iter(self._order(prompt))))
            if not path:
                return
            outcome, asked, answers = path[-1]
            if (answer := next(answers, None)) is None:
                path.pop()
                step = None
            elif self._take_a_try():
                step = self._step(outcome, (asked, answer))
            else:
                self.is_cut_short = True
                return

    def completions(self) -> Iterator[Outcome]:
        """The deals that have every question answered."""
        return (outcome for outcome, prompt in self.steps() if prompt is None)

    def _take_a_try(self) -> bool:
        if self._tries_left is None:
            return True
        self._tries_left -= 1
        return self._tries_left >= 0

    def _step(
        self, before: Outcome, answered: tuple[Prompt, int] | None = None
    ) -> tuple[Outcome, Prompt | None] | None:
        try:
            outcome = before.answer(*answered) if answered else before
            return (outcome, outcome.prompt()) if outcome else None
        except Fault as fault:
            if self._on_fault is None:
                raise
            self._on_fault(fault)
            return None


def first_fitting(start: Outcome, order: Order) -> Outcome | None:
    """Gives each question the first answer that it accepts, and never goes back on one.

    None if that leaves a question with no answer. May raise `Fault`.
    """
    outcome: Outcome | None = start
    while outcome and (prompt := outcome.prompt()):
        tries = (outcome.answer(prompt, answer) for answer in order(prompt))
        outcome = next(filter(None, tries), None)
    return outcome


def as_played(start: Outcome, finished: Sequence[int]) -> Outcome | None:
    """Answers from the state that a played deal left. None if the questions refuse that."""
    played = evolve(start, state=list(finished))

    def true_answer(prompt: Prompt) -> list[int]:
        answer = played.evaluator.number(prompt.question.value, prompt.question, prompt.variables)
        return [answer] if answer in prompt.answers else []

    return first_fitting(start, true_answer)
