"""Writes the procedures that find the legal actions, the refused ones and the advised ones.

A set of actions is one mask for each lane.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen

from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.expressions import Const, Expr, may_fail
from tarneeb_dsl.compiler.machine.program import CANDIDATES, LANE, Machine, Menu, Restriction
from tarneeb_dsl.compiler.optimise.invariants import set_apart
from tarneeb_dsl.engines.codegen import statements as s
from tarneeb_dsl.engines.codegen.expressions import Definitions, ExpressionWriter, Scope
from tarneeb_dsl.engines.codegen.folds import Accumulator, both
from tarneeb_dsl.engines.codegen.statements import op

Lanes = dict[int, Expr]
ACTION = m.Local(0)
"""Stands for the action in what `arguments_of` gives."""
_BIT = op("common", ACTION, Const(LANE - 1))
_MOST_INLINED = 3_000


def lane_count(machine: Machine) -> int:
    """How many masks make a set of actions."""
    return max(machine.actions, default=0) // LANE + 1


def move_of_lane(machine: Machine, lane: Expr) -> Expr:
    """The number of the move that a lane belongs to."""
    moves = {action // LANE: meaning.move for action, meaning in machine.actions.items()}
    return m.Pick(tuple(moves.get(it, 0) for it in range(lane_count(machine))), lane)


def arguments_of(machine: Machine) -> list[list[Expr]]:
    """For each move, each of its arguments in terms of `ACTION`."""
    by_move: list[dict[int, tuple[int, ...]]] = [{} for _ in machine.moves]
    for action, meaning in machine.actions.items():
        by_move[meaning.move][action] = meaning.arguments

    def argument(values: dict[int, int]) -> Expr:
        if all(value == action % LANE for action, value in values.items()):
            return _BIT
        if len(offsets := {value - action for action, value in values.items()}) == 1:
            return op("plus", ACTION, Const(offsets.pop()))
        actions = range(min(values), max(values) + 1)
        return m.Pick(tuple(values.get(action, 0) for action in actions), ACTION, actions.start)

    return [
        [
            argument({action: values[at] for action, values in actions.items()})
            for at in range(len(move.arguments))
        ]
        for move, actions in zip(machine.moves, by_move, strict=True)
    ]


@frozen
class _Judgement:
    """What a restriction started from, and what it left of that in its own lanes."""

    restriction: Restriction
    start: Lanes
    kept: Lanes

    def refused(self) -> Lanes:
        return {lane: op("without", self.start[lane], mask) for lane, mask in self.kept.items()}


class _MenuSteps:
    """Writes the first three steps that `Menu` lists, and keeps what each of them found."""

    def __init__(self, menu: Menu, writer: ExpressionWriter) -> None:
        self._writer, self._code = writer, writer.code
        self.offered = allowed = {lane: writer.kept(mask) for lane, mask in menu.offers}
        self.hard = [_Judgement(it, allowed, self._kept_by(it, allowed)) for it in menu.hard]
        for judgement in self.hard:
            allowed = self._narrowed(allowed, judgement.kept)
        self.legal = allowed
        self.soft: list[_Judgement] = []
        for restriction in menu.soft:
            start = allowed
            for earlier in (self.soft[number] for number in restriction.after):
                start = self._narrowed(start, earlier.start | earlier.kept)
            self.soft.append(_Judgement(restriction, start, self._if_able(restriction, start)))
            self.legal = self._narrowed(self.legal, start | self.soft[-1].kept)

    def _kept_by(self, restriction: Restriction, candidates: Lanes) -> Lanes:
        kept = {}
        for lane, mask in restriction.keeps:
            judged = b.choose(m.Local(CANDIDATES), mask, b.ZERO) if may_fail(mask) else mask
            kept[lane] = self._writer.kept(judged, Scope({CANDIDATES: candidates[lane]}))
        return kept

    def _if_able(self, restriction: Restriction, start: Lanes) -> Lanes:
        kept, variable = self._kept_by(restriction, start), self._code.variable
        able = variable(op("is", _union(kept.values())))
        return {lane: variable(op("either", able, it, start[lane])) for lane, it in kept.items()}

    def _narrowed(self, whole: Lanes, part: Lanes) -> Lanes:
        return {
            lane: mask
            if part.get(lane, mask) == mask
            else self._code.variable(op("common", mask, part[lane]))
            for lane, mask in whole.items()
        }


def _union(masks: Iterable[Expr]) -> Expr:
    return b.joined(lambda one, other: op("union", one, other), masks, b.ZERO)


def legal_actions(menu: Menu, definitions: Definitions, uses: int) -> s.Procedure:
    """Outputs the legal actions and gives 0. With none, it fails at the site that it is given."""
    writer = ExpressionWriter(definitions, 1)
    code, steps = writer.code, _MenuSteps(menu, writer)
    if len(menu.soft) > 1:
        narrows = [code.variable(op("is", _union(it.refused().values()))) for it in steps.soft]
        blame = _union(op("multiply", did, Const(1 << at % 64)) for at, did in enumerate(narrows))
        for did, judgement in zip(narrows, steps.soft, strict=True):
            left = _union(steps.legal[lane] for lane in judgement.kept)
            writer.fail(menu.clash, both(did, op("not", left)), blame)
    for index in code.each_below(Const(lane_count(definitions.machine))):
        if not (isinstance(index, Const) and index.value in steps.legal):
            code.add(s.Output(index, b.ZERO))
    for lane, mask in steps.legal.items():
        code.add(s.Output(Const(lane), mask))
    code.add(s.FailIf(op("not", _union(steps.legal.values())), code.parameters[0], b.ZERO))
    code.add(s.Return(b.ZERO))
    inline = code.size * uses < _MOST_INLINED
    return s.Procedure("menu", 1, code.body, has_output=True, inline=inline)


def refusing_rules(menu: Menu, definitions: Definitions, numbers: Mapping[str, int]) -> s.Procedure:
    """Outputs the `numbers` of the rules that refuse an action, and gives how many they are."""
    writer = ExpressionWriter(definitions, 1)
    code, steps = writer.code, _MenuSteps(menu, writer)
    [action], count = code.parameters, code.variable(b.ZERO)
    for judgement in (*steps.hard, *steps.soft):
        refuses = (
            op("has", mask, op("plus", action, Const(-LANE * lane)))
            for lane, mask in judgement.refused().items()
        )
        with code.when(_union(refuses)):
            code.add(s.Output(count, Const(numbers[judgement.restriction.rule.name])))
            code.assign(count, op("plus", count, b.TRUE))
    code.add(s.Return(count))
    return s.Procedure("refusals", 1, code.body, has_output=True)


def best_advised(worth: Expr, arguments: Sequence[Expr], definitions: Definitions) -> s.Procedure:
    """Takes a lane, some of its actions, and the greatest worth so far.

    It gives those of the actions that are worth most and at least that, and outputs their worth.
    """
    writer = ExpressionWriter(definitions, 3)
    code = writer.code
    lane, actions, greatest = code.parameters
    worth, invariants = set_apart(worth, len(arguments))
    for function in invariants:
        writer.remember(function)
    best = Accumulator(code, "best", greatest)
    with code.repeating(actions):
        bit = writer.unchanging(op("first", actions))
        action = code.variable(op("plus", op("multiply", lane, Const(LANE)), bit))
        scope = Scope({ACTION.number: action})
        values = [bit if it == _BIT else writer.kept(it, scope) for it in arguments]
        best.take(bit, writer.value(worth, Scope(dict(enumerate(values)))))
        code.assign(actions, op("but_lowest", actions))
    code.add(s.Output(b.ZERO, best.greatest))
    code.add(s.Return(best.result))
    return s.Procedure("advice", 3, code.body, has_output=True)
