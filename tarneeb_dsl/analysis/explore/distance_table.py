"""Writes distances, and the expressions in them, as the table of numbers that distance.h reads.

A node is its kind and then its fields, and is known by where it starts. Equal nodes are written
once. Since the table is data, a search can take on a new goal without compiling anything.
"""

from __future__ import annotations

from array import array

from tarneeb_dsl.analysis.explore import condition_distance as d
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.engines.codegen.statements import signed

KINDS = (
    *("const", "local", "load", "load_at", "top_of_stock", "if", "let", "pick", "fail"),
    *("fold_any", "fold_sum", "fold_max", "fold_min", "fold_union", "fold_select", "fold_best"),
    *("not", "abs", "negate", "single", "count", "lowest", "highest", "only", "suit", "rank"),
    *("suit_cards", "rank_cards", "known", "rounds", "one_case"),
    *("plus", "equal", "less", "at_most", "min", "max", "union", "common", "without", "has"),
    *("add", "subtract", "multiply", "divide", "modulo", "card"),
    *("sum", "least", "total", "nearest", "gap", "set_gap", "unequal"),
)
"""In the order of the enum in distance.h."""
_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}


class DistanceTable:
    """A table that grows as distances are added. No node starts at 0, which stands for none."""

    def __init__(self) -> None:
        self.words = array("q", [0])
        self._nodes: dict[tuple[int, ...], int] = {}
        self._locals: dict[tuple[d.Frame, int], int] = {}
        self._distances: dict[d.Distance, int] = {}
        self._expressions: dict[tuple[int, d.Frame], tuple[m.Expr, int]] = {}

    @property
    def local_count(self) -> int:
        """How many locals its nodes use."""
        return len(self._locals)

    def add(self, distance: d.Distance) -> int:
        """The node of a distance."""
        if distance not in self._distances:
            self._distances[distance] = self._write_distance(distance)
        return self._distances[distance]

    def _node(self, kind: str, *fields: int) -> int:
        if (node := (_NUMBERS[kind], *fields)) not in self._nodes:
            self._nodes[node] = len(self.words)
            self.words.extend(node)
        return self._nodes[node]

    def _local(self, number: int, frame: d.Frame) -> int:
        return self._locals.setdefault((frame, number), len(self._locals))

    def _let(self, values: dict[int, m.Expr], frame: d.Frame, inner: d.Frame, body: int) -> int:
        pairs = ((self._local(n, inner), self._expression(it, frame)) for n, it in values.items())
        fields = [field for pair in pairs for field in pair]
        return self._node("let", body, len(values), *fields) if values else body

    def _fold(self, kind: str, fold: m.Fold, frame: d.Frame, *nodes: int) -> int:
        local, domain = self._local(fold.local, frame), self._expression(fold.domain, frame)
        return self._node(kind, local, fold.counting, domain, *nodes)

    def _write_distance(self, it: d.Distance) -> int:
        match it:
            case d.Fixed(value):
                return self._node("const", value)
            case d.Sum(one, other):
                return self._node("sum", self.add(one), self.add(other))
            case d.Least(one, other):
                return self._node("least", self.add(one), self.add(other))
            case d.WithLocals():
                return self._let(it.values, it.frame, it.inner_frame, self.add(it.inner))
            case d.OverMembers(frame, fold, each, if_empty):
                if if_empty is None:
                    return self._fold("total", fold, frame, self.add(each))
                return self._fold("nearest", fold, frame, self.add(each), self.add(if_empty))
        operands = (self._expression(it.one, it.frame), self._expression(it.other, it.frame))
        if isinstance(it, d.Gap):
            counted = map(self.add, it.counted) if it.counted else (0, 0)
            return self._node("gap", *operands, it.weight, it.low, it.high, *counted)
        return self._node(
            "set_gap" if isinstance(it, d.SetGap) else "unequal", *operands, it.weight
        )

    def _expression(self, expr: m.Expr, frame: d.Frame) -> int:
        if (key := (id(expr), frame)) not in self._expressions:
            self._expressions[key] = (expr, self._write_expression(expr, frame))
        return self._expressions[key][1]

    def _write_expression(self, expr: m.Expr, frame: d.Frame) -> int:
        children = [self._expression(child, frame) for child in m.children(expr)]
        match expr:
            case m.Const(value):
                return self._node("const", signed(int(value)))
            case m.Local(number):
                return self._node("local", self._local(number, frame))
            case m.Load(base):
                return self._node("load_at" if children else "load", base, *children)
            case m.Op(name):
                return self._node(name, *children)
            case m.If():
                return self._node("if", *children)
            case m.Let(local, value):
                return self._let({local: value}, frame, frame, children[1])
            case m.Call(function, operands):
                body = self._expression(function.body, function)
                return self._let(dict(enumerate(operands)), frame, function, body)
            case m.Pick(values, _, low, default):
                entries = (signed(int(it)) for it in (default, *values))
                return self._node("pick", *children, low, len(values), *entries)
            case m.Fold(how):
                return self._fold(f"fold_{how}", expr, frame, children[1])
        return self._node("fail" if isinstance(expr, m.Fail) else "top_of_stock")
