"""Counts the shuffles that give a formula each of its values.

Cards that the formula treats alike form a cell, and a deal is a table of how many cards of each
cell each holder has. The table is filled one entry at a time, each a hypergeometric draw, and
fillings that leave the same formula and the same cards are merged. Whether few formulas are left
depends on the direction, so it is filled by holders and by cells in turn, until one finishes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import comb, factorial

from tarneeb_dsl.analysis.odds.formulas import FAULT, Number, Term, Terms, Uncountable
from tarneeb_dsl.model.cards import EVERY_CARD

Line = tuple[int, int]
"""A row or a column of the table: its variables, and how many cards it has."""
Filling = tuple[Term, tuple[int, ...], int, int, int]
"""The formula left; the cards left in each column that it reads; the cards that this row still
needs, and has still to choose from; and the cards that the later rows will choose from."""

_STEPS_A_TURN = 2_000


def count_shuffles(
    formula: Number, terms: Terms, deck: int, sizes: Sequence[int]
) -> dict[int, int]:
    """Raises `Uncountable` if that is too much work, or if the formula may fail."""
    cards = deck.bit_count()
    if formula is FAULT:
        raise Uncountable
    if isinstance(formula, int):
        return {formula: factorial(cards)}
    every_holder = sum(1 << 64 * holder for holder in range(len(sizes)))
    holders = [(EVERY_CARD << 64 * holder, size) for holder, size in enumerate(sizes)]
    cells = [(cell * every_holder, cell.bit_count()) for cell in _cells(formula, deck)]
    holders, cells = ([it for it in lines if it[0] & formula.reads] for lines in (holders, cells))
    attempts = [_fill(formula, terms, holders, cells, cards)]
    if len(holders) > 1:
        attempts.append(_fill(formula, terms, cells, holders, cards))
    while True:
        for attempt in attempts:
            if (found := next(attempt)) is not None:
                return found


def _cells(formula: Term, deck: int) -> list[int]:
    waiting, seen, named = [formula], {formula}, set()
    for term in waiting:
        if term.kind == "linear":
            for _, variables in term.parts[1:]:
                named |= {variables >> at & deck for at in range(0, variables.bit_length(), 64)}
            continue
        for part in term.parts:
            if isinstance(part, Term) and part not in seen:
                seen.add(part)
                waiting.append(part)
    cells = [deck]
    for cards in named:
        cells = [half for cell in cells for half in (cell & cards, cell & ~cards) if half]
    return sorted(cells, key=lambda cell: cell & -cell)


@cache
def _draws(marked: int, drawn: int, cards: int) -> tuple[int, list[tuple[int, int]]]:
    """The ways to draw some cards, and of those, the ways to get each number of marked ones."""
    possible = range(max(0, drawn + marked - cards), min(marked, drawn) + 1)
    ways = [(held, comb(marked, held) * comb(cards - marked, drawn - held)) for held in possible]
    return comb(cards, drawn), ways


def _fill(
    formula: Term, terms: Terms, rows: list[Line], columns: list[Line], cards: int
) -> Iterator[dict[int, int] | None]:
    """Yields None now and then, to let the other direction go on, and at last the counts."""

    @cache
    def forgotten(reads: int) -> list[int]:
        return [at for at, (variables, _) in enumerate(columns) if not reads & variables]

    found: dict[int, int] = defaultdict(int)
    start = (formula, tuple(size for _, size in columns), 0, 0, cards)
    fillings: dict[Filling, int] = {start: factorial(cards)}
    pause = terms.work + _STEPS_A_TURN
    for row, size in rows:
        fillings = _begin_row(fillings, row, size)
        for at, (column, _) in enumerate(columns):
            following: dict[Filling, int] = defaultdict(int)
            given = _substitution(terms, row & column)
            for filling, shuffles in fillings.items():
                term, left, needed, among, later = filling
                if not term.reads & column or (not term.reads & row and not among):
                    following[filling] += shuffles
                    continue
                marked, counts = left[at], list(left)
                whole, draws = _draws(marked, needed, among)
                for held, ways in draws:
                    rest = given(term, held)
                    if isinstance(rest, int):
                        found[rest] += shuffles * ways // whole
                        continue
                    counts[:], counts[at] = left, marked - held
                    for other in forgotten(rest.reads):
                        counts[other] = 0
                    after = (rest, tuple(counts), needed - held, among - marked, later)
                    following[after] += shuffles * ways // whole
                terms.spend(2 * len(draws))
                if terms.work > pause:
                    yield None
                    pause = terms.work + _STEPS_A_TURN
            fillings = following
    assert not fillings
    yield found


def _begin_row(fillings: dict[Filling, int], row: int, size: int) -> dict[Filling, int]:
    """A row that the formula no longer reads is left undealt, which changes no probability."""
    begun: dict[Filling, int] = defaultdict(int)
    for (term, left, _, _, cards), shuffles in fillings.items():
        to_deal = (size, cards, cards - size) if term.reads & row else (0, 0, cards)
        begun[(term, left, *to_deal)] += shuffles
    return begun


def _substitution(terms: Terms, variables: int) -> Callable[[Term, int], Number]:
    done: dict[int, dict[Term, Number]] = defaultdict(dict)

    @cache
    def given(term: Term, held: int) -> Number:
        if (rest := terms.given(term, variables, held, done[held])) is FAULT:
            raise Uncountable
        return rest

    return given
