"""Which answers to a question are possible, allowing for the questions still to come."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve, frozen

from tarneeb_dsl.games.outcome_search import OutcomeSearch
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.model.rules.expressions import Expression

_MOST_TRIES = 2_000
"""How many later answers are tried before an answer is given the benefit of the doubt."""


@frozen
class Impossible:
    """What refuses an answer: its own question, or a later one that it leaves with no answer."""

    outcome: Outcome
    prompt: Prompt


def evaluated(expression: Expression, outcome: Outcome, prompt: Prompt) -> int:
    """The value, as the deal now stands, of an expression that belongs to the question."""
    return outcome.evaluator.number(expression, prompt.question, prompt.variables)


def answering(outcome: Outcome, prompt: Prompt, answer: int) -> Outcome | Impossible:
    """The deal with this answer, or what makes the answer impossible."""
    following = outcome.answer(prompt, answer) if answer in prompt.answers else None
    if following is None:
        return Impossible(outcome, prompt)
    return _dead_end(following) or following


def _dead_end(start: Outcome) -> Impossible | None:
    """The last question to be left with no answer, if there is no way to finish the deal."""
    # An auction that is possible so far can be finished, so it is not searched again.
    search = OutcomeSearch(evolve(start, checks_calls=False), most_tries=_MOST_TRIES)
    obstacle = None
    for outcome, prompt in search.steps():
        if prompt is None:
            return None
        obstacle = Impossible(outcome, prompt)
    return None if search.is_cut_short else obstacle


def possible(outcome: Outcome, prompt: Prompt) -> Iterator[tuple[int, Outcome]]:
    """Each possible answer, and the deal with it."""
    for answer in prompt.answers:
        if isinstance(following := answering(outcome, prompt, answer), Outcome):
            yield answer, following


def forced(outcome: Outcome, prompt: Prompt) -> Outcome | None:
    """The deal with this question answered, if it has just one possible answer."""
    found = possible(outcome, prompt)
    first = next(found, None)
    return first[1] if first and next(found, None) is None else None


def every_prompt(outcome: Outcome) -> list[Prompt]:
    """Each question that a deal can raise, found by trying every answer to each of them once."""
    found: dict[tuple[int, int], Prompt] = {}
    questions, waiting = outcome.ruleset.model.questions, [evolve(outcome, checks_calls=False)]
    while waiting:
        outcome = waiting.pop()
        if prompt := outcome.prompt():
            key = (questions.index(prompt.question), prompt.member or 0)
            for _, following in possible(outcome, prompt):
                waiting.append(following)
                if key in found and following.ending == "done":
                    break
            found.setdefault(key, prompt)
    for number, question in enumerate(questions):
        never = question.when and outcome.ruleset.definitions.constant(question.when) == 0
        if question.each is None and not never:
            found.setdefault((number, 0), Prompt(question, None, ()))
    return [found[key] for key in sorted(found)]
