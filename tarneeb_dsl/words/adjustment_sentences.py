"""Says what an `adjust` does to a score: "is doubled", "is never more than 10"."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.compiler.possible_values import either
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import INT
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import Said, is_variable, mentions
from tarneeb_dsl.words.points import gain
from tarneeb_dsl.words.rewriting import shape
from tarneeb_dsl.words.score_wording import is_only_score


def adjusted(score: p.Score, who: Said, value: e.Expression, phraser: Phraser, ending: str) -> str:
    """`ending` picks the frames for multiples that do not say "win or lose"."""
    frame = phraser.frame
    if (more := added_to_points(value)) and not mentions(more, "points"):
        return gain(who, more, phraser, is_extra=True)
    if is_only_score(phraser.translator.model) and (floor := _floor_of_the_total(value, score)):
        return frame("total_floor", who=who, a=phraser.noun(floor)).text
    whose = points_adjusted(score, who, phraser)
    match value:
        case e.Variable():
            return frame("adjust_not", whose=whose).text
        case _ if not mentions(value, "points") and is_only_score(phraser.translator.model):
            is_nothing = isinstance(value, e.Constant) and value.value == 0
            said = gain(who, value, phraser)
            return said if is_nothing else frame("instead", a=said).text
        case _ if not mentions(value, "points"):
            return frame("instead_of", a=gain(who, value, phraser), whose=whose).text
        case e.Apply(name="negate", operands=(e.Variable(name="points"),)):
            is_a_gain = is_never_a_loss(score, phraser)
            return frame("subtracted" if is_a_gain else "reversed", whose=whose).text
        case e.Apply(name="*", operands=(e.Constant(value=2 | 3 as by), e.Variable(name="points"))):
            return frame(("doubled" if by == 2 else "tripled") + ending, whose=whose).text
        case e.Apply(
            name="*", operands=(by, e.Variable(name="points")) | (e.Variable(name="points"), by)
        ):
            if not mentions(by, "points"):
                return frame(f"multiplied{ending}", whose=whose, a=phraser.noun(by).bare).text
        case e.Apply(name="/", operands=(e.Variable(name="points"), e.Constant(value=2))):
            is_a_gain = is_never_a_loss(score, phraser)
            return frame("halved" if is_a_gain else "halved_either_way", whose=whose).text
        case e.Apply(
            name="min" | "max",
            operands=(e.Variable(name="points"), limit) | (limit, e.Variable(name="points")),
        ):
            if not mentions(limit, "points"):
                return frame(f"limited_{value.name}", whose=whose, a=phraser.noun(limit).bare).text
    inner = phraser.having({"points": frame("these_int")})
    return frame("adjust", whose=whose, a=inner.noun(value).bare).text


def is_multiple(value: e.Expression) -> bool:
    """Whether an adjustment multiplies or divides the points."""
    is_product = isinstance(value, e.Apply) and value.name in ("*", "/")
    return is_product and any(is_variable(it, "points") for it in value.children)


def is_never_a_loss(score: p.Score, phraser: Phraser) -> bool:
    values = either(phraser.simplifier.values.of(it.value, {}) for it in score.cases)
    return phraser.translator.points_are_bad or (values is not None and min(values) >= 0)


def _floor_of_the_total(value: e.Expression, score: p.Score) -> e.Expression | None:
    """The least total that `max(points, least - score[t])` leaves the team."""
    if not (isinstance(value, e.Apply) and value.name == "max"):
        return None
    own = shape(e.StateValue(INT, value.span, "score", score.recipient))
    match [it for it in value.operands if not is_variable(it, "points")]:
        case [e.Apply(name="-", operands=(e.Constant() as least, total))] if shape(total) == own:
            return least
        case [e.Apply(name="negate", operands=(total,))] if shape(total) == own:
            return e.Constant(INT, value.span, 0)
    return None


def added_to_points(value: e.Expression) -> e.Expression | None:
    """What a sum adds to `points`."""
    match value:
        case e.Apply(name="+", operands=(old, more)) if is_variable(old, "points"):
            return more
        case e.Apply(name="+", operands=(more, old)) if is_variable(old, "points"):
            return more
        case e.Apply(name="-", operands=(old, less)) if is_variable(old, "points"):
            return e.Apply(INT, value.span, "negate", (less,))
        case e.Apply(name="+" | "-", operands=(first, second)) if rest := added_to_points(first):
            return evolve(value, operands=(rest, second))
    return None


def points_adjusted(score: p.Score, who: Said, phraser: Phraser) -> Said:
    """Their whole score, or else the part of it that this tally gives."""
    if is_only_score(phraser.translator.model):
        return phraser.frame("whole_score", who=who)
    if own := phraser.phrase(score):
        if who.is_compound:
            return phraser.frame("anyones_score_for", a=own)
        return phraser.frame("score_for", who=who, a=own)
    terms = (phraser.translator.name_in_a_sentence(it) for it in score.cases)
    quoted = [phraser.translator.say("handbook.quoted", text=it) for it in dict.fromkeys(terms)]
    return phraser.frame("part_of_score", who=who, a=phraser.translator.listed(quoted, "or"))
