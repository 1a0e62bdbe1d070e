"""Runs a machine from one stop to the next. It keeps no state of its own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter

from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.expressions import Function
from tarneeb_dsl.compiler.machine.layout import ORDER, PC, PLAYER
from tarneeb_dsl.engines.interpreter.advice import CompiledAdvice
from tarneeb_dsl.engines.interpreter.expressions import ExpressionCompiler, State
from tarneeb_dsl.engines.interpreter.instructions import InstructionCompiler, Log, Step
from tarneeb_dsl.engines.interpreter.menus import CompiledMenu, Verdict
from tarneeb_dsl.model.cards import mask_of
from tarneeb_dsl.model.recursion import with_deep_recursion

Stopped = i.Ask | i.Stop


class Interpreter:
    """Runs a machine in Python, and so defines the language.

    Its methods change the state that they are given, and raise `Fault` if the rules fail.
    """

    @with_deep_recursion
    def __init__(self, machine: i.Machine) -> None:
        self.machine = machine
        layout = machine.layout
        compiler = InstructionCompiler(layout, layout.size)
        expressions = compiler.expressions
        self._code = [compiler.compile(each, at) for at, each in enumerate(machine.code)]
        asks = {at: each for at, each in enumerate(machine.code) if isinstance(each, i.Ask)}
        distinct = dict.fromkeys(ask.menu for ask in asks.values())
        menus = {menu: CompiledMenu(menu, expressions) for menu in distinct}
        self._menus = {at: menus[ask.menu] for at, ask in asks.items()}
        self._targets = {at: ask.targets for at, ask in asks.items()}
        self.menus = {at: menu.quickest() for at, menu in self._menus.items()}
        """What gives the legal actions at each `Ask`."""
        self._advice = [expressions.compile(worth) for worth in machine.advice]
        self._shared_advice: dict[int, CompiledAdvice] = {}
        self._arguments = layout["move arguments"]
        self._parameters = [
            expressions.local(n) for n in range(layout.named["move arguments"].size)
        ]
        self._steps = compiler.steps
        self._scratch = [0] * (expressions.size - layout.size)

    def padded(self, slots: Sequence[int]) -> State:
        """A state to run, from the machine's own slots."""
        return [*slots[: self.machine.layout.size], *self._scratch]

    def start(self, dealer: int, scores: Sequence[int] = ()) -> State:
        """A match before its first instruction. `scores` are by team."""
        layout = self.machine.layout
        state = self.padded(layout.initial())
        state[layout["dealer"]] = dealer
        state[layout["score"] : layout["score"] + len(scores)] = scores
        for seat, slot in enumerate(layout.named["seat order"].slots):
            state[slot] = seat
        return state

    def stopped_at(self, state: State) -> Stopped:
        return self.machine.code[state[PC]]  # type: ignore[return-value]

    def run(self, state: State, log: Log, at: int) -> Stopped:
        state[self._steps] = 0
        state[PC] = _run(self._code, state, log, at)
        return self.machine.code[state[PC]]  # type: ignore[return-value]

    def resume(self, state: State, log: Log) -> Stopped:
        """Goes on from a `Stop`."""
        return self.run(state, log, state[PC] + 1)

    def lay_out(self, state: State, order: Sequence[int]) -> None:
        """Sets the cards of the deal: each seat's queue, then the stock from the top."""
        layout = self.machine.layout
        state[ORDER : ORDER + len(order)] = order
        queues = self.machine.table.seats * state[layout["hand_size"]]
        state[layout["stock"]] = mask_of(order[queues:])

    def act(self, state: State, log: Log, action: int) -> Stopped:
        """Makes an action, which the caller knows to be legal."""
        at, chosen, code = state[PC], self.machine.actions[action], self._code
        log.append((at, state[PLAYER], action))
        state[self._arguments : self._arguments + len(chosen.arguments)] = chosen.arguments
        state[self._steps] = 0
        at = self._targets[at][chosen.move]
        while at >= 0:
            at = code[at](state, log)
        state[PC] = ~at
        return self.machine.code[~at]  # type: ignore[return-value]

    def legal(self, state: State) -> int:
        return self.menus[state[PC]](state)

    def verdict(self, state: State) -> Verdict:
        return self._menus[state[PC]].verdict(state)

    def worth(self, state: State, action: int) -> int:
        """What the advice makes of an action, for the seat to move."""
        chosen = self.machine.actions[action]
        for slot, value in zip(self._parameters, chosen.arguments, strict=False):
            state[slot] = value
        return self._advice[chosen.move](state)

    def worths(self, state: State, actions: Sequence[int]) -> list[int]:
        """The `worth` of each action, found faster than one by one."""
        found: list[int] = []
        meanings = (self.machine.actions[action] for action in actions)
        for move, alike in groupby(meanings, key=attrgetter("move")):
            if move not in self._shared_advice:
                self._shared_advice[move] = CompiledAdvice(self.machine, move)
            found += self._shared_advice[move].worths(state, [it.arguments for it in alike])
        return found

    @with_deep_recursion
    def function(self, function: Function) -> Callable[..., int]:
        """Takes a state, which it leaves alone, and the function's parameters."""
        size = self.machine.layout.size
        compiler = ExpressionCompiler(self.machine.layout, size)
        for number in range(function.parameters):
            compiler.local(number, function)
        body = compiler.compile(function.body, function)
        scratch = [0] * (compiler.size - size - function.parameters)
        return lambda state, *values: int(body([*state[:size], *values, *scratch]))

    @with_deep_recursion
    def fragment(self, fragment: i.Fragment) -> Callable[..., i.Reason]:
        """Takes a state, which it changes, and the fragment's variables. It logs nothing."""
        size = self.machine.layout.size
        compiler = InstructionCompiler(self.machine.layout, fragment.size)
        code = [compiler.compile(each, at) for at, each in enumerate(fragment.code)]

        def run(state: State, *values: int) -> i.Reason:
            wider = state[:size] + [0] * (compiler.expressions.size - size)
            for slot, value in zip(fragment.variables, values, strict=True):
                wider[slot] = value
            stop = fragment.code[_run(code, wider, [], 0)]
            assert isinstance(stop, i.Stop)
            state[:size] = wider[:size]
            return stop.reason

        return run


def _run(code: list[Step], state: State, log: Log, at: int) -> int:
    while at >= 0:
        at = code[at](state, log)
    return ~at
