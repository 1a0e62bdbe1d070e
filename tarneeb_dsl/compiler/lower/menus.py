"""Numbers the actions, and lowers rules and advice to masks and weights over them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

from attrs import frozen

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.lower.env import Env
from tarneeb_dsl.compiler.lower.expressions import ExpressionLowerer
from tarneeb_dsl.compiler.machine import build as b
from tarneeb_dsl.compiler.machine import expressions as m
from tarneeb_dsl.compiler.machine.builtins import out_of_range
from tarneeb_dsl.compiler.machine.expressions import Const, Expr
from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.compiler.machine.layout import PLAYER
from tarneeb_dsl.compiler.machine.program import CANDIDATES, LANE, Action, Menu, Restriction
from tarneeb_dsl.diagnostics import Label, Mistake
from tarneeb_dsl.model.cards import mask_of
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel

_UNFORESEEN_WORTH = -1_000_000
"""Far below the advised moves, whose worths were not chosen with such a move in mind."""


@frozen
class _Lane:
    """Up to 64 actions of one move. If it has a card, the bit of an action is that card."""

    number: int
    actions: dict[int, tuple[int, ...]]
    card: int | None

    def arguments(self, bit: Expr) -> list[Expr]:
        columns = zip(*self.actions.values(), strict=True)
        return [
            bit
            if at == self.card
            else Const(column[0])
            if len(set(column)) == 1
            else b.pick(column, bit)
            for at, column in enumerate(columns)
        ]


def env_on(move: p.Move, arguments: list[Expr], part: p.Part) -> Env:
    """The variables of a part that stands on a move."""
    named = zip((argument.name for argument in move.arguments), arguments, strict=True)
    return Env(str(part), {}, move.name, {"player": m.Load(PLAYER), **dict(named)})


def _advice_on(model: RuleModel, move: p.Move) -> list[p.Rule]:
    return [advice for advice in model.advice if move.name in advice.moves]


def blunder_test(model: RuleModel, move: p.Move, lowerer: ExpressionLowerer) -> Expr:
    """Whether any advice that says `never` applies, with the arguments as the first locals."""
    relevant, count = _advice_on(model, move), len(move.arguments)
    arguments: list[Expr] = [m.Local(number) for number in range(count)]
    tests = (
        lowerer.applies(advice, relevant, env_on(move, arguments, advice))
        for advice in relevant
        if advice.is_blunder
    )
    return lowerer.whole(lambda: b.joined(b.either, tests, b.FALSE), count)


class Menus:
    """Numbers the actions, and makes the menu of each decision."""

    def __init__(self, model: RuleModel, lowerer: ExpressionLowerer) -> None:
        self._model, self._lowerer = model, lowerer
        self._lanes: dict[str, list[_Lane]] = {}
        self._menus: dict[tuple[str, ...], Menu] = {}
        self._rules: dict[str, list[p.Rule]] = {}
        self.actions: dict[int, Action] = {}
        for rule in model.rules:
            for name in rule.moves:
                self._rules.setdefault(name, []).append(rule)
        first_lane = 0
        for number, move in enumerate(model.moves.values()):
            lanes = self._lanes[move.name] = _lanes_of(move, first_lane)
            first_lane += len(lanes)
            for lane in lanes:
                for bit, arguments in lane.actions.items():
                    self.actions[LANE * lane.number + bit] = Action(number, arguments)
            if len(self.actions) > limits.MOVES:
                raise Mistake(
                    f"a ruleset has at most {limits.MOVES:,} different moves", move.name_span
                )

    def advice(self, move: p.Move) -> Expr:
        """A move's worth, with its arguments as the first locals."""
        if move.name in self._model.unforeseen_moves:
            return Const(_UNFORESEEN_WORTH)
        lowerer, count = self._lowerer, len(move.arguments)
        relevant = _advice_on(self._model, move)
        weights = [advice for advice in relevant if not advice.is_blunder]
        site = Site(f"the advice on `{move.name}`", move.name_span)

        def worth(advice: p.Rule) -> Expr:
            env = env_on(move, [m.Local(number) for number in range(count)], advice)
            applies = lowerer.applies(advice, relevant, env)
            return b.choose(applies, lowerer.bounded(advice.value, env), b.ZERO)

        def add(one: Expr, other: Expr) -> Expr:
            return b.op("add", one, other, site=out_of_range(site))

        return lowerer.whole(lambda: b.joined(add, map(worth, weights), b.ZERO), count)

    def menu(self, names: tuple[str, ...]) -> Menu:
        if names not in self._menus:
            self._menus[names] = self._menu([self._model.moves[name] for name in names])
        return self._menus[names]

    def _menu(self, moves: list[p.Move]) -> Menu:
        names = {move.name for move in moves}
        rules = [rule for rule in self._model.rules if names.intersection(rule.moves)]
        for rule in rules:
            lanes = sum(len(self._lanes[name]) for name in names.intersection(rule.moves))
            self._lowerer.spend(LANE * lanes, rule.name_span)
        soft = [rule for rule in rules if rule.if_able]
        first = soft[0] if soft else moves[0]
        clash = Site(str(first), first.name_span, kind="clash").saying(
            "rules with `if able` ask for different moves, and nothing says which comes first",
            "Give the weaker one a line `after NAME`, with the name of the stronger.",
            *(
                Label(rule.name_span, f"{rule} can be met, but not with the others")
                for rule in soft
            ),
        )
        return Menu(
            tuple(
                (lane.number, self._offer(move, lane))
                for move in moves
                for lane in self._lanes[move.name]
            ),
            tuple(self._restriction(rule, moves, []) for rule in rules if not rule.if_able),
            tuple(self._restriction(rule, moves, soft) for rule in soft),
            clash,
        )

    def _offer(self, move: p.Move, lane: _Lane) -> Expr:
        def make() -> Expr:
            bit = self._lowerer.local()
            arguments = lane.arguments(bit)
            env = env_on(move, arguments, move)
            tests = (
                b.op("has", self._lowerer.bounded(argument.domain, env), value)
                for argument, value in zip(move.arguments, arguments, strict=True)
                if argument.type.base != "int"
            )
            test = b.joined(b.both, tests, b.TRUE)
            return b.fold("select", bit.number, Const(mask_of(lane.actions)), test)

        return self._lowerer.whole(make)

    def _restriction(self, rule: p.Rule, moves: list[p.Move], soft: list[p.Rule]) -> Restriction:
        lowerer = self._lowerer

        def masks(test: Callable[[Expr, Env], Expr]) -> tuple[tuple[int, Expr], ...]:
            def mask(move: p.Move, lane: _Lane) -> Expr:
                bit = lowerer.local()
                env = env_on(move, lane.arguments(bit), rule)
                applies = lowerer.applies(rule, self._rules[move.name], env)
                return b.fold("select", bit.number, m.Local(CANDIDATES), test(applies, env))

            return tuple(
                (lane.number, lowerer.whole(lambda: mask(move, lane), CANDIDATES + 1))  # noqa: B023
                for move in moves
                if move.name in rule.moves
                for lane in self._lanes[move.name]
            )

        return Restriction(
            rule,
            masks(lambda applies, env: b.choose(applies, lowerer.bounded(rule.value, env), b.TRUE)),
            masks(lambda applies, env: applies),
            tuple(number for number, other in enumerate(soft) if other.name in rule.after),
        )


def _lanes_of(move: p.Move, first: int) -> list[_Lane]:
    cards = [at for at, argument in enumerate(move.arguments) if argument.type.base == "card"]
    card = cards[-1] if cards else None
    lanes: dict[object, dict[int, tuple[int, ...]]] = {}
    for number, values in enumerate(product(*(argument.values for argument in move.arguments))):
        if card is None:
            lanes.setdefault(number // LANE, {})[number % LANE] = values
        else:
            lanes.setdefault((*values[:card], *values[card + 1 :]), {})[values[card]] = values
    return [_Lane(first + at, actions, card) for at, actions in enumerate(lanes.values())]
