"""Clauses that compare two values, or look for one among others."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.cards import NONE, members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import BOOL, CARD, CARD_SET, INT
from tarneeb_dsl.words import amounts
from tarneeb_dsl.words.card_kinds import kind_picked
from tarneeb_dsl.words.pieces import Amount, Said, Speaker, unwrapped
from tarneeb_dsl.words.simplification import MIRRORED, rebuilt, shape


def comparison(speaker: Speaker, sign: str, left: e.Expression, right: e.Expression) -> Said:
    """A clause that compares two values."""
    if isinstance(right, e.Constant) and right.value == NONE:
        return speaker.clause(e.Apply(BOOL, left.span, "exists", (left,)), sign == "!=")
    if left.type == BOOL:
        alike = speaker.frame(
            "alike" if sign == "==" else "unalike", a=speaker.clause(left), b=speaker.clause(right)
        )
        return evolve(alike, is_compound=True)
    if "int" in (left.type.base, right.type.base):
        return _numbers(speaker, sign, left, right)
    negation = "" if sign == "==" else "_not"
    for one, other in ((left, right), (right, left)):
        if isinstance(one, e.Apply) and one.name == "team":
            return membership(speaker, one.operands[0], other, negation)
    if isinstance(right, e.Variable) or (_is_relative(right) and not _is_relative(left)):
        left, right = (left, right) if isinstance(left, e.Variable) else (right, left)
    a, b = speaker.noun(left), speaker.noun(right)
    if isinstance(right, e.Constant) and a.text in b.text and not b.text.isdigit():
        return speaker.frame(f"played_in{negation}", a=b)  # Not "trump is no trump".
    return speaker.frame(f"is{negation}", a.gender, a=a, b=b)


def _is_relative(side: e.Expression) -> bool:
    return isinstance(side, e.Apply) and side.name in ("partner", "next", "previous")


def _numbers(speaker: Speaker, sign: str, left: e.Expression, right: e.Expression) -> Said:
    if said := amounts.scores_compared(speaker, sign, left, right):
        return said
    is_same_measure = shape(left)[0] == shape(right)[0] and len(left.children) == 1  # type: ignore[index]
    if isinstance(left, e.Call | e.StateValue) and is_same_measure:
        is_of_cards = left.children[0].type.base == "card"
        amount = amounts.bounded(speaker, sign, right.children[0])
        if not is_of_cards and (said := speaker.amount_phrase(left, 1, amount)):
            return said
    if isinstance(right, e.Constant):
        said = amounts.cards_held(speaker, sign, left, right)
        if said := said or speaker.amount_phrase(left, 1, amounts.bounded(speaker, sign, right)):
            return said
        if said := _periodic(speaker, sign, left, right.value):
            return said
    if isinstance(right, e.Variable) and not isinstance(left, e.Variable):
        sign, left, right = MIRRORED[sign], right, left
    a, b = _side(speaker, left), _side(speaker, right)
    return speaker.frame(amounts.SIGN_NAMES[sign], a.gender, a=a, b=b)


def _periodic(speaker: Speaker, sign: str, left: e.Expression, remainder: int) -> Said | None:
    match left:
        case e.Apply(name="mod", operands=(number, e.Constant(value=step))) if sign in ("==", "!="):
            a = speaker.noun(number)
            if step == 2 and remainder in (0, 1):
                return speaker.frame("odd" if (sign == "==") == remainder else "even", a=a)
            if remainder == 0:
                return speaker.frame("multiple" if sign == "==" else "multiple_not", a=a, b=step)
    return None


def _side(speaker: Speaker, side: e.Expression) -> Said:
    """A sum needs no brackets beside a comparison."""
    is_sum = isinstance(side, e.Apply) and side.name in ("+", "-", "*")
    return evolve(speaker.noun(side), is_compound=False) if is_sum else speaker.noun(side)


def about_one_card(speaker: Speaker, test: e.Expression) -> Said | None:
    """That a card is of some kind: "the card is a heart"."""
    cards = {shape(it): it for it in test.walk() if _is_one_card(it)}
    if len(cards) != 1 or isinstance(test, e.Call | e.StateValue | e.Gather):
        return None
    ((key, card),) = cards.items()

    def named(it: e.Expression) -> e.Expression:
        return e.Variable(CARD, it.span, "the card") if shape(it) == key else rebuilt(it, named)

    from_test = named(test)
    for negation, tested in (
        ("", from_test),
        ("_not", e.Apply(BOOL, test.span, "not", (from_test,))),
    ):
        kind = kind_picked(speaker, "the card", speaker.simplifier.tests(tested))
        if kind and not kind.is_by_exclusion:
            subject = speaker.noun(card)
            return speaker.frame(
                f"is_a{negation}", subject.gender, a=subject, b=kind.said(speaker, "a")
            )
    return None


def _is_one_card(it: e.Expression) -> bool:
    return (
        it.type.base == "card"
        and not it.type.many
        and not isinstance(it, e.Constant)
        and unwrapped(it) is it
    )


def membership(speaker: Speaker, member: e.Expression, among: e.Expression, negation: str) -> Said:
    """A clause that says whether a value is among others."""
    subject, among = speaker.noun(member), unwrapped(among)
    if isinstance(among, e.Range) and among.step == 1:
        low, high = speaker.noun(among.low), speaker.noun(among.high)
        return speaker.frame(f"between{negation}", subject.gender, a=subject, b=low, c=high)
    if isinstance(among, e.StateValue) and member.type.base == "card":
        said = amounts.place_holds(speaker, among, Amount(lambda _: subject.text))
        return Said(speaker.translator.grammar.opposite(said.text)) if negation else said
    if isinstance(among, e.Constant) and among.name == "suits":
        return speaker.frame(f"is_a_suit{negation}", a=subject)
    table, listed = speaker.translator.model.table, _listed(speaker, among)
    if listed:
        choices = speaker.translator.listed(listed, "or")
        return speaker.frame(f"is_a{negation}", subject.gender, a=subject, b=choices)
    name = "in_pile" if member.type.base == "card" else "in"
    if (among.type.base, among.type.many) == ("team", False) and member.type.base == "seat":
        name = "is" if table.teams == table.seats else "in_team"
    return speaker.frame(name + negation, subject.gender, a=subject, b=speaker.noun(among))


def _listed(speaker: Speaker, among: e.Expression) -> list[str]:
    """The members of a set that is written out, or is a kind."""
    if isinstance(among, e.SetOf):
        return [str(speaker.noun(item)) for item in among.items]
    if isinstance(among, e.Constant) and among.type.base == "symbol":
        each = (e.Constant(among.type.one, among.span, it) for it in members(among.value))
        return [speaker.noun(it).text for it in each]
    return []


def emptiness(speaker: Speaker, things: e.Expression, is_empty: bool) -> Said:
    """That a set has no member, or has one."""
    if isinstance(things, e.Gather) and things.how == "set" and things.type != CARD_SET:
        return speaker.clause(evolve(things, type=BOOL, how="no" if is_empty else "any", values=()))
    count = e.Apply(INT, things.span, "count", (things,))
    return comparison(speaker, "==" if is_empty else ">", count, e.Constant(INT, things.span, 0))
