"""Builds terms card by card, in a form that shows which cards are interchangeable.

Whatever depends on one card alone becomes a linear term, and choices that depend on more are
kept outside it. A sum over many cards then comes down to a few linear terms.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from tarneeb_dsl.analysis.odds.formulas import FAULT, Number, Term, Terms


class Cardwise:
    """A maker of terms that keeps what depends on one card linear."""

    def __init__(self, terms: Terms, holders: int) -> None:
        self._terms, self._holders = terms, range(holders)
        self._column = sum(1 << 64 * holder for holder in self._holders)

    def by_holder(self, card: int, values: Sequence[int]) -> Number:
        """The value of whoever holds the card. It names as few holders as it can."""
        usual = Counter(reversed(values)).most_common(1)[0][0]
        weighted = ((value - usual, 1 << 64 * at + card) for at, value in enumerate(values))
        return self._terms.linear(usual, (pair for pair in weighted if pair[0]))

    def _sole_card(self, value: Number) -> int | None:
        if not isinstance(value, Term) or value.kind != "linear":
            return None
        card = (value.reads.bit_length() - 1) % 64
        return None if value.reads & ~(self._column << card) else card

    def apply(self, kind: str, *operands: Number) -> Number:
        """An operation, worked out for each holder if its operands depend on just one card."""
        cards = {self._sole_card(operand) for operand in operands if isinstance(operand, Term)}
        if len(cards) == 1 and (card := cards.pop()) is not None:
            values = [
                self._terms.apply(kind, *(_value(it, 1 << 64 * at + card) for it in operands))
                for at in self._holders
            ]
            if len(known := [it for it in values if isinstance(it, int)]) == len(values):
                return self.by_holder(card, known)
        return self._terms.apply(kind, *operands)

    def _branches(self, value: Number) -> Sequence[Number] | None:
        """Its condition and branches, if it is a choice that depends on more than one card."""
        if not isinstance(value, Term) or self._sole_card(value) is not None:
            return None
        if value.kind == "if":
            return value.parts if self._sole_card(value.parts[0]) is None else None
        return (value, 1, 0) if (value.low, value.high) == (0, 1) else None

    def gate(self, member: Number, then: Number, otherwise: Number = 0) -> Number:
        """A choice by whether something is in a set."""
        choose = self._terms.choose
        if isinstance(member, Term) and member.kind == "if" and (split := self._branches(member)):
            return choose(split[0], *(self.gate(it, then, otherwise) for it in split[1:]))
        if self._sole_card(member) is not None:
            if split := self._branches(then):
                return choose(split[0], *(self.gate(member, it, otherwise) for it in split[1:]))
            if split := self._branches(otherwise):
                return choose(split[0], *(self.gate(member, then, it) for it in split[1:]))
        return self.apply("if", member, then, otherwise)

    def total(self, values: Iterable[Number]) -> Number:
        """Adds up choices on the same condition branch by branch."""
        plain: list[Number] = []
        choices: dict[Number, list[Sequence[Number]]] = {}
        for value in values:
            if value is not FAULT and isinstance(value, Term) and value.kind == "if":
                choices.setdefault(value.parts[0], []).append(value.parts[1:])
            else:
                plain.append(value)
        for condition, branches in choices.items():
            totals = (
                branches[0] if len(branches) == 1 else map(self.total, zip(*branches, strict=True))
            )
            plain.append(self._terms.choose(condition, *totals))
        return self._terms.total(plain)


def _value(operand: Number, variable: int) -> int:
    if isinstance(operand, int):
        return operand
    constant, *pairs = operand.parts
    return int(constant + sum(weight for weight, variables in pairs if variables & variable))
