"""Bounds on the numbers of a ruleset that no play can pass, proved from its rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from itertools import product
from operator import add, mul, sub

from tarneeb_dsl import limits
from tarneeb_dsl.engines.codegen.ranges import Range
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.recursion import with_deep_recursion
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules import statements as s
from tarneeb_dsl.model.rules.rule_model import AT_START, EACH_DEAL, SCORING, VOIDING, RuleModel

Variables = Mapping[str, Range]

_ANY = Range(-limits.INTEGER, limits.INTEGER)
_NO_VALUE = Range(0, 0)
_EXTREME_AT_THE_ENDS: dict[str, Callable[[int, int], int]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "min": min,
    "max": max,
}
_ROUNDS_BEFORE_GIVING_UP = 4


def _spanning(values: Iterable[int]) -> Range:
    """A number beyond the language's limit is a fault, so it is never held."""
    held = [max(_ANY.low, min(_ANY.high, it)) for it in values]
    return Range(min(held), max(held))


def _joined(ranges: Iterable[Range]) -> Range:
    return reduce(Range.joined, ranges)


class Bounds:
    """The least and greatest values of a ruleset's state, and the most moves in a deal.

    State lies among the values that are assigned to it. A counter gains its step as often as the
    loops around that can run. Conditions are not read, so a loop that ends on one counts as
    running to the language's limit, and bounds can be wider than any match reaches.
    """

    @with_deep_recursion
    def __init__(self, model: RuleModel) -> None:
        self._model, self._deck = model, model.table.deck.bit_count()
        numbers = (it for it in model.state.values() if it.type.base == "int" and it.origin)
        self._initial = {it.name: self._constant(it.initial) for it in numbers}
        self._state: dict[str, Range] = {}
        self._defines: dict[str, Range] = {}
        self._runs: dict[str, Counter[s.Statement]] = {}
        self._arguments: dict[s.Statement, Variables] = {}
        self._in_a_deal = sum(map(self._step, (AT_START, EACH_DEAL, SCORING, VOIDING)), Counter())
        self.moves_in_a_deal = self._most_moves()
        self._settle()

    def of_state(self, state: p.State) -> Range:
        """The bounds of a number."""
        if state.name == "hand_size":
            return Range(0, self._deck // self._model.table.seats)
        if state.name == "deal_number":
            return Range(0, limits.INTEGER)
        return self._state.get(state.name, _ANY)

    def most_cards(self, place: p.State) -> int:
        """The most cards that a place can hold."""
        if not place.type.many:
            return 1
        if place.name == "hand" and not self._hands_take_cards():
            return min(self._deck // self._model.table.seats, self._of(self._model.hand_size).high)
        return self._deck

    def _hands_take_cards(self) -> bool:
        """Whether a card can come to a hand other than by being dealt."""
        return any(isinstance(it, s.Put) and it.place.name == "hand" for it in self._in_a_deal)

    def _most_moves(self) -> int:
        """Moves that take a card from a hand for good cannot outnumber the deck."""
        playing = other = 0
        for ask, times in self._in_a_deal.items():
            if isinstance(ask, s.Ask):
                if all(_plays_from_hand(self._model.moves[it]) for it in ask.moves):
                    playing += times
                else:
                    other += times
        if not self._hands_take_cards():
            playing = min(playing, self._deck)
        return min(playing + other, limits.INTEGER)

    def _step(self, name: str) -> Counter[s.Statement]:
        """How often each statement can run in a phase or a move, with all that is hooked on it."""
        if name not in self._runs:
            model = self._model
            routine = model.moves.get(name) or model.phases.get(name)
            hooks = [*model.hooks.get(("before", name), ()), *model.hooks.get(("after", name), ())]
            effects = [it.body for it in hooks if it.kind == "effect"]
            blocks = [routine.body, *effects] if routine else effects
            if isinstance(routine, p.Move):
                self._note_arguments(routine, blocks)
            phases = [self._step(it.name) for it in hooks if it.kind == "phase"]
            self._runs[name] = sum([*map(self._block, blocks), *phases], Counter())
        return self._runs[name]

    def _note_arguments(self, move: p.Move, blocks: list[s.Block]) -> None:
        """An effect may serve several moves, and then has the arguments of any of them."""
        numbers = (it for it in move.arguments if it.type.base == "int" and it.values)
        own = {it.name: _spanning(it.values) for it in numbers}
        for statement in (it for block in blocks for it in s.walk(block)):
            known = self._arguments.get(statement, own)
            self._arguments[statement] = {it: known[it].joined(own[it]) for it in {*own} & {*known}}

    def _block(self, block: s.Block) -> Counter[s.Statement]:
        runs: Counter[s.Statement] = Counter(block)
        for statement in block:
            inner = self._block(tuple(statement.children))
            if isinstance(statement, s.RunPhase):
                inner = self._step(statement.name)
            elif isinstance(statement, s.Ask):
                inner = sum(map(self._step, statement.moves), Counter())
            rounds = self._most_rounds(statement)
            runs.update({it: times * rounds for it, times in inner.items()})
        return runs

    def _most_rounds(self, statement: s.Statement) -> int:
        seats, longest = self._model.table.seats, limits.LOOP_ROUNDS + 1
        match statement:
            case s.Turns():
                return seats if statement.once else seats * longest
            case s.RepeatUntil():
                return longest
            case s.RepeatTimes():
                return max(1, self._of(statement.count).high)
            case s.ForEach():
                return self._most_members(statement.domain)
        return 1

    def _most_members(self, domain: e.Expression) -> int:
        if domain.type.base == "int":
            return limits.INTEGER
        return len(self._model.table.values_of(domain.type))

    def _settle(self) -> None:
        """Widens the bounds until no assignment leads outside them."""
        assigns = [it for it in self._in_a_deal if isinstance(it, s.Assign)]
        self._state, rounds = dict(self._initial), 0
        while True:
            rounds, before, self._defines = rounds + 1, dict(self._state), {}
            for name, old in before.items():
                new = old.joined(
                    self._assigned(name, [x for x in assigns if x.target.name == name])
                )
                if rounds > _ROUNDS_BEFORE_GIVING_UP:
                    low = _ANY.low if new.low < old.low else old.low
                    new = Range(low, _ANY.high if new.high > old.high else old.high)
                self._state[name] = new
            if self._state == before:
                return

    def _assigned(self, name: str, assigns: list[s.Assign]) -> Range:
        """Any value that it is set to, plus all that `+=` and `-=` can do to it afterwards."""
        set_to, least, most = self._initial[name], 0, 0
        for assign in assigns:
            arguments, value = self._arguments.get(assign, {}), assign.value
            if assign.sign == "=" or not isinstance(value, e.Apply) or value.name not in ("+", "-"):
                set_to = set_to.joined(self._of(value, arguments))
                continue
            step = self._of(value.operands[1], arguments)
            step = step if value.name == "+" else Range(-step.high, -step.low)
            is_lasting = self._model.state[name].lasting
            times = 2 * limits.INTEGER if is_lasting else self._in_a_deal[assign]
            least, most = least + times * min(step.low, 0), most + times * max(step.high, 0)
        return _spanning([set_to.low + least, set_to.high + most])

    def _constant(self, value: int) -> Range:
        return _NO_VALUE if value == NONE else _spanning([value])

    def _of(self, expression: e.Expression, variables: Variables | None = None) -> Range:
        match expression:
            case e.Constant():
                return self._constant(expression.value)
            case e.Variable():
                return (variables or {}).get(expression.name, _ANY)
            case e.StateValue() if expression.name in self._model.state:
                return self.of_state(self._model.state[expression.name])
            case e.Call():
                return self._of_define(self._model.defines[expression.name])
            case e.Lookup():
                return _joined(self._of(it, variables) for it in expression.children[1:])
            case e.Gather(how="count"):
                return Range(0, self._most_members(expression.domain))
            case e.Gather(how="sum", values=(value,)):
                each, most = self._of(value), self._most_members(expression.domain)
                return _spanning([0, most * each.low, most * each.high])
            case e.Apply(name="the" | "otherwise"):
                return _joined(self._of(it, variables) for it in expression.operands)
            case e.Apply(name="if"):
                return _joined(self._of(it, variables) for it in expression.operands[1:])
            case e.Apply(name=name, operands=(_, _)) if name in _EXTREME_AT_THE_ENDS:
                ends = product(*(self._of(it, variables) for it in expression.operands))
                return _spanning(_EXTREME_AT_THE_ENDS[name](*pair) for pair in ends)
        return _ANY

    def _of_define(self, define: p.Define) -> Range:
        if define.name not in self._defines:
            results = (define.value, *(case.value for case in define.cases))
            self._defines[define.name] = _joined(map(self._of, results))
        return self._defines[define.name]


def _plays_from_hand(move: p.Move) -> bool:
    """Whether it takes a card that lies in a hand, and always puts that somewhere."""
    in_hand = {
        it.name
        for it in move.arguments
        if isinstance(it.domain, e.StateValue) and it.domain.name == "hand"
    }
    first = move.body[0] if move.body else None
    if not isinstance(first, s.Put):
        return False
    cards = first.cards
    if isinstance(cards, e.Apply) and cards.name == "single":
        (cards,) = cards.operands
    return isinstance(cards, e.Variable) and cards.name in in_hand
