"""Says a comparison by the game's own phrase for it: "the bid is made"."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import BOOL
from tarneeb_dsl.words.implication import are_equivalent
from tarneeb_dsl.words.pieces import Speaker
from tarneeb_dsl.words.rewriting import negated
from tarneeb_dsl.words.writing_out import current_phrase


def named_result(speaker: Speaker, test: e.Expression) -> e.Expression | None:
    """A use of a define with a phrase that says just what a comparison does, once play is over."""
    if not speaker.translator.order.is_in_a_score(speaker.part):
        return None
    defines = speaker.translator.model.defines
    uses = (it for use in _conditions_of_scores(speaker, test) for it in (use, negated(use)))
    return next((it for it in uses if are_equivalent(it, test, defines)), None)


def _conditions_of_scores(speaker: Speaker, test: e.Expression) -> Iterator[e.Call]:
    """The phrased defines that a score turns on, applied to whatever the test speaks of."""
    model = speaker.translator.model
    whens = (it.when for score in model.scores for it in (score, *score.cases) if it.when)
    names = (it.name for when in whens for it in when.walk() if isinstance(it, e.Call))
    for define in (model.defines[it] for it in dict.fromkeys(names)):
        is_phrased = define.type == BOOL and current_phrase(define, speaker.translator)
        if is_phrased and len(define.parameters) < 2 and not speaker.writes_out(define):
            fitting = ([it for it in test.walk() if it.type == x] for _, x in define.parameters)
            for operands in product(*fitting):
                yield e.Call(BOOL, test.span, define.name, operands)
