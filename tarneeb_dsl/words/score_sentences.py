"""Sentences for the cases and adjustments of a score that have no words."""

from __future__ import annotations

from collections.abc import Callable

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words import amounts, quantifiers, running_count_clauses
from tarneeb_dsl.words.adjustment_sentences import (
    added_to_points,
    adjusted,
    is_multiple,
    is_never_a_loss,
    points_adjusted,
)
from tarneeb_dsl.words.cards_taken import is_shown_by
from tarneeb_dsl.words.claim_sentences import claimed
from tarneeb_dsl.words.claimed_scores import claim_on
from tarneeb_dsl.words.conditional_sentences import about_each, by_branch, named_by_a_test, under
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.implication import are_equivalent, is_implied, opened
from tarneeb_dsl.words.pieces import mentions
from tarneeb_dsl.words.points import gain
from tarneeb_dsl.words.rewriting import (
    branch_tests,
    joined,
    negated,
    replaced,
    shape,
    with_choice_outside,
)


def told(score: p.Score, case: p.Case, phraser: Phraser) -> list[str]:
    """Who gains or loses what, and when."""
    simplifier = phraser.simplifier
    value = simplifier.expression(with_choice_outside(simplifier.expression(case.value)))
    recipient = simplifier.expression(score.recipient)
    if claim := claim_on(score, phraser.translator):
        return claimed(claim, score, case, value, phraser)
    if len(branch_tests(recipient)) == 1 and case.kind == "case":
        test, yes, no = recipient.children
        both = [*filter(None, [case.when])]
        sides = [(yes, joined([test, *both])), (no, joined([negated(test), *both]))]
        pairs = ((evolve(score, recipient=who), evolve(case, when=when)) for who, when in sides)
        return [sentence for pair in pairs for sentence in told(*pair, phraser)]
    if case.when and len(branch_tests(value)) == 1 and not _only_picks_who(score, case, value):
        test, yes, no = value.children
        ways = [(joined([case.when, test]), yes), (joined([case.when, negated(test)]), no)]
        cases = (evolve(case, when=when, value=result) for when, result in ways)
        return [sentence for it in cases for sentence in told(score, it, phraser)]
    # Where the score does not apply there is nothing to multiply, so that need not be said.
    multiplies = case.kind == "adjust" and is_multiple(value)
    own = simplifier.tests(case.when)
    shared = [] if multiplies else simplifier.tests(score.when)
    tests = simplifier.tests(*(it for it in shared if not is_shown_by(own, it, phraser)), *own)
    is_there = shape(e.Apply(BOOL, recipient.span, "exists", (recipient,)))
    known = phraser.translator.order.known_when_scoring()
    endings = [shape(opened(it, phraser.translator.model.defines)) for it in known]
    tests = [it for it in tests if shape(it) not in (is_there, *endings)]
    has_one_sign = is_never_a_loss(score, phraser) or _settles_the_outcome(score, tests, phraser)
    ending = "_plain" if multiplies and has_one_sign else ""
    phraser = evolve(phraser, given=[*simplifier.tests(score.when), *tests])
    is_extra = case.kind == "case" and _is_extra(score, phraser) and len(score.cases) == 1
    if more := added_to_points(value) if case.kind == "adjust" else value if is_extra else None:
        tests = [it for it in tests if not _says_there_are_some(it, more, phraser)]

    if total := _sum_in_both(value, tests):
        value = replaced(value, total, e.Variable(INT, total.span, "that sum"))
        phraser = phraser.having({"that sum": phraser.frame("that_sum")})

    def outcome(result: e.Expression, inner: Phraser) -> str:
        who = inner.noun(recipient)
        if case.kind == "adjust":
            return adjusted(score, who, result, inner, ending)
        said = gain(who, result, inner, _is_extra(score, inner))
        is_another_extra = case.overrides and _is_extra(score, inner)
        return inner.frame("instead", a=said).text if is_another_extra else said

    def sentences(inner: Phraser) -> list[str]:
        if any(mentions(it, "points") for it in (*tests, *branch_tests(value))):
            inner = inner.having({"points": points_adjusted(score, inner.noun(recipient), inner)})
        return by_branch(value, tests, inner, lambda it: outcome(it, inner))

    if score.each is None:
        return sentences(phraser)
    variable, domain = score.each.variable, simplifier.expression(score.each.domain)
    member, tests = named_by_a_test(variable, tests)
    if member:
        return sentences(phraser.having({variable: phraser.noun(member)}))
    is_personal = any(mentions(it, variable) or mentions(it, "points") for it in tests)
    choices = [it for it in branch_tests(value) if mentions(it, variable)]
    if not is_personal and choices and len(branch_tests(value)) == 1:
        each = p.Each(variable, domain)
        return [under(tests, _some_and_the_rest(each, value, phraser, outcome), phraser)]
    return about_each(variable, domain, phraser, sentences, is_personal or bool(choices))


def _sum_in_both(value: e.Expression, tests: list[e.Expression]) -> e.Expression | None:
    """The one sum that the tests are about, if the score is worked out from it too."""
    sums = {shape(it): it for test in tests for it in test.walk() if getattr(it, "name", "") == "+"}
    is_used = len(sums) == 1 and any(shape(it) in sums for it in value.walk())
    return next(iter(sums.values())) if is_used and not branch_tests(value) else None


def _only_picks_who(score: p.Score, case: p.Case, choice: e.Expression) -> bool:
    """Whether a case holds for all who may get a score, and its `if` tells them apart."""
    each = score.each.variable if score.each else ""
    return mentions(choice.children[0], each) and not (case.when and mentions(case.when, each))


def _says_there_are_some(test: e.Expression, more: e.Expression, phraser: Phraser) -> bool:
    """`x > 0` goes without saying before so many points for each `x`."""
    while isinstance(more, e.Apply) and more.name in ("negate", "*"):
        more = more.operands[-1]
    if isinstance(more, e.Constant):
        return False
    is_some = e.Apply(BOOL, more.span, ">", (more, e.Constant(INT, more.span, 0)))
    if not are_equivalent(test, is_some, phraser.translator.model.defines):
        return False
    return bool(amounts.for_each(phraser, more) or running_count_clauses.pool(phraser, more))


def _some_and_the_rest(
    each: p.Each, value: e.Expression, phraser: Phraser, say: Callable[[e.Expression, Phraser], str]
) -> str:
    """An `if` about each player: "the dealer scores 2, and every other player scores 1"."""
    test, yes, no = value.children
    member, tests = named_by_a_test(each.variable, phraser.simplifier.tests(test))
    if member and not tests:
        some = phraser.noun(member).text
    else:
        members = e.Gather(
            each.domain.type, value.span, "set", each.variable, each.domain, None, ()
        )
        one = quantifiers.one_that(phraser, members, phraser.simplifier.tests(test))
        some = phraser.frame("first_each", one=one).text
    rest = phraser.frame("every_other", one=quantifiers.member_of(phraser, each.domain)[1]).text

    def clause(result: e.Expression, first: str) -> str:
        said = about_each(
            each.variable, each.domain, phraser, lambda it: [say(result, it)], False, first
        )
        return said[0]

    return phraser.frame("both_clauses", a=clause(yes, some), b=clause(no, rest)).text


def _settles_the_outcome(score: p.Score, tests: list[e.Expression], phraser: Phraser) -> bool:
    """Whether the tests decide a comparison on which the score turns."""
    defines = phraser.translator.model.defines
    conditions = [case.when for case in score.cases if case.when]
    conditions += [
        case.value.operands[0]
        for case in score.cases
        if isinstance(case.value, e.Apply) and case.value.name == "if"
    ]
    return any(
        is_implied(it, tests, defines) for test in conditions for it in (test, negated(test))
    )


def _is_extra(score: p.Score, phraser: Phraser) -> bool:
    """Whether a variant added it to the game's own scores."""
    return score.first_origin != phraser.translator.model.scores[0].first_origin
