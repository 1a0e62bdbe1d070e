"""Clauses that compare two values, or look for one among others."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.cards import NONE, members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import BOOL, CARD, CARD_SET, INT, SEAT, TEAM
from tarneeb_dsl.words import (
    amounts,
    moments,
    quantifiers,
    running_count_clauses,
    unnamed_state,
    weighted_counts,
)
from tarneeb_dsl.words.card_kinds import kind_of_cards, kind_picked
from tarneeb_dsl.words.language import Noun
from tarneeb_dsl.words.pieces import Amount, Said, Speaker, is_variable, unwrapped
from tarneeb_dsl.words.rewriting import MIRRORED, rebuilt, replaced, shape
from tarneeb_dsl.words.score_wording import is_only_score
from tarneeb_dsl.words.vocabulary import is_rank

_MOST_NUMBERS_LISTED = 3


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
    if _has_variable(right) and not _has_variable(left):
        left, right = right, left
    for who, state in ((left, right), (right, left)) if sign == "==" else ():
        if said := unnamed_state.was_remembered(speaker, who, state):
            return said
    for one, other in ((left, right), (right, left)):
        is_person = one.type.base in ("seat", "team") and not isinstance(one, e.Constant)
        if is_person and (said := speaker.role_phrase(other, speaker.noun(one), sign == "==")):
            return said
    for one, other in ((left, right), (right, left)):
        if isinstance(one, e.Apply) and one.name == "team":
            return membership(speaker, one.operands[0], other, negation)
    if isinstance(right, e.Variable) or (_is_relative(right) and not _is_relative(left)):
        left, right = (left, right) if isinstance(left, e.Variable) else (right, left)
    a, b = speaker.noun(left), speaker.noun(right)
    if isinstance(right, e.Constant) and a.text in b.text and not b.text.isdigit():
        return speaker.frame(f"played_in{negation}", a=b)  # Not "trump is no trump".
    return speaker.frame(f"is{negation}", a.gender, a=a, b=b)


def _has_variable(side: e.Expression) -> bool:
    return any(isinstance(it, e.Variable) for it in side.walk())


def _is_relative(side: e.Expression) -> bool:
    return isinstance(side, e.Apply) and side.name in ("partner", "next", "previous")


def _numbers(speaker: Speaker, sign: str, left: e.Expression, right: e.Expression) -> Said:
    if said := amounts.scores_compared(speaker, sign, left, right):
        return moments.of_the_total(speaker, said)
    if said := _total_reached(speaker, sign, left, right):
        return said
    match left, right:
        case _, e.Constant() if said := running_count_clauses.compared(
            speaker, sign, left, right.value
        ):
            return said
        case _, e.Apply(name="-", operands=(base, e.Constant() as less)) if _is_a_count(
            speaker, left
        ):
            shortfall = e.Apply(INT, left.span, "-", (base, left))
            if said := _of_two_numbers(speaker, MIRRORED[sign], shortfall, less):
                return said
        case _, e.Apply(name="+", operands=(base, e.Constant() as more)) if _is_a_count(
            speaker, left
        ):
            excess = e.Apply(INT, left.span, "-", (left, base))
            if said := _of_two_numbers(speaker, sign, excess, more):
                return said
        case e.Apply(name="+", operands=(count, e.Constant() as more)), e.Call() | e.StateValue():
            shortfall = e.Apply(INT, left.span, "-", (right, count))
            if sign == "==" and (said := _of_two_numbers(speaker, sign, shortfall, more)):
                return said
    is_same_measure = shape(left)[0] == shape(right)[0] and len(left.children) == 1  # type: ignore[index]
    if isinstance(left, e.Call | e.StateValue) and is_same_measure:
        is_of_cards = left.children[0].type.base == "card"
        amount = amounts.as_many_as(speaker, sign, right.children[0])
        if not is_of_cards and (said := speaker.amount_phrase(left, 1, amount)):
            return said
        if is_of_cards and sign == ">" and (said := _beats(speaker, left, right)):
            return said
    if isinstance(right, e.Constant):
        amount = amounts.bounded(speaker, sign, right)
        said = amounts.cards_held(speaker, sign, left, right)
        said = said or amounts.in_two_places(speaker, sign, left, right)
        said = said or unnamed_state.still_as_it_started(speaker, sign, left, right)
        said = said or unnamed_state.made_so_often(speaker, left, amount)
        said = said or _made_by_a_team(speaker, left, amount)
        if said := said or speaker.amount_phrase(left, 1, amount):
            return said
        if said := _periodic(speaker, sign, left, right.value):
            return said
        if moments.is_deal_number(left):
            return moments.which_deal(speaker, sign, right)
        if said := _size_of(speaker, left, amount):
            return said
        if said := _weighted(speaker, sign, left, right) or _with_partner(
            speaker, sign, left, right
        ):
            return said
        if said := _of_two_numbers(speaker, sign, left, right):
            return said
    elif said := _one_of_two_amounts(speaker, sign, left, right) or _as_many_as(
        speaker, sign, left, right
    ):
        return said
    if isinstance(right, e.Variable) and not isinstance(left, e.Variable):
        sign, left, right = MIRRORED[sign], right, left
    a, b = _side(speaker, left), _side(speaker, right)
    return speaker.frame(amounts.SIGN_NAMES[sign], a.gender, a=a, b=b)


def _total_reached(
    speaker: Speaker, sign: str, total: e.Expression, limit: e.Expression
) -> Said | None:
    """What a score comes to with the `points` of this deal, where those are all that it gets."""
    if not (isinstance(total, e.Apply) and total.name == "+" and sign != "!="):
        return None
    points, old = sorted(total.operands, key=lambda it: not is_variable(it, "points"))
    who = amounts.scorer(old)
    if not (who and is_variable(points, "points") and is_only_score(speaker.translator.model)):
        return None
    amount = speaker.frame(f"number_{amounts.SIGN_NAMES[sign]}", a=speaker.noun(limit))
    return speaker.frame("total_reaches", who=speaker.noun(who), a=amount)


def _beats(speaker: Speaker, mine: e.Expression, other: e.Expression) -> Said | None:
    """That one card beats another, if the define that decides has a phrase for such a card."""
    if not isinstance(mine, e.Call):
        return None
    define = speaker.translator.model.defines[mine.name]
    rival = speaker.having({define.parameters[0][0]: speaker.noun(other.children[0])})
    better, card = rival.phrase(define, 1), speaker.noun(mine.operands[0])
    if better is None or rival.amount_phrase(other, 1, Amount(lambda _: "")):
        return None
    return speaker.frame("is_a", card.gender, a=card, b=better)


def _weighted(speaker: Speaker, sign: str, total: e.Expression, limit: e.Constant) -> Said | None:
    """That a count with several rates, such as 4 for an ace and 3 for a king, comes to so much."""
    terms = weighted_counts.terms(speaker, total)
    if not terms or sign == "!=":
        return None
    each = [speaker.frame("points_for_each", n=rate, a=it).text for rate, it in terms]
    amount = speaker.frame(f"number_{amounts.SIGN_NAMES[sign]}", a=speaker.noun(limit))
    return speaker.frame("weighted", a=speaker.translator.listed(each), b=amount)


def _with_partner(
    speaker: Speaker, sign: str, total: e.Expression, limit: e.Constant
) -> Said | None:
    """That two partners together have so many of what each of them has a count of."""
    if not (isinstance(total, e.Apply) and total.name == "+"):
        return None
    own, other = total.operands
    for seat in (it for it in own.walk() if it.type == SEAT):
        partner = e.Apply(SEAT, seat.span, "partner", (seat,))
        if shape(replaced(own, seat, partner)) == shape(other):
            pair = speaker.frame("with_partner", a=speaker.noun(seat))
            count = replaced(own, seat, e.Variable(SEAT, seat.span, "the pair"))
            inner = speaker.having({"the pair": pair})
            said = amounts.cards_held(inner, sign, count, limit)
            return said or inner.amount_phrase(count, 1, amounts.bounded(inner, sign, limit))
    return None


def _made_by_a_team(speaker: Speaker, total: e.Expression, amount: Amount) -> Said | None:
    """That the players of a team have made a move so many times between them."""
    match total:
        case e.Gather(how="sum", condition=None, values=(count,)) if total.domain.type == TEAM:
            if any(is_variable(it, total.variable) for it in count.children):
                team = speaker.having({total.variable: speaker.noun(total.domain)})
                return unnamed_state.made_so_often(team, count, amount)
    return None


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
        case e.Apply(name="-", operands=(first, second)) if limit.value > 0 and sign == "<=":
            a, b = speaker.noun(second), speaker.noun(first)
            return speaker.frame("at_most_below", a.gender, a=a, b=b, c=speaker.noun(limit))
        case _:
            return None
    if sign == "!=" or any(isinstance(it, e.Constant) for it in (first, second)):
        return None
    if name != "add_up" and "<" not in sign and limit.value > 0:
        least = evolve(limit, value=limit.value + (sign == ">"))  # Not "more than 2 tricks more".
        margin = amounts.bounded(speaker, ">=" if sign == ">" else sign, least)

        def beyond(noun: Noun) -> str:
            return speaker.frame(f"{name}_count", a=margin.said(noun), b=speaker.noun(second)).text

        def short(noun: Noun) -> str:
            return speaker.frame(
                "falls_short_count", a=margin.said(noun), b=speaker.noun(first)
            ).text

        is_a_shortfall = name == "exceeds" and not _is_a_count(speaker, first)
        if is_a_shortfall and (said := speaker.amount_phrase(second, 1, Amount(short))):
            return said
        if not _is_a_count(speaker, second) and (
            said := speaker.amount_phrase(first, 1, Amount(beyond))
        ):
            return said
    by = speaker.frame(f"number_{amounts.SIGN_NAMES[sign]}", a=speaker.noun(limit))
    subject = speaker.noun(first)
    return speaker.frame(name, subject.gender, a=subject, b=speaker.noun(second), c=by)


def _one_of_two_amounts(
    speaker: Speaker, sign: str, count: e.Expression, limit: e.Expression
) -> Said | None:
    """A count beside an `if`: "has taken at least 4 tricks (at least 5 tricks if…)"."""
    match limit:
        case e.Apply(name="if", operands=(test, e.Constant() as yes, e.Constant() as no)):
            usual, other = (amounts.bounded(speaker, sign, it) for it in (no, yes))

            def said(noun: Noun) -> str:
                when = speaker.clause(test).bare
                return speaker.frame(
                    "or_if", a=usual.said(noun), b=other.said(noun), test=when
                ).text

            return speaker.amount_phrase(count, 1, Amount(said))
    return None


def _as_many_as(
    speaker: Speaker, sign: str, left: e.Expression, right: e.Expression
) -> Said | None:
    """A count beside another number: "the bidders take more tricks than the contract"."""
    if _is_a_count(speaker, right):
        return None

    def said(noun: Noun) -> str:
        things = amounts.plural_of(speaker, noun)
        name = f"as_number_{amounts.SIGN_NAMES[sign]}"
        return speaker.frame(name, a=things, b=_side(speaker, right)).text

    return speaker.amount_phrase(left, 1, Amount(said))


def _is_a_count(speaker: Speaker, number: e.Expression) -> bool:
    """Whether a number has a phrase that says how many of something there are."""
    return amounts.unit_of(speaker, number) is not None


def _size_of(speaker: Speaker, count: e.Expression, amount: Amount) -> Said | None:
    """That the hands, some players, or a set with a phrase, are of some size."""
    match count:
        case e.Gather():
            return quantifiers.so_many(speaker, count, amount)
        case e.StateValue(name="hand_size") | e.Call(name="hand_size"):
            return speaker.frame("each_is_dealt", a=amount.said(speaker.translator.noun("card")))
        case e.Apply(name="count", operands=(e.StateValue() | e.Call() as things,)):
            return speaker.amount_phrase(things, 1, amount) if things.type != CARD_SET else None
        case e.Apply(name="count", operands=(e.Apply(name="common", operands=sets),)):
            place, among = sorted(sets, key=lambda it: not isinstance(it, e.StateValue))
            if isinstance(place, e.StateValue) and place.type == CARD_SET:
                cards = amount.said(speaker.translator.noun("card"))
                cards = speaker.frame("among_cards", one=cards, a=speaker.noun(among)).text
                return amounts.place_holds(speaker, place, evolve(amount, said=lambda _: cards))
    return None


def _periodic(speaker: Speaker, sign: str, left: e.Expression, remainder: int) -> Said | None:
    match left:
        case e.Apply(name="mod", operands=(number, e.Constant(value=step))) if sign in ("==", "!="):
            if moments.is_deal_number(number) and sign == "==" and 0 <= remainder < step:
                return moments.one_of_a_series(speaker, remainder or step, step)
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
    cards = {shape(it): it for it in single_cards_in(test)}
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


def single_cards_in(test: e.Expression) -> list[e.Expression]:
    """The expressions in it that stand for one card, which may vary."""
    cards = (it for it in test.walk() if it.type.base == "card" and not it.type.many)
    return [it for it in cards if not isinstance(it, e.Constant) and unwrapped(it) is it]


def membership(speaker: Speaker, member: e.Expression, among: e.Expression, negation: str) -> Said:
    """A clause that says whether a value is among others."""
    subject, among = _side(speaker, member), unwrapped(among)
    if isinstance(among, e.Range) and among.step == 1:
        numbers = speaker.simplifier.values.members(among, {}) or ()
        if 0 < len(numbers) <= _MOST_NUMBERS_LISTED and not negation and not is_rank(among.high):
            each = speaker.translator.listed(list(map(speaker.translator.number, numbers)), "or")
            return speaker.frame("equal", subject.gender, a=subject, b=each)
        low, high = speaker.noun(among.low), speaker.noun(among.high)
        return speaker.frame(f"between{negation}", subject.gender, a=subject, b=low, c=high)
    if isinstance(among, e.StateValue) and member.type.base == "card":
        said = amounts.place_holds(speaker, among, Amount(lambda _: subject.text))
        return Said(speaker.translator.grammar.opposite(said.text)) if negation else said
    if among.type.base == "symbol" and (
        has := speaker.amount_phrase(among, 1, Amount(lambda _: subject.text))
    ):
        return Said(speaker.translator.grammar.opposite(has.text)) if negation else has
    if isinstance(among, e.Constant) and among.name == "suits":
        return speaker.frame(f"is_a_suit{negation}", a=subject)
    table, listed = speaker.translator.model.table, _listed(speaker, among)
    if listed:
        choices = speaker.translator.listed(listed, "or")
        return speaker.frame(f"is_a{negation}", subject.gender, a=subject, b=choices)
    name = "in_pile" if member.type.base == "card" else "in"
    if (among.type.base, among.type.many) == ("team", False) and member.type.base == "seat":
        team = speaker.noun(e.Apply(TEAM, member.span, "team", (member,)))
        if role := speaker.role_phrase(among, team, not negation):
            return role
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
    are_players = isinstance(things, e.Call) and things.type.base in ("seat", "team")
    if are_players and not speaker.amount_phrase(things, 1, Amount(lambda _: "")):
        return speaker.frame("none_are" if is_empty else "some_are", a=speaker.noun(things))
    count = e.Apply(INT, things.span, "count", (things,))
    return comparison(speaker, "==" if is_empty else ">", count, e.Constant(INT, things.span, 0))
