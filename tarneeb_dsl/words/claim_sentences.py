"""Sentences for a score that is earned in some trick."""

from __future__ import annotations

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.claimed_scores import Claim, can_recur
from tarneeb_dsl.words.conditional_sentences import by_branch, under
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import Said, mentions
from tarneeb_dsl.words.points import gain, points
from tarneeb_dsl.words.rewriting import (
    branch_tests,
    replaced,
)
from tarneeb_dsl.words.single_rounds import one_round


def claimed(
    claim: Claim, score: p.Score, case: p.Case, value: e.Expression, phraser: Phraser
) -> list[str]:
    """A score that is earned in some trick. Its first case says how, and each says how much."""
    then, unit = phraser.reading(claim.routine), phraser.translator.noun(claim.unit)
    who, is_first = (
        then.noun(phraser.simplifier.expression(claim.who)),
        case.name == score.cases[0].name,
    )
    if is_first and can_recur(claim, phraser.translator):
        phraser.remark(phraser.frame("only_the_last_such", unit.gender, a=unit.forms[0]))
    period = phraser.frame("in_any", unit.gender, a=unit.forms[0]).text
    tests = phraser.simplifier.tests(*claim.tests)
    if found := one_round(tests, claim.routine, phraser):
        period, tests = phraser.frame("during", a=found[0]).text, found[1]
    variable = e.Variable(
        claim.who.type, value.span, score.each.variable if score.each else "earner"
    )
    value = replaced(value, claim.state, variable)
    if not (branch_tests(value) or case.when or mentions(value, variable.name)):
        return [under(tests, gain(who, value, phraser, is_extra=True), then, periods=[period])]
    earner = phraser.frame(f"that_{claim.who.type.base}")
    inner = then.having({variable.name: earner})
    own = phraser.simplifier.tests(case.when and replaced(case.when, claim.state, variable))
    sizes = by_branch(value, own, inner, lambda it: _bonus(earner, it, inner))
    bonus = under(tests, phraser.frame("gain_a_bonus", who=who).text, then, periods=[period])
    return [bonus, *sizes] if is_first else sizes


def _bonus(earner: Said, size: e.Expression, phraser: Phraser) -> str:
    if isinstance(size, e.Constant) and size.value > 0:
        return phraser.frame("bonus_is", a=points(size, phraser)).text
    return gain(earner, size, phraser)
