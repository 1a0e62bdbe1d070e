"""How far a state is from making an expression true, or false, so that a search can close in.

The distance is 0 when it already is. A comparison of numbers is as far as the numbers are apart,
`and` adds distances up, and `or` takes the nearest. A test that no change of cards or scores can
sway counts `STUBBORN` times as much.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from attrs import frozen

from tarneeb_dsl import limits
from tarneeb_dsl.analysis.verify.step_costs import Meter, Weights
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import Layout
from tarneeb_dsl.engines.interpreter.expressions import ExpressionCompiler, State, Value
from tarneeb_dsl.model.cards import NONE, members

Far = Callable[[State], int]
STUBBORN, NEVER = 10_000, 10**15
CARDS, SCORES = 1, 2
"""What an expression can be swayed by, as bits."""

_SET_OPERATIONS = ("union", "common", "without", "single", "suit_cards", "rank_cards")


@frozen
class DistanceScope:
    """The function that an expression stands in, and what sways each of its locals."""

    frame: m.Function | None = None
    sways: tuple[tuple[int, int], ...] = ()

    def having(self, local: int, sway: int) -> DistanceScope:
        """This scope with one more local."""
        return DistanceScope(self.frame, (*self.sways, (local, sway))) if sway else self


class _Remembering(ExpressionCompiler):
    """An expression compiler that compiles each expression once."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout, layout.size)
        self._known: dict[tuple[int, m.Function | None], tuple[m.Expr, Value]] = {}

    def compile(self, expr: m.Expr, frame: m.Function | None = None) -> Value:
        if (id(expr), frame) not in self._known:
            self._known[id(expr), frame] = (expr, super().compile(expr, frame))
        return self._known[id(expr), frame][1]


def added(one: Far, other: Far) -> Far:
    """The sum of two distances."""
    return lambda s: one(s) + other(s)


class Distances:
    """A maker of functions that measure a state's distance from a condition."""

    def __init__(self, layout: Layout, meter: Meter) -> None:
        self._layout, self._compiler = layout, _Remembering(layout)
        self._meter, self._weights = meter, Weights()
        self._places = {slot for region in layout.places for slot in region.slots}
        hidden = (region for region in layout.places if region.seen != "all")
        self._sways = {slot: CARDS for region in hidden for slot in region.slots}
        self._sways |= dict.fromkeys(layout.named["score"].slots, SCORES)
        self._contents: dict[int, tuple[m.Expr, int, frozenset[int]]] = {}

    def _sturdy(self, far: Far, *evaluated: m.Expr) -> Far:
        """Both sides of `and` are measured, even where the first is there to guard the second."""
        meter, steps = self._meter, 10 + sum(map(self._weights.of, evaluated))

        def measured(s: State) -> int:
            meter.steps += steps
            try:
                return far(s)
            except (Fault, IndexError):
                return STUBBORN

        return measured

    def padded(self, state: State) -> State:
        """A copy with room for everything measured so far."""
        return state[: self._layout.size] + [0] * (self._compiler.size - self._layout.size)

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
    ) -> tuple[Callable[[Far], Far], m.Expr, DistanceScope]:
        """What gives the locals their values before a measure, the body, and its scope."""
        if isinstance(expr, m.Let):
            given, body, inner = {expr.local: expr.value}, expr.body, scope
        else:
            given, body = dict(enumerate(expr.operands)), expr.function.body
            inner = DistanceScope(expr.function)
        slots = [self._compiler.local(local, inner.frame) for local in given]
        values = [self._compiler.compile(value, scope.frame) for value in given.values()]
        for local, value in given.items():
            inner = inner.having(local, self.sway(value, scope))

        def bind(far: Far) -> Far:
            def bound(s: State) -> int:
                for slot, value in zip(slots, [value(s) for value in values], strict=True):
                    s[slot] = value
                return far(s)

            return self._sturdy(bound, *given.values())

        return bind, body, inner

    def inside(self, fold: m.Fold, scope: DistanceScope) -> DistanceScope:
        """The scope of a fold's body."""
        return scope.having(fold.local, self.sway(fold.domain, scope))

    def _each(self, fold: m.Fold, scope: DistanceScope, far: Far) -> Callable[[State], list[int]]:
        slot = self._compiler.local(fold.local, scope.frame)
        domain = self._compiler.compile(fold.domain, scope.frame)
        each: Callable[[int], Iterable[int]] = range if fold.counting else members

        def measure_each(s: State) -> list[int]:
            found = []
            for member in each(domain(s)):
                s[slot] = member
                found.append(far(s))
            return found

        return measure_each

    def nearest(self, fold: m.Fold, scope: DistanceScope, far: Far) -> Far:
        """The least of a measure over the members of the fold's domain."""
        each, filled = self._each(fold, scope, far), self.far(fold.domain, True, scope)
        return self._sturdy(lambda s: min(found) if (found := each(s)) else filled(s) + 20)

    def far(self, expr: m.Expr, want: bool, scope: DistanceScope) -> Far:
        """Any value but 0 counts as true, so a set is true when it has members."""
        match expr:
            case m.Const(value):
                distance = 0 if bool(value) == want else NEVER
                return lambda s: distance
            case m.Op("not", (inner,)):
                return self.far(inner, not want, scope)
            case m.Op("count", (inner,)):
                return self.far(inner, want, scope)
            case m.If():
                return self._choice(expr, want, scope)
            case m.Let() | m.Call():
                bind, body, within = self.enter(expr, scope)
                return bind(self.far(body, want, within))
            case m.Fold("best"):
                return self.far(expr.domain, want, scope)
            case m.Fold("any" | "select" | "union"):
                each = self.far(expr.body, want, self.inside(expr, scope))
                if want:
                    return self.nearest(expr, scope, each)
                every = self._each(expr, scope, each)
                return self._sturdy(lambda s: sum(every(s)))
            case m.Op("equal", (m.Fold("any" | "select" | "union" | "best") as inner, m.Const(0))):
                return self.far(inner, not want, scope)
            case m.Op("equal", (m.Op("only", (inner,)), m.Const(value))) if value == NONE:
                return self.far(
                    m.Op("equal", (m.Op("count", (inner,)), m.Const(1))), not want, scope
                )
            case m.Op("equal" | "less" | "at_most", (one, other)):
                return self._comparison(expr.name, one, other, want, scope)
        return self._comparison("equal", expr, m.Const(0), not want, scope)

    def _choice(self, choice: m.If, want: bool, scope: DistanceScope) -> Far:
        sure, ways = [], []
        for truth, branch in ((True, choice.then), (False, choice.otherwise)):
            if not isinstance(branch, m.Const):
                ways.append((truth, self.far(branch, want, scope)))
            elif bool(branch.value) == want:
                sure.append(self.far(choice.condition, truth, scope))
        fars = sure + [
            far if sure else added(self.far(choice.condition, truth, scope), far)
            for truth, far in ways
        ]
        if len(fars) < 2:
            return fars[0] if fars else lambda s: NEVER
        one, other = fars
        return lambda s: (first := one(s)) and min(first, other(s))

    def _is_set(self, expr: m.Expr) -> bool:
        match expr:
            case m.Load():
                return expr.base in self._places
            case m.Op():
                return expr.name in _SET_OPERATIONS
        return isinstance(expr, m.Fold) and expr.how in ("select", "union", "best")

    def _comparison(
        self, name: str, one: m.Expr, other: m.Expr, want: bool, scope: DistanceScope
    ) -> Far:
        first, second = (self._compiler.compile(it, scope.frame) for it in (one, other))
        weight = 1 if self.sway(one, scope) | self.sway(other, scope) else STUBBORN
        if weight == STUBBORN and self._weights.of(one) + self._weights.of(other) <= 2:
            # A plain value is often set by one early move, which should be put right first.
            weight *= 5
        if name == "equal" and not want:
            return self._sturdy(lambda s: weight if first(s) == second(s) else 0, one, other)
        if name == "equal" and (self._is_set(one) or self._is_set(other)):
            return self._sturdy(lambda s: weight * (first(s) ^ second(s)).bit_count(), one, other)
        # The wanted range of the first value less the second.
        low, high = {
            ("equal", True): (0, 0),
            ("less", True): (-NEVER, -1),
            ("less", False): (0, NEVER),
            ("at_most", True): (-NEVER, 0),
            ("at_most", False): (1, NEVER),
        }[name, want]
        counted = self._counted(one, scope)

        def apart(s: State) -> int:
            gap = first(s) - second(s)
            short = low - gap if gap < low else high - gap if gap > high else 0
            if short and counted:
                return counted(s, short)
            return weight * (abs(short) if abs(short) <= limits.INTEGER else 1)

        return self._sturdy(apart, one, other)

    def _counted(self, expr: m.Expr, scope: DistanceScope) -> Callable[[State, int], int] | None:
        """For a count of the members that pass a test: how far it is from changing by so many."""
        match expr:
            case m.Op("count", (m.Fold("select") as fold,)):
                inner = self.inside(fold, scope)
                passing, failing = (
                    self._each(fold, scope, self.far(fold.body, want, inner))
                    for want in (True, False)
                )

                def changed(s: State, by: int) -> int:
                    gaps = sorted(filter(None, passing(s) if by > 0 else failing(s)))[: abs(by)]
                    return sum(gaps) + 20 * min(64, abs(by) - len(gaps))

                return changed
        return None
