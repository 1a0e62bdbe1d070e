"""Measures distances on the interpreter's states. distance.h does the same in a kernel."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tarneeb_dsl import limits
from tarneeb_dsl.analysis.explore import condition_distance as d
from tarneeb_dsl.analysis.explore.step_costs import Meter, Weights
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import Layout
from tarneeb_dsl.engines.interpreter.expressions import ExpressionCompiler, State, Value
from tarneeb_dsl.model.cards import members

Measure = Callable[[State], int]


class _Remembering(ExpressionCompiler):
    """An expression compiler that compiles each expression once."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout, layout.size)
        self._known: dict[tuple[int, d.Frame], tuple[m.Expr, Value]] = {}

    def compile(self, expr: m.Expr, frame: d.Frame = None) -> Value:
        if (id(expr), frame) not in self._known:
            self._known[id(expr), frame] = (expr, super().compile(expr, frame))
        return self._known[id(expr), frame][1]


class DistanceMeter:
    """Turns distances into functions of a state, which count their steps on a meter."""

    def __init__(self, layout: Layout, meter: Meter) -> None:
        self._layout, self._compiler = layout, _Remembering(layout)
        self._meter, self._weights = meter, Weights()
        self._measures: dict[d.Distance, Measure] = {}

    def padded(self, state: State) -> State:
        """A copy with room for every measure that has been made so far."""
        return state[: self._layout.size] + [0] * (self._compiler.size - self._layout.size)

    def measure(self, distance: d.Distance) -> Measure:
        """A function of a padded state."""
        if distance not in self._measures:
            self._measures[distance] = self._made(distance)
        return self._measures[distance]

    def _made(self, distance: d.Distance) -> Measure:
        match distance:
            case d.Fixed(value):
                return lambda s: value
            case d.Sum():
                one, other = self.measure(distance.one), self.measure(distance.other)
                return lambda s: one(s) + other(s)
            case d.Least():
                one, other = self.measure(distance.one), self.measure(distance.other)
                return lambda s: (first := one(s)) and min(first, other(s))
            case d.WithLocals():
                return self._metered(self._with_locals(distance), *distance.values.values())
            case d.OverMembers():
                return self._metered(self._over_members(distance))
        return self._metered(self._comparison(distance), distance.one, distance.other)

    def _metered(self, measure: Measure, *evaluated: m.Expr) -> Measure:
        meter, steps = self._meter, 10 + sum(map(self._weights.of, evaluated))

        def metered(s: State) -> int:
            meter.steps += steps
            try:
                return measure(s)
            except (Fault, IndexError):
                return d.STUBBORN

        return metered

    def _with_locals(self, distance: d.WithLocals) -> Measure:
        compiler, inner = self._compiler, self.measure(distance.inner)
        slots = [compiler.local(local, distance.inner_frame) for local in distance.values]
        values = [compiler.compile(value, distance.frame) for value in distance.values.values()]

        def bound(s: State) -> int:
            for slot, value in zip(slots, [value(s) for value in values], strict=True):
                s[slot] = value
            return inner(s)

        return bound

    def _each(self, distance: d.OverMembers) -> Callable[[State], list[int]]:
        fold, measure = distance.fold, self.measure(distance.each)
        slot = self._compiler.local(fold.local, distance.frame)
        domain = self._compiler.compile(fold.domain, distance.frame)
        each: Callable[[int], Iterable[int]] = range if fold.counting else members

        def measure_each(s: State) -> list[int]:
            found = []
            for member in each(domain(s)):
                s[slot] = member
                found.append(measure(s))
            return found

        return measure_each

    def _over_members(self, distance: d.OverMembers) -> Measure:
        each = self._each(distance)
        if distance.if_empty is None:
            return lambda s: sum(each(s))
        filled = self.measure(distance.if_empty)
        return lambda s: min(found) if (found := each(s)) else filled(s) + d.MISSING_MEMBER

    def _comparison(self, gap: d.Gap | d.SetGap | d.Unequal) -> Measure:
        first, second = (self._compiler.compile(it, gap.frame) for it in (gap.one, gap.other))
        weight = gap.weight
        if isinstance(gap, d.Unequal):
            return lambda s: weight if first(s) == second(s) else 0
        if isinstance(gap, d.SetGap):
            return lambda s: weight * (first(s) ^ second(s)).bit_count()
        low, high = gap.low, gap.high
        counted = self._counted(*gap.counted) if gap.counted else None

        def apart(s: State) -> int:
            value = first(s) - second(s)
            short = low - value if value < low else high - value if value > high else 0
            if short and counted:
                return counted(s, short)
            return weight * (abs(short) if abs(short) <= limits.INTEGER else 1)

        return apart

    def _counted(self, *ways: d.OverMembers) -> Callable[[State, int], int]:
        """How far a count of members is from changing by so many."""
        passing, failing = map(self._each, ways)

        def changed(s: State, by: int) -> int:
            gaps = sorted(filter(None, passing(s) if by > 0 else failing(s)))[: abs(by)]
            return sum(gaps) + d.MISSING_MEMBER * min(64, abs(by) - len(gaps))

        return changed
