"""Sentences for a match that two partners win together, though each keeps a score."""

from __future__ import annotations

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import BOOL, SEAT
from tarneeb_dsl.words.conditional_sentences import about_each, under
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.implication import Defines, opened
from tarneeb_dsl.words.pieces import is_variable, mentions, unwrapped
from tarneeb_dsl.words.rewriting import negated, shape, substituted


def told(value: e.Expression, when: list[e.Expression], phraser: Phraser) -> list[str]:
    """Who qualifies, and how two pairs are compared. Nothing if the winners are not so chosen."""
    model, frame = phraser.translator.model, phraser.frame
    best = _best_if_just_two(opened(value, model.defines))
    if best is None or model.table.seats != 4:
        return []
    domain, conditions = unwrapped(best.domain), [best.condition]
    define = model.defines[domain.name] if isinstance(domain, e.Call) else None
    if define and not (define.cases or define.parameters):
        domain = phraser.simplifier.expression(define.value)
    if isinstance(domain, e.Gather) and domain.how == "set" and not domain.values:
        member = {domain.variable: e.Variable(SEAT, best.span, best.variable)}
        conditions.append(domain.condition and substituted(domain.condition, member))
        domain = domain.domain
    tests = phraser.simplifier.tests(*conditions)
    is_of_everyone = isinstance(domain, e.Constant) and domain.name == "seats"
    is_shared = all(_is_shared(it, best.variable, model.defines) for it in (*tests, *best.values))
    if not ((tests or when) and is_of_everyone and is_shared):
        return []
    if define:
        phraser.simplifier.written_out[define] = None
        is_empty = e.Apply(BOOL, best.span, "is empty", (best.domain,))
        when = [it for it in when if not tests or shape(it) != shape(negated(is_empty))]

    def qualifies(inner: Phraser) -> list[str]:
        who = frame("partnership", a=inner.bound[best.variable])
        return [under([*when, *tests], frame("so_wins", who=who).text, inner)]

    first, *later = map(phraser.having({best.variable: frame("each_player")}).noun, best.values)
    if tests:
        said = about_each(best.variable, domain, phraser, qualifies, is_conditional=True)
        said.append(frame("pairs_compared", a=first).text)
    else:
        said = [under(when, frame("best_pair_wins", a=first).text, phraser)]
    ties = (frame("pairs_level", a=it).text for it in later)
    return [*said, *ties, frame("still_level_plays_on" if later else "tie_plays_on").text]


def _best_if_just_two(value: e.Expression) -> e.Gather | None:
    """The `best` in `if count(best) == 2 then best else {}`."""
    match value:
        case e.Apply(
            name="if",
            operands=(
                e.Apply(name="==", operands=(e.Apply(name="count") as count, e.Constant(value=2))),
                e.Gather(how="best") as best,
                e.Constant(value=0) | e.SetOf(items=()),
            ),
        ) if shape(count.operands[0]) == shape(best):
            assert isinstance(best, e.Gather)
            return best
    return None


def _is_shared(value: e.Expression, seat: str, defines: Defines) -> bool:
    """Whether a value is the same for a player and their partner."""
    value = opened(value, defines)
    if not mentions(value, seat):
        return True
    if isinstance(value, e.Apply) and value.name in ("+", "min", "max"):
        partner = e.Apply(SEAT, value.span, "partner", (e.Variable(SEAT, value.span, seat),))
        if shape(substituted(value.operands[0], {seat: partner})) == shape(value.operands[1]):
            return True
    is_seat = is_variable(value, seat)
    return not is_seat and all(_is_shared(it, seat, defines) for it in value.children)
