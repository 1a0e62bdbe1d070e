"""Clauses that say how many: of cards in a place, of tricks, or of points."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules.uses import operands_of
from tarneeb_dsl.model.types import BOOL, CARD, CARD_SET, INT, SUIT
from tarneeb_dsl.words import running_count_clauses
from tarneeb_dsl.words.card_kinds import CardKind, kind_picked
from tarneeb_dsl.words.implication import are_opponents, is_implied
from tarneeb_dsl.words.language import Noun
from tarneeb_dsl.words.pieces import Amount, CannotPhrase, Said, Speaker, is_variable, unwrapped
from tarneeb_dsl.words.rewriting import joined, negated, replaced, shape, substituted

SIGN_NAMES = {
    "<": "less",
    "<=": "at_most",
    ">": "more",
    ">=": "at_least",
    "==": "equal",
    "!=": "unequal",
}
_STANDINGS = {">": "ahead", "<": "behind", "<=": "ahead_not", ">=": "behind_not"}
A_CARD = "the card"
"""The variable in the tests that `cards_counted` gives."""


def bounded(speaker: Speaker, sign: str, bound: e.Expression, qualifier: str = "") -> Amount:
    """An amount such as "at least 2 aces", "no tricks" or "more points than the dealer"."""
    if not isinstance(bound, e.Constant):
        return as_many_as(speaker, sign, bound, qualifier)
    frame, grammar, number = speaker.frame, speaker.translator.grammar, bound.value
    is_none = (sign, number) in (("==", 0), ("<=", 0), ("<", 1))
    is_some = (sign, number) in (("!=", 0), (">", 0), (">=", 1))

    def said(noun: Noun) -> str:
        if is_none or is_some:
            singular = f"{noun.forms[0]} {qualifier}".strip()
            return frame("no_of_kind" if is_none else "some_of_kind", a=singular).text
        counted = f"{grammar.count(number, noun)} {qualifier}".strip()
        return frame(f"amount_{SIGN_NAMES[sign]}", a=counted).text

    return Amount(said, is_none)


def as_many_as(speaker: Speaker, sign: str, who: e.Expression, qualifier: str = "") -> Amount:
    """An amount beside what someone else has. They may be given by the number of their seat."""

    def said(noun: Noun) -> str:
        things = f"{plural_of(speaker, noun)} {qualifier}".strip()
        return speaker.frame(f"as_many_{SIGN_NAMES[sign]}", a=things, b=speaker.noun(who).bare).text

    return Amount(said)


def cards_counted(count: e.Expression) -> tuple[e.StateValue, list[e.Expression]] | None:
    """The place whose cards an expression counts, and the tests that each must pass."""
    match unwrapped(count):
        case e.Apply(name="count", operands=(pile,)):
            return _pile(pile)
        case e.Gather(how="count") as gather if gather.domain.type == CARD_SET:
            return _pile(gather)
        case e.Gather(how="sum", condition=None, values=(each,)) as gather:
            found = cards_counted(each) if gather.domain.type.base == "team" else None
            if found and found[0].index and is_variable(found[0].index, gather.variable):
                return evolve(found[0], index=gather.domain), found[1]
        case e.Apply(name="+", operands=(first, second)):
            return _of_two_ranks(first, second)
    return None


def _of_two_ranks(
    first: e.Expression, second: e.Expression
) -> tuple[e.StateValue, list[e.Expression]] | None:
    """The aces in a place plus its kings are its cards that are aces or kings."""
    one, other = cards_counted(first), cards_counted(second)
    if not (
        one and other and shape(one[0]) == shape(other[0]) and len(one[1]) == len(other[1]) == 1
    ):
        return None
    ways = [*operands_of(one[1][0], "or"), *other[1]]
    ranks = {
        it.operands[1].value
        for it in ways
        if isinstance(it, e.Apply) and it.name == "==" and isinstance(it.operands[1], e.Constant)
        if getattr(it.operands[0], "name", "") == "rank"
    }
    return (one[0], [joined(ways, "or")]) if len(ranks) == len(ways) else None


def _pile(pile: e.Expression) -> tuple[e.StateValue, list[e.Expression]] | None:
    pile, card = unwrapped(pile), e.Variable(CARD, pile.span, A_CARD)
    tests: list[e.Expression]
    match pile:
        case e.StateValue():
            return (pile, []) if pile.type.base == "card" else None
        case e.Apply(name="of suit" | "of rank", operands=(inner, key)):
            is_suit = pile.name == "of suit"
            field = e.Apply(SUIT if is_suit else INT, pile.span, pile.name[3:], (card,))
            tests = [e.Apply(BOOL, pile.span, "==", (field, key))]
        case e.Apply(name="common" | "without", operands=(inner, e.Constant() as among)):
            test = e.Apply(BOOL, pile.span, "in", (card, among))
            tests = [test if pile.name == "common" else negated(test)]
        case e.Gather(domain=inner) if pile.how == "count" or (
            pile.how == "set" and not pile.values
        ):
            own = filter(None, [pile.condition, *pile.values])
            tests = [substituted(it, {pile.variable: card}) for it in own]
        case _:
            return None
    found = _pile(inner)
    return found and (found[0], [*found[1], *tests])


def kind_counted(speaker: Speaker, count: e.Expression) -> tuple[e.StateValue, CardKind] | None:
    """The place whose cards an expression counts, and which of its cards."""
    found = cards_counted(count)
    kind = kind_picked(speaker, A_CARD, speaker.simplifier.tests(*found[1])) if found else None
    return (found[0], kind) if found and kind else None


def cards_held(
    speaker: Speaker, sign: str, count: e.Expression, bound: e.Expression
) -> Said | None:
    """That a place holds so many cards of some kind."""
    if not (found := kind_counted(speaker, count)):
        return None
    place, kind = found
    if sign in ("==", ">=") and isinstance(bound, e.Constant) and bound.value == kind.size:
        every = kind.qualified(speaker.translator.grammar.count(bound.value, kind.noun))
        return place_holds(
            speaker, place, Amount(lambda _: speaker.frame("amount_all", a=every).text)
        )
    amount = bounded(speaker, sign, bound, kind.qualifier)
    if not kind.listed:
        return place_holds(speaker, place, Amount(lambda _: amount.said(kind.noun), amount.is_none))
    listed = speaker.translator.listed(kind.listed, "or")
    if isinstance(bound, e.Constant) and (sign, bound.value) in ((">", 0), (">=", 1), ("!=", 0)):
        return place_holds(speaker, place, Amount(lambda _: listed))
    among = speaker.frame("kind_among", a=listed).text
    amount = bounded(speaker, sign, bound, among)
    return place_holds(speaker, place, Amount(lambda _: amount.said(kind.noun), amount.is_none))


def in_two_places(
    speaker: Speaker, sign: str, count: e.Expression, limit: e.Constant
) -> Said | None:
    """A count of a hand together with another place: "holds 3 spades, counting the widow"."""
    for it in count.walk():
        if isinstance(it, e.Apply) and it.name == "union":
            hand, other = sorted(it.operands, key=lambda x: getattr(x, "name", "") != "hand")
            in_hand = replaced(count, it, hand)
            found = cards_counted(in_hand)
            if (
                found
                and shape(found[0]) == shape(hand)
                and isinstance(unwrapped(other), e.StateValue)
            ):
                said = cards_held(speaker, sign, in_hand, limit)
                return said and speaker.frame("counting", a=said, b=speaker.noun(other))
    return None


def place_holds(speaker: Speaker, place: e.StateValue, amount: Amount) -> Said:
    """That some cards lie in a place, in the place's own phrase if it has one."""
    table, is_a_hand = speaker.translator.model.table, place.name == "hand"
    if is_a_hand and place.index and place.index.type.base == "team" and table.teams < table.seats:
        amount = amount if amount.is_none else _between_them(speaker, amount)
    if said := speaker.amount_phrase(place, 1, amount):
        return said
    cards = amount.said(speaker.translator.noun("card"))
    if place.name == "hand" and place.index:
        is_late = speaker.translator.order.is_in_a_score(speaker.part)
        return _framed(
            speaker,
            "holds_at_the_end" if is_late else "holds",
            speaker.noun(place.index),
            cards,
            amount,
        )
    return _framed(speaker, "contains", speaker.noun(place), cards, amount)


def _between_them(speaker: Speaker, amount: Amount) -> Amount:
    return Amount(lambda it: speaker.frame("between_them", a=amount.said(it)).text)


def _framed(speaker: Speaker, name: str, subject: Said, what: str, amount: Amount) -> Said:
    said = speaker.frame(name, a=subject, b=what)
    return Said(speaker.translator.grammar.denied(said.text)) if amount.is_none else said


def scorer(expression: e.Expression) -> e.Expression | None:
    """Whose match score it is, if it is one."""
    is_score = isinstance(expression, e.StateValue) and expression.name == "score"
    return expression.children[0] if is_score and expression.children else None


def scores_compared(
    speaker: Speaker, sign: str, left: e.Expression, right: e.Expression
) -> Said | None:
    """That a team has so many points, or leads another by so many."""
    unit, frame = speaker.translator.score_unit, speaker.frame
    points = speaker.translator.noun(unit)
    if (who := scorer(left)) and isinstance(right, e.Constant):
        counted = speaker.translator.count(right.value, unit)
        return frame("has", a=speaker.noun(who), b=frame(f"amount_{SIGN_NAMES[sign]}", a=counted))
    match left, right:
        case e.StateValue(name="gained", index=e.Expression() as team), e.Constant(value=least):
            if least >= 0 and sign in (">", ">=") and least + (sign == ">") > 0:
                gained = bounded(speaker, sign, right).said(points)
                return frame("has_gained", a=speaker.noun(team), b=gained)
    if who and (other := scorer(right)):
        if sign in ("==", "!=") and _are_the_two_teams(speaker, who, other):
            return frame("level" if sign == "==" else "level_not")
        if sign in _STANDINGS and _are_the_two_teams(speaker, who, other):
            said = frame(_STANDINGS[sign], a=speaker.noun(who))
        elif sign in ("<", ">"):
            return frame(f"score_{SIGN_NAMES[sign]}", a=speaker.noun(who), b=speaker.noun(other))
        else:
            more = as_many_as(speaker, sign, other).said(points)
            said = frame("has", a=speaker.noun(who), b=more)
        is_in_play = not speaker.translator.order.is_at_the_end_of_the_deal(speaker.part)
        return frame("in_the_match", a=said) if is_in_play else said
    margin: e.Expression
    match left, right:
        case e.Apply(name="-", operands=(ahead, behind)), e.Constant():
            margin = right
        case _, e.Apply(name="+", operands=(behind, e.Constant() as margin)):
            ahead = left
        case _, e.Apply(name="-", operands=(ahead, e.Constant() as margin)) if sign in ("<", "<="):
            behind, sign = left, sign.replace("<", ">")
        case e.Apply(name="+", operands=(behind, e.Constant() as margin)), _ if sign in ("<", "<="):
            ahead, sign = right, sign.replace("<", ">")
        case e.Apply(name="abs", operands=(e.Apply(name="-", operands=(one, two)),)), e.Constant():
            is_both = speaker.translator.model.table.teams == 2 and scorer(one) and scorer(two)
            return frame("gap", a=bounded(speaker, sign, right).said(points)) if is_both else None
        case _:
            return None
    leader, trailer = scorer(ahead), scorer(behind)
    if not (leader and trailer and sign in (">", ">=") and getattr(margin, "value", 0) > 0):
        return None
    by = bounded(speaker, sign, margin).said(points)
    if _are_the_two_teams(speaker, leader, trailer):
        return frame("ahead_by", a=speaker.noun(leader), c=by)
    return frame("leads", a=speaker.noun(leader), b=speaker.noun(trailer), c=by)


def _are_the_two_teams(speaker: Speaker, one: e.Expression, other: e.Expression) -> bool:
    """Whether they are sure to be on opposite sides, in a game in which more points is ahead."""
    translator = speaker.translator
    is_a_duel = translator.model.table.teams == 2 and not translator.points_are_bad
    return is_a_duel and are_opponents(one, other, translator.model.defines)


def for_each(speaker: Speaker, count: e.Expression) -> Said | None:
    """What a number counts, in the singular: "trick that the bidders take"."""
    if said := running_count_clauses.for_each(speaker, count):
        return said
    if isinstance(count, e.Call | e.StateValue) and count.name == "hand_size":
        return speaker.frame("card_of_a_hand")
    if isinstance(count, e.Apply) and count.name == "-":  # It counts only if never negative.
        larger, smaller = count.operands
        is_count = is_known(speaker, larger, ">=", smaller)
        return _for_each_of_a_gap(speaker, larger, smaller) if is_count else None
    if isinstance(count, e.Apply) and count.name == "max":
        match sorted(count.operands, key=lambda it: isinstance(it, e.Constant)):
            case [e.Apply(name="-", operands=(larger, smaller)), e.Constant(value=0)]:
                return _for_each_of_a_gap(speaker, larger, smaller)
    if said := speaker.amount_phrase(count, 2, Amount(lambda noun: noun.forms[0])):
        return said
    found = kind_counted(speaker, count)
    if not found or found[1].listed:
        return None
    place, kind = found
    singular = kind.qualified(kind.noun.forms[0])
    try:
        own = speaker.amount_phrase(place, 2, Amount(lambda _: singular))
        return own or speaker.frame("among", one=singular, a=speaker.noun(place))
    except CannotPhrase:
        return None


def _for_each_of_a_gap(
    speaker: Speaker, larger: e.Expression, smaller: e.Expression
) -> Said | None:
    """What lies between a count and another number: "trick short of the contract"."""
    each, unit = for_each(speaker, larger), unit_of(speaker, smaller)
    if each and isinstance(smaller, e.Constant) and smaller.value > 0:
        return speaker.frame("after_the_first", a=each, n=smaller.value)
    if each and not unit:
        return speaker.frame("beyond", a=each, b=speaker.noun(smaller))
    if unit and not each:
        return speaker.frame("short_of", a=unit.forms[0], b=speaker.noun(larger))
    return None


def is_known(speaker: Speaker, left: e.Expression, sign: str, right: e.Expression) -> bool:
    """Whether a comparison follows from the conditions of the sentence."""
    test = e.Apply(BOOL, left.span, sign, (left, right))
    return is_implied(test, speaker.given, speaker.translator.model.defines)


def unit_of(speaker: Speaker, count: e.Expression) -> Noun | None:
    """What a number counts, if its phrase says."""
    units: list[Noun] = []

    def noted(noun: Noun) -> str:
        units.append(noun)
        return ""

    return units[0] if speaker.amount_phrase(count, 1, Amount(noted)) else None


def plural_of(speaker: Speaker, noun: Noun) -> str:
    return speaker.translator.grammar.forms(noun).get("plural", noun.forms[0])
