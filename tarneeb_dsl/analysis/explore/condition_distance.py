"""How far a state is from making an expression true, or false, so that a search can close in.

The distance is 0 when it already is. A comparison of numbers is as far as the numbers are apart,
`and` adds distances up, and `or` takes the nearest. A test that no change of cards or scores can
sway counts `STUBBORN` times as much, and so does one that fails: both sides of `and` are measured,
even where the first is there to guard the second.

A distance is data. distance_meter.py measures it in Python, and distance.h in a kernel.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import count

from attrs import frozen

from tarneeb_dsl.analysis.explore.step_costs import Weights
from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.layout import Layout
from tarneeb_dsl.model.cards import NONE

STUBBORN, NEVER = 10_000, 10**15
MISSING_MEMBER = 20
"""The distance that stands for a member which a set would need, and does not have."""
CARDS, SCORES = 1, 2
"""What an expression can be swayed by, as bits."""

Frame = m.Function | None
"""The function whose locals an expression reads."""

_FIRST_SPARE_LOCAL = 1 << 20
_SET_OPERATIONS = ("union", "common", "without", "single", "suit_cards", "rank_cards")


@frozen(eq=False)
class Fixed:
    """A distance that no state changes."""

    value: int


@frozen(eq=False)
class Sum:
    """Two distances added up."""

    one: Distance
    other: Distance


@frozen(eq=False)
class Least:
    """The lesser of two distances."""

    one: Distance
    other: Distance


@frozen(eq=False)
class WithLocals:
    """A distance in `inner_frame`, once some of its locals have values worked out in `frame`."""

    frame: Frame
    inner_frame: Frame
    values: dict[int, m.Expr]
    inner: Distance


@frozen(eq=False)
class OverMembers:
    """The sum of a distance over the members of a fold's domain.

    With `if_empty` it is the least instead, and that says how far the domain is from having any.
    """

    frame: Frame
    fold: m.Fold
    each: Distance
    if_empty: Distance | None = None


@frozen(eq=False)
class Gap:
    """How far `one - other` lies outside the range from `low` to `high`, times `weight`.

    If `one` counts the members that pass a test, `counted` has each member's distance from passing
    and from failing, and the gap is that of the members which are nearest to changing.
    """

    frame: Frame
    one: m.Expr
    other: m.Expr
    low: int
    high: int
    weight: int = 1
    counted: tuple[OverMembers, OverMembers] | None = None


@frozen(eq=False)
class SetGap:
    """A distance of `weight` for each member that is in only one of two sets."""

    frame: Frame
    one: m.Expr
    other: m.Expr
    weight: int


@frozen(eq=False)
class Unequal:
    """A distance of `weight` while two values are equal."""

    frame: Frame
    one: m.Expr
    other: m.Expr
    weight: int


Distance = Fixed | Sum | Least | WithLocals | OverMembers | Gap | SetGap | Unequal
Wrapper = Callable[[Distance], Distance]


@frozen
class DistanceScope:
    """The function that an expression stands in, and what sways each of its locals."""

    frame: Frame = None
    sways: tuple[tuple[int, int], ...] = ()

    def having(self, local: int, sway: int) -> DistanceScope:
        """This scope with one more local."""
        return DistanceScope(self.frame, (*self.sways, (local, sway))) if sway else self


class Distances:
    """A maker of the distances of conditions."""

    def __init__(self, layout: Layout) -> None:
        self._weights = Weights()
        self._spare_locals = count(_FIRST_SPARE_LOCAL)
        self._places = {slot for region in layout.places for slot in region.slots}
        hidden = (region for region in layout.places if region.seen != "all")
        self._sways = {slot: CARDS for region in hidden for slot in region.slots}
        self._sways |= dict.fromkeys(layout.named["score"].slots, SCORES)
        self._contents: dict[int, tuple[m.Expr, int, frozenset[int]]] = {}
        self._made: dict[tuple[int, bool, DistanceScope], tuple[m.Expr, Distance]] = {}

    def sway(self, expr: m.Expr, scope: DistanceScope) -> int:
        """Whether cards or scores can change an expression, as bits."""
        found, used = self._inside(expr)
        for local, sway in scope.sways:
            found |= sway if local in used else 0
        return found

    def _inside(self, expr: m.Expr) -> tuple[int, frozenset[int]]:
        if id(expr) not in self._contents:
            sway = self._sways.get(expr.base, 0) if isinstance(expr, m.Load) else 0
            used = frozenset([expr.number] if isinstance(expr, m.Local) else [])
            if isinstance(expr, m.Call):
                sway = self._inside(expr.function.body)[0]
            for more, locals in map(self._inside, m.children(expr)):
                sway, used = sway | more, used | locals
            self._contents[id(expr)] = (expr, sway, used)
        return self._contents[id(expr)][1:]

    def enter(
        self, expr: m.Let | m.Call, scope: DistanceScope
    ) -> tuple[Wrapper, m.Expr, DistanceScope]:
        """What gives the locals their values before a measure, the body, and its scope."""
        if isinstance(expr, m.Let):
            given, body, inner = {expr.local: expr.value}, expr.body, scope
        else:
            given, body = dict(enumerate(expr.operands)), expr.function.body
            inner = DistanceScope(expr.function)
        for local, value in given.items():
            inner = inner.having(local, self.sway(value, scope))
        return partial(WithLocals, scope.frame, inner.frame, given), body, inner

    def inside(self, fold: m.Fold, scope: DistanceScope) -> DistanceScope:
        """The scope of a fold's body."""
        return scope.having(fold.local, self.sway(fold.domain, scope))

    def nearest(self, fold: m.Fold, scope: DistanceScope, each: Distance) -> Distance:
        """The least of a distance over the members of the fold's domain."""
        return OverMembers(scope.frame, fold, each, self.of(fold.domain, True, scope))

    def of(self, expr: m.Expr, want: bool, scope: DistanceScope) -> Distance:
        """Any value but 0 counts as true, so a set is true when it has members."""
        if (key := (id(expr), want, scope)) not in self._made:
            self._made[key] = (expr, self._afresh(expr, want, scope))
        return self._made[key][1]

    def _afresh(self, expr: m.Expr, want: bool, scope: DistanceScope) -> Distance:
        match expr:
            case m.Const(value):
                return Fixed(0 if bool(value) == want else NEVER)
            case m.Op("not", (inner,)):
                return self.of(inner, not want, scope)
            case m.Op("count", (inner,)):
                return self.of(inner, want, scope)
            case m.If():
                return self._choice(expr, want, scope)
            case m.Let() | m.Call():
                bind, body, within = self.enter(expr, scope)
                return bind(self.of(body, want, within))
            case m.Fold("best"):
                return self.of(expr.domain, want, scope)
            case m.Fold("any" | "select" | "union"):
                each = self.of(expr.body, want, self.inside(expr, scope))
                if want:
                    return self.nearest(expr, scope, each)
                return OverMembers(scope.frame, expr, each)
            case m.Op("equal", (m.Fold("any" | "select" | "union" | "best") as inner, m.Const(0))):
                return self.of(inner, not want, scope)
            case m.Pick(values, index, 0, 0) if all(values) and _picks(index):
                return self.of(m.Op("equal", (index, m.Const(NONE))), not want, scope)
            case m.Op("equal" | "has", (one, other)) if _picks(one):
                return self._of_pick(expr.name, one, other, want, scope)
            case m.Op("equal", (one, other)) if _picks(other):
                return self._of_pick("equal", other, one, want, scope)
            case m.Op("equal" | "less" | "at_most", (one, other)):
                return self._comparison(expr.name, one, other, want, scope)
        return self._comparison("equal", expr, m.Const(0), not want, scope)

    def _of_pick(
        self, test: str, pick: m.Expr, other: m.Expr, want: bool, scope: DistanceScope
    ) -> Distance:
        """Looks into `only(t in teams where …) == other` and its like, for the test that picks."""
        match test, pick:
            case _, m.Let() | m.Call():
                bind, body, inner = self.enter(pick, scope)
                if isinstance(other, m.Const):
                    return bind(self.of(m.Op(test, (body, other)), want, inner))
                spare = next(self._spare_locals)
                within = self.of(m.Op(test, (body, m.Local(spare))), want, inner)
                return WithLocals(scope.frame, inner.frame, {spare: other}, bind(within))
            case _, m.Op("known", (value,)):
                return self._of_pick(test, value, other, want, scope)
            case _, m.If(condition, then, otherwise):
                branches = (b.op(test, branch, other) for branch in (then, otherwise))
                return self.of(m.If(condition, *branches), want, scope)
            case "equal", m.Op("only", (members,)) if other == m.Const(NONE):
                is_one = m.Op("equal", (m.Op("count", (members,)), m.Const(1)))
                alone = self.of(is_one, not want, scope)
                return alone if want else Sum(alone, self.of(members, True, scope))
            case "equal", m.Op("only", (members,)) if want:
                among = self.of(m.Op("has", (members, other)), True, scope)
                return Sum(self._comparison("equal", pick, other, want, scope), among)
            case "has", m.Fold("select", counting=False):
                inside = self.of(m.Op("has", (pick.domain, other)), want, scope)
                body_of = self.of(pick.body, want, self.inside(pick, scope))
                passes = WithLocals(scope.frame, scope.frame, {pick.local: other}, body_of)
                return Sum(inside, passes) if want else Least(inside, passes)
            case "has", _:
                return self._comparison("equal", m.Op(test, (pick, other)), b.ZERO, not want, scope)
        return self._comparison("equal", pick, other, want, scope)

    def _choice(self, choice: m.If, want: bool, scope: DistanceScope) -> Distance:
        sure, ways = [], []
        for truth, branch in ((True, choice.then), (False, choice.otherwise)):
            if not isinstance(branch, m.Const):
                ways.append((truth, self.of(branch, want, scope)))
            elif bool(branch.value) == want:
                sure.append(self.of(choice.condition, truth, scope))
        found = sure + [
            way if sure else Sum(self.of(choice.condition, truth, scope), way)
            for truth, way in ways
        ]
        if len(found) < 2:
            return found[0] if found else Fixed(NEVER)
        return Least(*found)

    def _is_set(self, expr: m.Expr) -> bool:
        match expr:
            case m.Load():
                return expr.base in self._places
            case m.Op():
                return expr.name in _SET_OPERATIONS
        return isinstance(expr, m.Fold) and expr.how in ("select", "union", "best")

    def _comparison(
        self, name: str, one: m.Expr, other: m.Expr, want: bool, scope: DistanceScope
    ) -> Distance:
        weight = 1 if self.sway(one, scope) | self.sway(other, scope) else STUBBORN
        if weight == STUBBORN and self._weights.of(one) + self._weights.of(other) <= 2:
            # A plain value is often set by one early move, which should be put right first.
            weight *= 5
        if name == "equal" and not want:
            return Unequal(scope.frame, one, other, weight)
        if name == "equal" and (self._is_set(one) or self._is_set(other)):
            return SetGap(scope.frame, one, other, weight)
        low, high = {
            ("equal", True): (0, 0),
            ("less", True): (-NEVER, -1),
            ("less", False): (0, NEVER),
            ("at_most", True): (-NEVER, 0),
            ("at_most", False): (1, NEVER),
        }[name, want]
        return Gap(scope.frame, one, other, low, high, weight, self._counted(one, scope))

    def _counted(
        self, expr: m.Expr, scope: DistanceScope
    ) -> tuple[OverMembers, OverMembers] | None:
        match expr:
            case m.Op("count", (m.Fold("select") as fold,)):
                inner = self.inside(fold, scope)
                passing, failing = (
                    OverMembers(scope.frame, fold, self.of(fold.body, want, inner))
                    for want in (True, False)
                )
                return passing, failing
        return None


def _picks(expr: m.Expr) -> bool:
    """Whether its value is the members of a set that pass a test, or the only such member."""
    match expr:
        case m.Let():
            return _picks(expr.body)
        case m.Call():
            return _picks(expr.function.body)
        case m.If():
            return _picks(expr.then) or _picks(expr.otherwise)
        case m.Op():
            return expr.name == "only" or (expr.name == "known" and _picks(expr.operands[0]))
    return isinstance(expr, m.Fold) and expr.how == "select"
