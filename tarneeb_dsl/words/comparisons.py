"""Clauses that compare two values, or look for one among others."""

from __future__ import annotations

from typing import Protocol

from attrs import evolve

from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.words.pieces import Said, unwrapped
from tarneeb_dsl.words.vocabulary import Vocabulary

_FRAME_NAMES = {
    "<": "less",
    "<=": "at_most",
    ">": "more",
    ">=": "at_least",
    "==": "equal",
    "!=": "unequal",
}


class NounPhraser(Protocol):
    """What puts the two sides of a comparison into words."""

    @property
    def translator(self) -> Vocabulary: ...

    def noun(self, expression: e.Expression, /) -> Said: ...

    def frame(self, name: str, gender: str = "", /, **values: object) -> Said: ...


def comparison(phraser: NounPhraser, sign: str, left: e.Expression, right: e.Expression) -> Said:
    """A clause that compares two values."""
    if said := holding(phraser, sign, left, right):
        return said
    name = _FRAME_NAMES[sign]
    if "int" not in (left.type.base, right.type.base):
        name = {"equal": "is", "unequal": "is_not"}[name]
    a, b = _side(phraser, left), _side(phraser, right)
    return phraser.frame(name, a.gender, a=a, b=b)


def _side(phraser: NounPhraser, side: e.Expression) -> Said:
    """A sum needs no brackets beside a comparison."""
    is_sum = isinstance(side, e.Apply) and side.name in ("+", "-", "*")
    return evolve(phraser.noun(side), is_compound=False) if is_sum else phraser.noun(side)


def holding(
    phraser: NounPhraser, sign: str, left: e.Expression, right: e.Expression
) -> Said | None:
    """That a seat holds so many cards, perhaps of one suit or rank."""
    if not (isinstance(left, e.Apply) and left.name == "count"):
        return None
    pile, name, key = unwrapped(left.operands[0]), "cards", None
    if isinstance(pile, e.Apply) and pile.name in ("of suit", "of rank"):
        name, (pile, key) = f"cards_{pile.name.replace(' ', '_')}", pile.operands
    seat = pile.index if isinstance(pile, e.StateValue) and pile.name == "hand" else None
    if seat is None or not isinstance(right, e.Constant) or sign == "!=" or right.value < 0:
        return None
    sign, number = {">": (">=", right.value + 1)}.get(sign, (sign, right.value))
    is_none = number == 0 and sign in ("==", "<=")
    counted = phraser.translator.count(number, "card")
    cards = phraser.frame(
        f"no_{name}" if is_none else name, n=counted, a=phraser.noun(key) if key else ""
    )
    frame = "holds_none" if is_none else f"holds_{_FRAME_NAMES[sign]}"
    return phraser.frame(frame, a=phraser.noun(seat), b=cards)


def membership(
    phraser: NounPhraser, member: e.Expression, among: e.Expression, negation: str
) -> Said:
    """A clause that says whether a value is among others."""
    subject = phraser.noun(member)
    if isinstance(among, e.Range) and among.step == 1:
        low, high = phraser.noun(among.low), phraser.noun(among.high)
        return phraser.frame(f"between{negation}", subject.gender, a=subject, b=low, c=high)
    members, table = unwrapped(among), phraser.translator.model.table
    listed = _listed(phraser, members)
    if listed and not negation:
        return phraser.frame(
            "is", subject.gender, a=subject, b=phraser.translator.listed(listed, "or")
        )
    name = "in_pile" if member.type.base == "card" and not listed else "in"
    if (members.type.base, members.type.many) == ("team", False) and member.type.base == "seat":
        name = "is" if table.teams == table.seats else "in_team"
    others = phraser.translator.listed(listed) if listed else phraser.noun(among)
    return phraser.frame(name + negation, subject.gender, a=subject, b=others)


def _listed(phraser: NounPhraser, members: e.Expression) -> list[str]:
    """The members of a set that is written out, or is a kind."""
    if isinstance(members, e.SetOf):
        return [str(phraser.noun(item)) for item in members.items]
    if isinstance(members, e.Constant) and members.type.base == "symbol":
        values = phraser.translator.model.table.to_plain(members.value, members.type)
        assert isinstance(values, list)
        return [phraser.translator.named(value, members.type.one) for value in values]
    return []
