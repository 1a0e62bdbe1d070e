"""Sentences for the cases and adjustments of a score that have no words."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words import amounts
from tarneeb_dsl.words.conditional_sentences import about_each, by_branch
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.implication import is_implied
from tarneeb_dsl.words.pieces import Said, is_variable, mentions
from tarneeb_dsl.words.rewriting import negated


def told(score: p.Score, case: p.Case, phraser: Phraser) -> list[str]:
    """Who gains or loses what, and when."""
    value = phraser.simplifier.expression(case.value)
    # Where the score does not apply there is nothing to multiply, so that need not be said.
    is_multiple = case.kind == "adjust" and _is_multiple(value)
    tests = phraser.simplifier.tests(None if is_multiple else score.when, case.when)
    ending = "_plain" if is_multiple and _settles_the_outcome(score, tests, phraser) else ""

    phraser = evolve(phraser, given=tests)

    def sentences(inner: Phraser) -> list[str]:
        who = inner.noun(inner.simplifier.expression(score.recipient))
        if case.kind == "adjust":
            return by_branch(
                value, tests, inner, lambda it: _adjusted(score, who, it, inner, ending)
            )
        return by_branch(
            value, tests, inner, lambda it: gain(who, it, inner, _is_extra(score, inner))
        )

    if score.each is None:
        return sentences(phraser)
    variable, domain = score.each.variable, phraser.simplifier.expression(score.each.domain)
    return about_each(
        variable, domain, phraser, sentences, any(mentions(it, variable) for it in tests)
    )


def _is_multiple(value: e.Expression) -> bool:
    is_product = isinstance(value, e.Apply) and value.name == "*"
    return is_product and any(is_variable(it, "points") for it in value.children)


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


def gain(who: Said, value: e.Expression, phraser: Phraser, is_extra: bool = False) -> str:
    """That someone scores or loses so many points."""
    if isinstance(value, e.Constant) and value.value == 0:
        return phraser.frame("gain_nothing" + ("_more" if is_extra else ""), who=who).text
    loss = opposite(value)
    name = ("lose" if loss else "gain") + ("_more" if is_extra else "")
    return phraser.frame(name, who=who, a=points(loss or value, phraser)).text


def opposite(value: e.Expression) -> e.Expression | None:
    """The size of a loss, if the value is written as one."""
    match value:
        case e.Constant() if value.value < 0:
            return e.Constant(INT, value.span, -value.value)
        case e.Apply(name="negate"):
            return value.operands[0]
        case e.Apply(name="*", operands=(first, second)):
            if size := opposite(first):
                is_once = isinstance(size, e.Constant) and size.value == 1
                return second if is_once else evolve(value, operands=(size, second))
            if size := opposite(second):
                return evolve(value, operands=(first, size))
        case e.Apply(name="/", operands=(first, e.Constant(value=2))) if size := opposite(first):
            return e.Apply(INT, value.span, "half up", (size,))  # A loss is rounded away from 0.
    return None


def points(value: e.Expression, phraser: Phraser) -> str:
    """So many points: "5 points", or "2 points for each trick that the bidders take"."""
    count, frame = phraser.translator.count, phraser.frame
    match value:
        case e.Constant():
            return count(value.value, "point")
        case e.Apply(name="*", operands=(e.Constant(value=rate), counted)):
            if each := _for_each(counted, phraser):
                return frame("points_for_each", n=count(rate, "point"), a=each).text
        case e.Apply(name="+", operands=(first, second)):
            return frame("points_and", a=points(first, phraser), b=points(second, phraser)).text
        case e.Lookup():
            return frame("points_by", a=phraser.noun(value).bare).text
    if each := _for_each(value, phraser):
        return frame("points_for_each", n=count(1, "point"), a=each).text
    return frame("points_equal", a=phraser.noun(value).bare).text


def _for_each(number: e.Expression, phraser: Phraser) -> Said | None:
    """What a number counts. A difference counts something only where it cannot be negative."""
    if not (isinstance(number, e.Apply) and number.name == "-"):
        return amounts.for_each(phraser, number)
    count, limit = number.operands
    is_reached = e.Apply(BOOL, number.span, ">=", (count, limit))
    if not is_implied(is_reached, phraser.given, phraser.translator.model.defines):
        return None
    each = amounts.for_each(phraser, count)
    return each and phraser.frame("beyond", a=each, b=phraser.noun(limit))


def _adjusted(score: p.Score, who: Said, value: e.Expression, phraser: Phraser, ending: str) -> str:
    """`ending` picks the frames for multiples that do not say "win or lose"."""
    frame = phraser.frame
    match value:
        case e.Apply(name="+", operands=(old, more) | (more, old)) if is_variable(old, "points"):
            if not mentions(more, "points"):
                return gain(who, more, phraser, is_extra=True)
        case e.Apply(name="-", operands=(old, less)) if is_variable(old, "points"):
            if not mentions(less, "points"):
                return frame("lose_more", who=who, a=points(less, phraser)).text
    whose = _points_adjusted(score, who, phraser)
    match value:
        case e.Variable():
            return frame("adjust_not", whose=whose).text
        case e.Constant():
            return frame("adjust", whose=whose, a=points(value, phraser)).text
        case e.Apply(name="*", operands=(e.Constant(value=2 | 3 as by), e.Variable(name="points"))):
            return frame(("doubled" if by == 2 else "tripled") + ending, whose=whose).text
        case e.Apply(
            name="*", operands=(by, e.Variable(name="points")) | (e.Variable(name="points"), by)
        ):
            if not mentions(by, "points"):
                return frame(f"multiplied{ending}", whose=whose, a=phraser.noun(by).bare).text
        case e.Apply(name="/", operands=(e.Variable(name="points"), e.Constant(value=2))):
            return frame("halved", whose=whose).text
        case e.Apply(
            name="min" | "max",
            operands=(e.Variable(name="points"), limit) | (limit, e.Variable(name="points")),
        ):
            if not mentions(limit, "points"):
                return frame(f"limited_{value.name}", whose=whose, a=phraser.noun(limit).bare).text
    inner = phraser.binding("points", INT, "these")
    return frame("adjust", whose=whose, a=inner.noun(value).bare).text


def _points_adjusted(score: p.Score, who: Said, phraser: Phraser) -> Said:
    """Their whole score, unless another tally may go to the same team."""
    others = [it for it in phraser.translator.model.scores if it is not score]
    recipients = [it.recipient for it in (score, *others)]
    names = {it.name for it in recipients if isinstance(it, e.Call)}
    if not others or len(names) == len(recipients):
        return phraser.frame("whole_score", who=who)
    terms = (phraser.translator.name_in_a_sentence(it) for it in score.cases)
    quoted = [phraser.translator.say("handbook.quoted", text=it) for it in dict.fromkeys(terms)]
    return phraser.frame("part_of_score", who=who, a=phraser.translator.listed(quoted, "or"))
