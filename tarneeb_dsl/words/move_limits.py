"""Says how often a move may be made: "only once in a match", "no more than 2 hearts"."""

from __future__ import annotations

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.types import INT
from tarneeb_dsl.words import amounts
from tarneeb_dsl.words.card_kinds import kind_picked
from tarneeb_dsl.words.expressions import Phraser
from tarneeb_dsl.words.noted_facts import is_mover, noted_fact
from tarneeb_dsl.words.pieces import Said, is_variable, mentions
from tarneeb_dsl.words.rewriting import shape


def limit_set_by(test: e.Expression, move: str, phraser: Phraser) -> str | None:
    """The sentence, if all that a move needs by this test is not to have been made too often."""
    match test:
        case e.Apply(name="not", operands=(e.StateValue() as use,)):
            what, most = "made", 1
        case e.Apply(name="<" | "<=" | "==", operands=(e.StateValue() as use, e.Constant() as n)):
            what, most = "times", n.value + (test.name != "<")
            if test.name == "==" and n.value:
                return None
        case _:
            return None
    model = phraser.translator.model
    state = model.state.get(use.name)
    fact = state and noted_fact(state, model)
    if not (state and fact) or (fact.what, fact.moves, fact.tests) != (what, (move,), ()):
        return None
    if most < 1 or not is_mover(use.index):
        return None
    times = phraser.translator.count(most, "time")
    period = phraser.frame("in_a_match" if fact.is_lasting else "in_a_deal")
    said = {"verb": phraser.verb(move), "times": times, "period": period}
    if state.index is None:
        return phraser.frame("limit_for_all", **said).text
    is_alone = model.table.teams == model.table.seats
    one = phraser.frame("one_seat" if is_alone else f"one_{state.index.base}")
    return phraser.frame("limit_for_each", one=one, **said).text


def too_many_of_a_kind(
    name: str, forbidden: list[e.Expression], phraser: Phraser
) -> tuple[Said, list[e.Expression]] | None:
    """A move with "more than 2 hearts", if it is `forbidden` to add a heart to a pile that has 2.

    The other tests come with it.
    """
    move = phraser.translator.model.moves[name]
    match move.arguments, move.body:
        case (card,), (s.Put(cards=cards, place=pile),) if is_variable(cards, card.name):
            own = [it for it in forbidden if mentions(it, card.name)]
        case _:
            return None
    kind = kind_picked(phraser, card.name, own) if own and pile.type.many else None
    for test in forbidden if kind else ():
        count, most = _at_least(test)
        found = amounts.kind_counted(phraser, count) if most else None
        if not (kind and found and shape(found[0]) == shape(pile) and found[1] == kind):
            continue
        if len(kind.listed) == 2 and most == 1 and kind.listed == kind.each_listed:
            what = phraser.frame("both_cards", a=kind.listed[0], b=kind.listed[1]).text
        else:
            among = kind.listed and phraser.frame("kind_among", a=kind.said(phraser, "a")).text
            limit = e.Constant(INT, test.span, most)
            what = amounts.bounded(phraser, ">", limit, among or kind.qualifier).said(kind.noun)
        rest = [it for it in forbidden if it is not test and it not in own]
        return phraser.verb(name, Said(what)), rest
    return None


def _at_least(test: e.Expression) -> tuple[e.Expression, int]:
    """A number, and the least that it is if a test holds. That is 0 for a test of anything else."""
    match test:
        case e.Apply(name="not", operands=(e.Apply(name="is empty", operands=(things,)),)):
            return e.Apply(INT, test.span, "count", (things,)), 1
        case e.Apply(name=">" | ">=" | "!=", operands=(count, e.Constant(value=limit))):
            if test.name != "!=" or limit == 0:
                return count, max(limit + (test.name != ">="), 0)
    return test, 0
