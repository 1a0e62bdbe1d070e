"""Replaces a loop over the members of a set by operations on whole masks."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import Const, Expr, may_fail
from tarneeb_dsl.compiler.machine.operations import TOTAL
from tarneeb_dsl.compiler.optimise.columns import Column, column_of
from tarneeb_dsl.compiler.optimise.facts import possible_members

_LARGEST_TABLE = 256
_MOST_TERMS = 8
_COMPARISONS = ("equal", "less", "at_most")


class MaskMaker:
    """Rewrites one fold over a set. `fresh` yields locals that are not in use."""

    def __init__(self, fold: m.Fold, fresh: Iterator[int]) -> None:
        self._fold, self._local, self._fresh = fold, fold.local, fresh
        self._possible = possible_members(fold.domain)

    def rewritten(self) -> Expr:
        fold = self._fold
        if fold.how == "select":
            return self._select(fold.domain, fold.body)
        if fold.how == "any":
            found = self._select(fold.domain, fold.body)
            # The loop stops at the first that it finds, and so may never reach a fault.
            if not self._loops(found) and not (may_fail(fold.body) and may_fail(found)):
                return b.deny(b.op("equal", found, b.ZERO))
        if fold.how == "sum" and (total := self._sum(fold.domain, fold.body)):
            # Multiplying by one checks the range. Adding zero would be simplified away.
            return b.op("multiply", total, Const(1), site=fold.site) if fold.site else total
        return fold

    def _named(self, value: Expr, use: Callable[[Expr], Expr]) -> Expr:
        if b.is_cheap(value):
            return use(value)
        local = next(self._fresh)
        return m.Let(local, value, use(m.Local(local)))

    def _varies(self, expr: Expr) -> bool:
        return m.Local(self._local) in m.walk(expr)

    def _loops(self, expr: Expr) -> bool:
        return any(isinstance(it, m.Fold) and it.local == self._local for it in m.walk(expr))

    def _column(self, expr: Expr) -> Column:
        return column_of(expr, self._local, self._possible)

    def _guarded(self, among: Expr, shared: Expr, result: Expr) -> Expr:
        """The loop would not have evaluated `shared` for an empty set, so it must not fail."""
        return b.choose(among, result, b.ZERO) if may_fail(shared) else result

    def _select(self, among: Expr, test: Expr) -> Expr:
        """The members of `among` that pass the test."""
        if isinstance(test, Const):
            return among if test.value else self._named(among, lambda _: b.ZERO)
        if not (column := self._column(test)).open:
            return b.op("common", among, _passing(column))
        return self._named(among, lambda named: self._split(named, test, column))

    def _split(self, among: Expr, test: Expr, column: Column) -> Expr:
        if not self._varies(test):
            return self._guarded(among, test, b.choose(test, among, b.ZERO))
        match test:
            case m.If(condition, then, otherwise) if not self._varies(condition):
                branches = self._select(among, then), self._select(among, otherwise)
                return self._guarded(among, condition, b.choose(condition, *branches))
            case m.If(condition, then, otherwise):
                if otherwise == b.FALSE:
                    return self._select(self._select(among, condition), then)
                return self._named(
                    self._select(among, condition),
                    lambda yes: b.op(
                        "union",
                        self._select(yes, then),
                        self._select(b.op("without", among, yes), otherwise),
                    ),
                )
            case m.Let(local, value, body) if not self._varies(value):
                return self._guarded(among, value, m.Let(local, value, self._select(among, body)))
            case m.Op("not", (inner,)):
                return b.op("without", among, self._select(among, inner))
            case m.Op("has", (mask, m.Local(self._local))) if not self._varies(mask):
                return self._guarded(among, mask, b.op("common", among, mask))
            case m.Op(name, (left, right)) if name in _COMPARISONS:
                flipped = self._varies(right)
                own, shared = (right, left) if flipped else (left, right)
                if not self._varies(shared):
                    values = self._column(own)
                    if table := _comparison(name, values, shared, flipped):
                        known = self._guarded(among, shared, b.op("common", among, table))
                        return b.op("union", known, self._rest("select", among, values, test))
        if column.is_useful:
            known = b.op("common", among, _passing(column))
            return b.op("union", known, self._rest("select", among, column, test))
        return m.Fold("select", self._local, among, test)

    def _rest(self, how: m.Folding, among: Expr, column: Column, body: Expr) -> Expr:
        """The loop, over only those members that the column leaves open."""
        if not column.open:
            return b.ZERO
        return m.Fold(how, self._local, b.op("common", among, Const(column.open)), body)

    def _sum(self, among: Expr, term: Expr) -> Expr | None:
        """The sum, unchecked, as counts of the members that have each value."""
        if term == b.ZERO:
            return self._named(among, lambda _: b.ZERO)
        column = self._column(term)
        if column.open and isinstance(term, m.If):
            return self._sum_by_sides(among, term)
        if not column.is_useful or len(column.groups) > _MOST_TERMS:
            return None

        def total(cards: Expr) -> Expr:
            terms = [
                _times(value, b.op("count", b.op("common", cards, Const(mask))), mask.bit_count())
                for value, mask in column.groups.items()
                if value
            ]
            terms.append(self._rest("sum", cards, column, term))
            return b.joined(lambda one, other: b.op("plus", one, other), terms, b.ZERO)

        return self._named(among, total)

    def _sum_by_sides(self, among: Expr, term: m.If) -> Expr | None:
        whole, yes = m.Local(next(self._fresh)), m.Local(next(self._fresh))
        chosen = self._select(whole, term.condition)
        then = self._sum(yes, term.then)
        otherwise = self._sum(b.op("without", whole, yes), term.otherwise)
        if self._loops(chosen) or then is None or otherwise is None:
            return None
        both = m.Let(yes.number, chosen, b.op("plus", then, otherwise))
        return m.Let(whole.number, among, both)


def _passing(column: Column) -> Const:
    return Const(sum(mask for value, mask in column.groups.items() if value))


def _times(value: int, count: Expr, most: int) -> Expr:
    return count if value == 1 else b.pick((value * n for n in range(most + 1)), count)


def _comparison(name: str, column: Column, shared: Expr, flipped: bool) -> Expr | None:
    """A table of masks, by the value of the side that is the same for every member."""
    groups = column.groups
    if not groups or not column.is_useful or max(groups) - min(groups) > _LARGEST_TABLE:
        return None
    compare, low, high = TOTAL[name], min(groups) - 1, max(groups) + 1
    masks = [
        sum(
            mask
            for value, mask in groups.items()
            if (compare(other, value) if flipped else compare(value, other))
        )
        for other in range(low, high + 1)
    ]
    if masks[0] != masks[-1]:
        shared = b.op("min", shared, Const(high))
    return b.pick(masks, shared, low, masks[0])
