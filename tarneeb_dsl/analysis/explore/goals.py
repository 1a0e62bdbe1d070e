"""The conditions that the rules mention, each as something for the search to bring about.

Every test in the rules gives two goals, to make it true and to make it false, along with whatever
must hold for play to come to that test. Further goals are the ways to go wrong: two cases at
once, no case, a missing value, two rules that bite together, and no move left.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, partial, reduce
from itertools import combinations, islice, pairwise

from attrs import evolve, frozen

from tarneeb_dsl.analysis.explore.condition_distance import (
    NEVER,
    SCORES,
    Distance,
    Distances,
    DistanceScope,
    Gap,
    Sum,
    Wrapper,
)
from tarneeb_dsl.analysis.explore.constant_folding import ConstantFolder
from tarneeb_dsl.analysis.explore.own_code import OwnCode
from tarneeb_dsl.analysis.explore.step_costs import expressions_in
from tarneeb_dsl.analysis.explore.tracing import are_in_step
from tarneeb_dsl.analysis.steps import check_time
from tarneeb_dsl.compiler.lower.match import lower
from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import NONE

_MOST_AT_ONE_PLACE = 400
_MOST_PAIRS = 60
_MOST_FAVOURED = 200
_TESTS = ("equal", "less", "at_most", "has")


@frozen(eq=False)
class Goal:
    """A condition for the search to bring about.

    `distance` is that of a state that is about to run instruction `at`. `sway` says whether other
    cards or scores could bring it nearer. A `mishap` is not expected to be
    possible. An `own` goal comes from the outermost files.
    """

    at: int
    distance: Distance
    sway: int
    mishap: bool = False
    is_own: bool = False


@frozen
class _Way:
    """How play comes to an expression. `wrap` adds that to a measure of the expression."""

    at: int
    scope: DistanceScope
    wrap: Wrapper = lambda distance: distance
    sway: int = 0
    is_own: bool = False

    def through(self, step: Wrapper, scope: DistanceScope, sway: int) -> _Way:
        def wrap(distance: Distance) -> Distance:
            return self.wrap(step(distance))

        return _Way(self.at, scope, wrap, self.sway | sway, self.is_own)


class RulesGoals:
    """The goals in each instruction of a ruleset.

    They are found in a machine that is not optimised, whose tests are still as they were written.
    `machine` is the fastest one whose instructions have the same numbers.
    """

    def __init__(self, ruleset: CompiledRuleset) -> None:
        self.ruleset = ruleset
        plain = self._machine = lower(ruleset.model, audit=ruleset.is_audited, optimised=False)
        self.machine = ruleset.machine if are_in_step(ruleset.machine, plain) else plain
        self._distances = Distances(plain.layout)
        self._entered: set[m.Function] = set()
        self._folded = ConstantFolder(plain.layout).folded
        self._own = OwnCode(ruleset, plain)
        self._found: dict[int, list[Goal]] = {}

    @cached_property
    def deal_over(self) -> int:
        """The instruction at which a deal is over and the match is not."""
        return self._machine.code.index(i.Stop("deal over"))

    @cached_property
    def winning(self) -> Distance:
        """How far the match is from having winners, at the machine's `ending`."""
        finding = self._machine.code[self._machine.ending]
        assert isinstance(finding, i.Assign)
        return self._distances.of(self._folded(finding.value), True, DistanceScope())

    def all(self) -> list[Goal]:
        """The goals of a match, by instruction. The draw for places has none."""
        machine = self._machine
        found = [goal for at in range(machine.opening or len(machine.code)) for goal in self.at(at)]
        return sorted([*found, *self._ties_for_the_match()], key=lambda goal: goal.at)

    def _ties_for_the_match(self) -> Iterator[Goal]:
        """Two teams level, above the others or below them, as the match is won."""
        at, slots = self._machine.ending, self._machine.layout.named["score"].slots
        if len(slots) < 2:
            return
        one, other, *rest = map(m.Load, slots)
        for low, high in ((0, NEVER), (-NEVER, 0)):
            gaps = [Gap(None, one, other, 0, 0), *(Gap(None, one, it, low, high) for it in rest)]
            distance = reduce(Sum, gaps, self.winning)
            yield Goal(at, distance, SCORES, is_own=at in self._own.instructions)

    def at(self, at: int) -> list[Goal]:
        """The goals of one instruction."""
        if at not in self._found:
            self._found[at] = self._of_instruction(at)
        return self._found[at]

    def _of_instruction(self, at: int) -> list[Goal]:
        check_time()
        self._entered = set()
        instruction = self._machine.code[at]
        way = _Way(at, DistanceScope(), is_own=at in self._own.instructions)
        if isinstance(instruction, i.Ask):
            return list(self._of_menu(instruction.menu, way))
        is_test = isinstance(instruction, i.Jump | i.Check)
        goals = (
            goal
            for it in map(self._folded, expressions_in(instruction))
            for goal in self._of(it, way, is_test)
        )
        return list(islice(goals, _MOST_AT_ONE_PLACE))

    def _goal(self, way: _Way, expr: m.Expr, want: bool = True, mishap: bool = False) -> Goal:
        distance = way.wrap(self._distances.of(expr, want, way.scope))
        sway = way.sway | self._distances.sway(expr, way.scope)
        return Goal(way.at, distance, sway, mishap, way.is_own or self._own.is_in(expr))

    def _of_menu(self, menu: i.Menu, way: _Way) -> Iterator[Goal]:
        offers = {lane: self._folded(offer) for lane, offer in menu.offers}
        biting: dict[i.Restriction, m.Expr] = {}
        allowed: dict[int, m.Fold] = {}
        for offer in offers.values():
            yield from islice(self._of(offer, way), _MOST_AT_ONE_PLACE)
        own_way = evolve(way, is_own=True)
        own = {it for it in (*menu.hard, *menu.soft) if self._own.has(it.rule)}
        for rule in (*menu.hard, *menu.soft):
            rule_way = own_way if rule in own else way
            for lane, written in rule.keeps:
                keeps = self._folded(written)
                whole = m.Let(i.CANDIDATES, offers[lane], keeps)
                yield from islice(self._of(whole, rule_way), _MOST_AT_ONE_PLACE)
                if not isinstance(keeps, m.Fold):
                    continue
                bites = evolve(whole, body=evolve(keeps, how="any", body=b.deny(keeps.body)))
                biting[rule] = b.either(biting.get(rule, b.FALSE), bites)
                if rule in menu.hard:
                    yield self._goal(rule_way, whole, want=False)
                    earlier = allowed[lane].body if lane in allowed else b.TRUE
                    allowed[lane] = evolve(keeps, body=b.both(earlier, keeps.body))
        pairs = sorted(combinations(biting, 2), key=own.isdisjoint)
        for one, other in pairs[:_MOST_PAIRS]:
            pair_way = way if own.isdisjoint((one, other)) else own_way
            yield self._goal(pair_way, b.both(biting[one], biting[other]))
        left = (
            m.Let(i.CANDIDATES, offer, allowed[lane]) if lane in allowed else offer
            for lane, offer in offers.items()
        )
        if allowed:
            yield self._goal(own_way if own else way, b.joined(b.either, left, b.FALSE), want=False)

    def _of(self, expr: m.Expr, way: _Way, is_test: bool = False) -> Iterator[Goal]:
        distances, scope = self._distances, way.scope
        match expr:
            case m.Const():
                return
            case m.Fail():
                yield self._goal(way, b.TRUE)
            case m.Op("not", (inner,)):
                yield from self._of(inner, way, is_test=True)
            case m.If():
                yield from self._of(expr.condition, way, is_test=True)
                sway = distances.sway(expr.condition, scope)
                for truth, branch in ((True, expr.then), (False, expr.otherwise)):
                    if not isinstance(branch, m.Const):
                        first = distances.of(expr.condition, truth, scope)
                        given = way.through(partial(Sum, first), scope, sway)
                        yield from self._of(branch, given, is_test)
            case m.Let() | m.Call():
                for value in expr.operands if isinstance(expr, m.Call) else [expr.value]:
                    yield from self._of(value, way)
                if isinstance(expr, m.Call):
                    if is_test:
                        yield from (self._goal(way, expr, want) for want in (True, False))
                    if expr.function in self._entered:
                        return
                    self._entered.add(expr.function)
                bind, body, inner_scope = distances.enter(expr, scope)
                yield from self._of(body, way.through(bind, inner_scope, 0), is_test)
            case m.Fold():
                if expr.how == "any" or is_test:
                    yield from (self._goal(way, expr, want) for want in (True, False))
                yield from self._of(expr.domain, way)
                each = way.through(
                    lambda distance: distances.nearest(expr, scope, distance),
                    distances.inside(expr, scope),
                    0,
                )
                yield from self._of(expr.body, each, expr.how in ("any", "select"))
            case _:
                if is_test or (isinstance(expr, m.Op) and expr.name in _TESTS):
                    yield from (self._goal(way, expr, want) for want in (True, False))
                yield from self._of_edges(expr, way)
                for child in m.children(expr):
                    yield from self._of(child, way)

    def _of_edges(self, expr: m.Expr, way: _Way) -> Iterator[Goal]:
        """The values at which an operation fails, or its result turns."""
        sway = self._distances.sway(expr, way.scope)
        match expr:
            case m.Op("known", (value,)):
                yield self._goal(way, m.Op("equal", (value, m.Const(NONE))), mishap=True)
            case m.Op("divide" | "modulo", (_, divisor)) if not isinstance(divisor, m.Const):
                yield self._goal(way, divisor, want=False)
            case m.Op("less" | "at_most", (one, other)) if sway:
                yield self._goal(way, m.Op("equal", (one, other)))
            case m.Op("one_case", (applying,)):
                cases = list(_joined(applying))
                yield self._goal(way, b.joined(b.either, cases, b.FALSE), want=False, mishap=True)
                for one, other in islice(combinations(cases, 2), _MOST_PAIRS):
                    yield self._goal(way, b.both(one, other), mishap=True)
            case m.Pick(values, index, low) if sway and len(values) <= 16:
                changes = enumerate(pairwise([None, *values, None]), low)
                for key in (key for key, (before, after) in changes if before != after):
                    yield self._goal(way, m.Op("equal", (index, m.Const(key))))


def priorities(goals: Sequence[Goal]) -> list[int]:
    """Each goal's share of a search's work. The own goals together get most of it."""
    plain = [1 if goal.mishap else 2 for goal in goals]
    own = sum(share for share, goal in zip(plain, goals, strict=True) if goal.is_own)
    times = max(1, min(_MOST_FAVOURED, 4 * (sum(plain) - own) // max(1, own)))
    return [
        share * times if goal.is_own else share for share, goal in zip(plain, goals, strict=True)
    ]


def _joined(union: m.Expr) -> Iterator[m.Expr]:
    if isinstance(union, m.Op) and union.name == "union":
        for operand in union.operands:
            yield from _joined(operand)
    else:
        yield union
