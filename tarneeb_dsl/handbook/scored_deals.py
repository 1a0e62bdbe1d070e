"""Deals scored by the engine from the answers to the rules' questions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from math import prod

from attrs import evolve, frozen

from tarneeb_dsl.analysis.explore.typical_deals import PlayedDeal
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.outcome_search import Order, OutcomeSearch, as_played
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook.unasked_state import UnaskedState
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.chance import Chance

_MOST_LISTED = 8000
"""The most combinations of answers that are all tried. Beyond it they are sampled."""
_SAMPLES, _MOST_TRIES, _MODELS = 150, 150, 3

Key = tuple[str, int | None]
"""The name of a question, and the member that it is asked for."""


def key_of(prompt: Prompt) -> Key:
    """What tells a question from the others of its deal."""
    return prompt.question.name, prompt.member


def _some(answers: Sequence[int]) -> Sequence[int]:
    if len(answers) <= _MOST_TRIES:
        return answers
    return [*answers[: -1 : len(answers) // 50], answers[-1]]


@frozen(eq=False)
class ScoredOutcome:
    """An outcome and its scores."""

    outcome: Outcome
    scores: Sequence[ev.Scored]
    ended: ev.Ended
    state: list[int]

    @cached_property
    def answers(self) -> dict[Key, int]:
        """The answers, by question."""
        return {key_of(prompt): answer for prompt, answer in self.outcome.answered}

    @cached_property
    def reasons(self) -> frozenset[tuple[str, str]]:
        """Each case and adjustment that applied, with its score."""
        return frozenset(
            (it.score, name) for it in self.scores for name in (it.case, *it.adjustments)
        )


class ScoredOutcomes:
    """A source of scored outcomes for the handbook.

    The last seat deals, from totals of nothing. Void deals are left out, and `faults` holds what
    went wrong in scoring any of the others.
    """

    def __init__(self, ruleset: CompiledRuleset, played: Iterable[PlayedDeal]) -> None:
        try:
            self.start = Outcome.first(ruleset, ruleset.table.seats - 1)
        except Fault as fault:
            raise RulesError([fault.diagnostic]) from None
        self.faults: dict[str, Fault] = {}
        self.unasked = UnaskedState(ruleset)
        self._played, self._chance = played, Chance(0)

    @cached_property
    def lifelike(self) -> list[ScoredOutcome]:
        """The outcomes of deals that were really played."""
        found = []
        for deal in islice(self._played, _MODELS):
            with self._noting_faults():
                outcome = as_played(self.start, deal.state)
                found += [scored] if outcome and (scored := self._scored(outcome)) else []
        return found

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self._note(fault)

    def _note(self, fault: Fault) -> None:
        self.faults.setdefault(fault.diagnostic.message, fault)

    def _scored(self, outcome: Outcome) -> ScoredOutcome | None:
        if outcome.ending == "void":
            return None
        try:
            result = outcome.scored()
        except Fault:  # The rules may read something that no question has told them.
            result = evolve(outcome, state=self.unasked.filled_in(outcome.state)).scored()
        ended, left_out = result.events[-1], {it.name for it in self.unasked.left_out}
        assert isinstance(ended, ev.Ended)
        scores, gained = [], list(ended.gained)
        for event in (it for it in result.events if isinstance(it, ev.Scored)):
            if event.score in left_out:
                gained[event.team] -= event.points
            else:
                scores.append(event)
        ended = evolve(ended, gained=tuple(gained))
        return None if ended.void else ScoredOutcome(outcome, scores, ended, result.state)

    def _search(self, order: Order, tries: int) -> Iterator[ScoredOutcome]:
        """Depth first, with each question's answers in the given order. The start is a try."""
        for outcome in OutcomeSearch(self.start, order, tries - 1, self._note).completions():
            scored = None
            with self._noting_faults():
                scored = self._scored(outcome)
            if scored:
                yield scored

    def _first(self, order: Order) -> ScoredOutcome | None:
        return next(self._search(order, _MOST_TRIES), None)

    def with_answers(self, wanted: Mapping[Key, int]) -> ScoredOutcome | None:
        """An ordinary deal with these answers.

        The other questions get none or no if that will do, or else their first answers, or failing
        that, their last.
        """

        def order(step: int, prompt: Prompt) -> Sequence[int]:
            if (answer := wanted.get(key_of(prompt))) is None:
                answers = _some(prompt.answers)[:: step if prompt.question.each else 1]
                return sorted(answers, key=lambda it: it != NONE)
            return [answer] if answer in prompt.answers else []

        return self._first(partial(order, 1)) or self._first(partial(order, -1))

    def _wild(self, prompt: Prompt) -> Sequence[int]:
        """In any order, but often with an extreme first."""
        order = self._chance.shuffled(answers := _some(prompt.answers))
        is_extreme = order and not self._chance.below(3)
        return [answers[-self._chance.below(2)], *order] if is_extreme else order

    def _near(self, model: ScoredOutcome, wildness: int) -> Order:
        """As the model was answered, but for about `wildness` of its questions."""

        def order(prompt: Prompt) -> Sequence[int]:
            usual = model.answers.get(key_of(prompt))
            if usual is None or self._chance.below(len(model.answers)) < wildness:
                return self._wild(prompt)
            return sorted(_some(prompt.answers), key=lambda answer: abs(answer - usual))

        return order

    def many(self) -> tuple[list[ScoredOutcome], bool]:
        """Every outcome, or else a sample with the most lifelike first, and whether it is all."""
        wild = list(filter(None, (self._first(self._wild) for _ in range(_SAMPLES // 8))))
        sizes = (prod(len(prompt.answers) for prompt, _ in it.outcome.answered) for it in wild)
        if wild and max(sizes) <= _MOST_LISTED:
            every = self._search(lambda prompt: prompt.answers[:_MOST_LISTED], 2 * _MOST_LISTED)
            return list(every), True
        models = self.lifelike
        orders = (
            self._near(models[at % len(models)], 1 + 4 * at // _SAMPLES) if models else self._wild
            for at in range(_SAMPLES)
        )
        return [*models, *filter(None, map(self._first, orders)), *wild], False
