"""Clauses that say how many: of cards in a place, of tricks, or of points."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.types import BOOL, CARD, CARD_SET, INT, SUIT
from tarneeb_dsl.words.card_kinds import CardKind, kind_picked
from tarneeb_dsl.words.language import Noun
from tarneeb_dsl.words.pieces import Amount, CannotPhrase, Said, Speaker, is_variable, unwrapped
from tarneeb_dsl.words.rewriting import negated, substituted

SIGN_NAMES = {
    "<": "less",
    "<=": "at_most",
    ">": "more",
    ">=": "at_least",
    "==": "equal",
    "!=": "unequal",
}
_CARD = "the card"


def bounded(speaker: Speaker, sign: str, bound: e.Expression, qualifier: str = "") -> Amount:
    """An amount such as "at least 2 aces", "no tricks" or "more points than the dealer"."""
    frame, grammar = speaker.frame, speaker.translator.grammar
    number = bound.value if isinstance(bound, e.Constant) else None
    is_none = (sign, number) in (("==", 0), ("<=", 0), ("<", 1))
    is_some = (sign, number) in (("!=", 0), (">", 0), (">=", 1))

    def said(noun: Noun) -> str:
        forms = {name: f"{it} {qualifier}".strip() for name, it in grammar.forms(noun).items()}
        singular, plural = next(iter(forms.values())), forms.get("plural")
        if number is None:
            other = speaker.noun(bound).bare
            return frame(f"as_many_{SIGN_NAMES[sign]}", a=plural or singular, b=other).text
        if is_none or is_some:
            return frame("no_of_kind" if is_none else "some_of_kind", a=singular).text
        counted = f"{grammar.count(number, noun)} {qualifier}".strip()
        return frame(f"amount_{SIGN_NAMES[sign]}", a=counted).text

    return Amount(said, is_none)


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
    return None


def _pile(pile: e.Expression) -> tuple[e.StateValue, list[e.Expression]] | None:
    pile, card = unwrapped(pile), e.Variable(CARD, pile.span, _CARD)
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
    kind = kind_picked(speaker, _CARD, speaker.simplifier.tests(*found[1])) if found else None
    return (found[0], kind) if found and kind else None


def cards_held(
    speaker: Speaker, sign: str, count: e.Expression, bound: e.Expression
) -> Said | None:
    """That a place holds so many cards of some kind."""
    if not (found := kind_counted(speaker, count)):
        return None
    place, kind = found
    amount = bounded(speaker, sign, bound, kind.qualifier)
    if not kind.listed:
        return place_holds(speaker, place, Amount(lambda _: amount.said(kind.noun), amount.is_none))
    listed = speaker.translator.listed(kind.listed, "or")
    if isinstance(bound, e.Constant) and (sign, bound.value) in ((">", 0), (">=", 1), ("!=", 0)):
        return place_holds(speaker, place, Amount(lambda _: listed))
    among = speaker.frame("kind_among", a=speaker.translator.listed(kind.listed)).text
    amount = bounded(speaker, sign, bound, among)
    return place_holds(speaker, place, Amount(lambda _: amount.said(kind.noun), amount.is_none))


def place_holds(speaker: Speaker, place: e.StateValue, amount: Amount) -> Said:
    """That some cards lie in a place, in the place's own phrase if it has one."""
    if said := speaker.amount_phrase(place, 1, amount):
        return said
    cards = amount.said(speaker.translator.noun("card"))
    if place.name == "hand" and place.index:
        return _framed(speaker, "holds", speaker.noun(place.index), cards, amount)
    return _framed(speaker, "contains", speaker.noun(place), cards, amount)


def _framed(speaker: Speaker, name: str, subject: Said, what: str, amount: Amount) -> Said:
    said = speaker.frame(name, a=subject, b=what)
    return Said(speaker.translator.grammar.denied(said.text)) if amount.is_none else said


def _scorer(expression: e.Expression) -> e.Expression | None:
    is_score = isinstance(expression, e.StateValue) and expression.name == "score"
    return expression.children[0] if is_score and expression.children else None


def scores_compared(
    speaker: Speaker, sign: str, left: e.Expression, right: e.Expression
) -> Said | None:
    """That a team has so many points, or leads another by so many."""
    points, frame = speaker.translator.noun("point"), speaker.frame
    if (who := _scorer(left)) and isinstance(right, e.Constant):
        counted = speaker.translator.count(right.value, "point")
        return frame("has", a=speaker.noun(who), b=frame(f"amount_{SIGN_NAMES[sign]}", a=counted))
    if who and (other := _scorer(right)):
        return frame("has", a=speaker.noun(who), b=bounded(speaker, sign, other).said(points))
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
            is_both = speaker.translator.model.table.teams == 2 and _scorer(one) and _scorer(two)
            return frame("gap", a=bounded(speaker, sign, right).said(points)) if is_both else None
        case _:
            return None
    leader, trailer = _scorer(ahead), _scorer(behind)
    if not (leader and trailer and sign in (">", ">=") and getattr(margin, "value", 0) > 0):
        return None
    by = bounded(speaker, sign, margin).said(points)
    return frame("leads", a=speaker.noun(leader), b=speaker.noun(trailer), c=by)


def for_each(speaker: Speaker, count: e.Expression) -> Said | None:
    """What a number counts, in the singular: "trick that the bidders take"."""
    if isinstance(count, e.Call | e.StateValue) and count.name == "hand_size":
        return speaker.frame("card_of_a_hand")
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
