"""Clauses that compare two values, or look for one among others."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.cards import NONE, members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import BOOL, CARD, CARD_SET, INT
from tarneeb_dsl.words import amounts
from tarneeb_dsl.words.card_kinds import kind_of_cards, kind_picked
from tarneeb_dsl.words.language import Noun
from tarneeb_dsl.words.pieces import Amount, Said, Speaker, unwrapped
from tarneeb_dsl.words.rewriting import MIRRORED, rebuilt, shape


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
        if said := _which_deal(speaker, sign, left, right.value):
            return said
        if said := _of_two_numbers(speaker, sign, left, right):
            return said
    elif said := _as_many_as(speaker, sign, left, right):
        return said
    if isinstance(right, e.Variable) and not isinstance(left, e.Variable):
        sign, left, right = MIRRORED[sign], right, left
    a, b = _side(speaker, left), _side(speaker, right)
    return speaker.frame(amounts.SIGN_NAMES[sign], a.gender, a=a, b=b)


def _of_two_numbers(
    speaker: Speaker, sign: str, left: e.Expression, limit: e.Constant
) -> Said | None:
    """That two numbers add up to so much, or differ by so much, or that one exceeds the other."""
    match left:
        case e.Apply(name="+", operands=(first, second)):
            name = "add_up"
        case e.Apply(name="abs", operands=(e.Apply(name="-", operands=(first, second)),)):
            name = "differ"
        case e.Apply(name="-", operands=(first, second)) if limit.value > 0 and "<" not in sign:
            name = "exceeds"
        case _:
            return None
    if sign == "!=" or any(isinstance(it, e.Constant) for it in (first, second)):
        return None
    if name != "add_up" and "<" not in sign and limit.value > 0:
        least = evolve(limit, value=limit.value + (sign == ">"))  # Not "more than 2 tricks more".
        margin = amounts.bounded(speaker, ">=" if sign == ">" else sign, least)

        def beyond(noun: Noun) -> str:
            return speaker.frame(f"{name}_count", a=margin.said(noun), b=speaker.noun(second)).text

        if not _is_a_count(speaker, second) and (
            said := speaker.amount_phrase(first, 1, Amount(beyond))
        ):
            return said
    by = speaker.frame(f"number_{amounts.SIGN_NAMES[sign]}", a=speaker.noun(limit))
    subject = speaker.noun(first)
    return speaker.frame(name, subject.gender, a=subject, b=speaker.noun(second), c=by)


def _as_many_as(
    speaker: Speaker, sign: str, left: e.Expression, right: e.Expression
) -> Said | None:
    """A count beside another number: "the bidders take more tricks than the contract"."""
    if _is_a_count(speaker, right):
        return None

    def said(noun: Noun) -> str:
        things = speaker.translator.grammar.forms(noun).get("plural", noun.forms[0])
        name = f"as_number_{amounts.SIGN_NAMES[sign]}"
        return speaker.frame(name, a=things, b=_side(speaker, right)).text

    return speaker.amount_phrase(left, 1, Amount(said))


def _is_a_count(speaker: Speaker, number: e.Expression) -> bool:
    """Whether a number has a phrase that says how many of something there are."""
    return speaker.amount_phrase(number, 1, Amount(lambda noun: noun.forms[0])) is not None


def _which_deal(speaker: Speaker, sign: str, number: e.Expression, limit: int) -> Said | None:
    """That this is the first deal of the match, or one of the first few, or that it is not."""
    if not (isinstance(number, e.StateValue) and number.name == "deal_number"):
        return None
    if limit == 1:
        sign = {"==": "<=", "!=": ">"}.get(sign, sign)
    length = limit - (sign in ("<", ">="))
    if sign in ("==", "!=") or length < 1:
        return None
    name = ("first_deal" if length == 1 else "first_deals") + ("" if "<" in sign else "_not")
    return speaker.frame(name, a=speaker.translator.count(length, "deal"))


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
    match things:
        case e.Apply(name="without", operands=(e.Constant() as wanted, e.StateValue() as place)):
            if is_empty and wanted.type == CARD_SET:
                every = kind_of_cards(speaker, members(wanted.value)).said(speaker, "each")
                return amounts.place_holds(speaker, place, Amount(lambda _: every))
    count = e.Apply(INT, things.span, "count", (things,))
    return comparison(speaker, "==" if is_empty else ">", count, e.Constant(INT, things.span, 0))
