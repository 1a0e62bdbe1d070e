"""Says how many points someone gains or loses: "2 points for each trick that they take"."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import INT
from tarneeb_dsl.words import amounts, growing_scores, running_count_clauses, weighted_counts
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.pieces import Said


def gain(who: Said, value: e.Expression, phraser: Phraser, is_extra: bool = False) -> str:
    """That someone scores or loses so many points, or where points are bad, adds or sheds them."""
    more = "_more" if is_extra else ""
    if growing := growing_scores.told(value, phraser, lambda it: gain(who, it, phraser, is_extra)):
        return growing
    if isinstance(value, e.Constant) and value.value == 0:
        return phraser.frame(f"gain_nothing{more}", who=who).text
    loss = _size_of_loss(value, phraser)
    size, cap = _capped(loss or value)
    if phraser.translator.points_are_bad:
        name = "deduct" if loss else f"charge{more}"
    else:
        name = ("lose" if loss else "gain") + more
    if name == "gain_more" and isinstance(size, e.Constant):
        name = "gain_extra"
    is_apart = phraser.part is not None and phraser.part.kind != "adjust"
    if name == "lose_more" and isinstance(size, e.Constant) and is_apart:
        name = "lose_apart"
    said = phraser.frame(name, who=who, a=points(size, phraser))
    if cap and loss and (owner := amounts.scorer(cap)) and phraser.noun(owner) == who:
        return phraser.frame("or_all_that_they_had", a=said, who=who).text
    return (phraser.frame("at_most_this", a=said, b=phraser.noun(cap).bare) if cap else said).text


def _capped(size: e.Expression) -> tuple[e.Expression, e.Expression | None]:
    """The two sides of a `min`: the points, and what they cannot go beyond."""
    if not (isinstance(size, e.Apply) and size.name == "min"):
        return size, None
    fixed, other = sorted(size.operands, key=lambda it: not isinstance(it, e.Constant))
    if not isinstance(fixed, e.Constant):
        return size, None
    return (fixed, other) if amounts.scorer(other) else (other, fixed)


def _size_of_loss(value: e.Expression, phraser: Phraser) -> e.Expression | None:
    """The size of a loss, if the value is written as one, or is known to be one."""
    match value:
        case e.Constant() if value.value < 0:
            return e.Constant(INT, value.span, -value.value)
        case e.Apply(name="negate"):
            return value.operands[0]
        case e.Apply(name="*", operands=(first, second)):
            if size := _size_of_loss(first, phraser):
                is_once = isinstance(size, e.Constant) and size.value == 1
                return second if is_once else evolve(value, operands=(size, second))
            if size := _size_of_loss(second, phraser):
                return evolve(value, operands=(first, size))
        case e.Apply(name="/", operands=(first, e.Constant(value=2))):
            if size := _size_of_loss(first, phraser):  # A loss is rounded away from 0.
                return e.Apply(INT, value.span, "half up", (size,))
        case e.Apply(name="-", operands=(first, second)):
            if amounts.is_known(phraser, first, "<", second):
                return evolve(value, operands=(second, first))
            if size := _size_of_loss(first, phraser):
                return e.Apply(INT, value.span, "+", (size, second))
    return None


def points(value: e.Expression, phraser: Phraser) -> str:
    """So many points: "5 points", or "2 points for each trick that the bidders take"."""
    return _counted_points(value, phraser) or _points_equal(value, phraser)


def _counted_points(value: e.Expression, phraser: Phraser) -> str | None:
    def count(number: int) -> str:
        return phraser.translator.count(number, phraser.translator.score_unit)

    frame = phraser.frame
    if pool := running_count_clauses.pool(phraser, value, phraser.translator.score_unit):
        return pool.text
    if terms := weighted_counts.terms(phraser, value):
        rates = [frame("points_for_each", n=count(rate), a=it).text for rate, it in terms]
        return phraser.translator.listed(rates)
    match value:
        case e.Constant():
            return count(value.value)
        case e.Apply(
            name="*",
            operands=(
                e.Constant(value=rate),
                e.Apply(name="/", operands=(total, e.Constant() as n)),
            ),
        ):
            whole = phraser.noun(total).bare
            return frame("points_for_every", n=count(rate), a=whole, b=phraser.noun(n)).text
        case e.Apply(name="*", operands=(e.Constant(value=rate), counted)):
            if each := amounts.for_each(phraser, counted):
                return frame("points_for_each", n=count(rate), a=each).text
        case e.Apply(name="+", operands=operands):
            return _sum(operands, phraser)
        case e.Apply(name="-", operands=(first, second)) if not amounts.for_each(phraser, value):
            if isinstance(second, e.Constant) and not amounts.for_each(phraser, first):
                return frame("points_below", a=count(second.value), b=phraser.noun(first)).text
            if less := _counted_points(second, phraser):
                return frame("points_less", a=points(first, phraser), b=less).text
        case e.Lookup():
            return frame("points_by", a=phraser.noun(value).bare).text
    if amounts.unit_of(phraser, value) == phraser.translator.noun("point"):
        return None  # Not "1 point for each point".
    each = amounts.for_each(phraser, value)
    return frame("points_for_each", n=count(1), a=each).text if each else None


def _sum(operands: tuple[e.Expression, ...], phraser: Phraser) -> str | None:
    first, second = sorted(operands, key=lambda it: not isinstance(it, e.Constant))
    one, other = _counted_points(first, phraser), _counted_points(second, phraser)
    if one and other:
        return phraser.frame("points_and", a=one, b=other).text
    if isinstance(first, e.Constant):
        return phraser.frame("plus", a=one, b=phraser.noun(second).bare).text
    if one or other:
        said = (it or _points_equal(x, phraser) for it, x in ((one, first), (other, second)))
        return phraser.frame("points_and", **dict(zip("ab", said, strict=True))).text
    return None


def _points_equal(value: e.Expression, phraser: Phraser) -> str:
    unit = amounts.plural_of(phraser, phraser.translator.noun(phraser.translator.score_unit))
    return phraser.frame("points_equal", unit=unit, a=phraser.noun(value).bare).text
