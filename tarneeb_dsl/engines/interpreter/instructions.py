"""Turns each instruction into a closure that does its work and returns the next to run.

The log gets a tuple for each event, starting with the number of the instruction:
Ask: seat, action.  Put: cards, from slot, to slot.  Deal: seat, then each card.
Show: cards, slot.  Emit: its values.
"""

from __future__ import annotations

from collections.abc import Callable

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.expressions import Op
from tarneeb_dsl.compiler.machine.faults import Fault, Site
from tarneeb_dsl.compiler.machine.layout import ORDER, Layout
from tarneeb_dsl.engines.interpreter.expressions import ExpressionCompiler, State
from tarneeb_dsl.model.cards import mask_of

Log = list[tuple[int, ...]]
Step = Callable[[State, Log], int]


class InstructionCompiler:
    """Turns instructions into closures.

    An instruction that stops the machine returns the complement of its own number.
    """

    def __init__(self, layout: Layout, size: int) -> None:
        self._layout = layout
        self._places = [slot for region in layout.places for slot in region.slots]
        self.steps = size
        """The slot that counts the rounds of all loops since the machine last stopped."""
        self.expressions = ExpressionCompiler(layout, size + 1)

    def compile(self, instruction: i.Instruction, at: int) -> Step:
        value, following = self.expressions.compile, at + 1
        match instruction:
            case i.Assign():
                return self._assign(instruction, following)
            case i.Jump(target, None):
                return lambda s, log: target
            case i.Jump(target, unless) if unless:
                if isinstance(unless, Op) and unless.name == "not":
                    fails = value(unless.operands[0])
                    return lambda s, log: target if fails(s) else following
                holds = value(unless)
                return lambda s, log: following if holds(s) else target
            case i.Loop():
                return self._loop(instruction)
            case i.Put():
                return self._put(instruction, at)
            case i.Deal():
                return self._deal(instruction, at)
            case i.Show():
                return self._show(instruction, at)
            case i.Emit():
                return self._emit(instruction, at)
            case i.Check():
                return self._check(instruction, following)
            case i.Reset():
                return self._reset(following)
        return lambda s, log: ~at

    def _assign(self, assign: i.Assign, following: int) -> Step:
        value, slot = self.expressions.compile(assign.value), assign.target.base
        address = self.expressions.address(assign.target)

        def fixed(s: State, log: Log) -> int:
            s[slot] = value(s)
            return following

        def indexed(s: State, log: Log) -> int:
            s[address(s)] = value(s)
            return following

        return indexed if assign.target.index else fixed

    def _loop(self, loop: i.Loop) -> Step:
        steps, counter, target = self.steps, loop.counter, loop.target

        def step(s: State, log: Log) -> int:
            s[steps] += 1
            if counter:
                s[counter] += 1
            if s[steps] > limits.STEPS_PER_MOVE or (counter and s[counter] > limits.LOOP_ROUNDS):
                raise Fault(loop.site)
            return target

        return step

    def _find(self, s: State, cards: int, missing: Site) -> list[tuple[int, int]]:
        """Each place that holds some of the cards, with those that it holds."""
        found = [(slot, s[slot] & cards) for slot in self._places if s[slot] & cards]
        if sum(held for _, held in found) != cards:
            raise Fault(missing)
        return found

    def _put(self, put: i.Put, at: int) -> Step:
        value, place = self.expressions.compile(put.cards), self.expressions.address(put.place)
        likely = self.expressions.address(put.source) if put.source else None
        full = put.full

        def step(s: State, log: Log) -> int:
            cards, to = value(s), place(s)
            if not cards:
                return at + 1
            if likely and s[source := likely(s)] & cards == cards:
                s[source] ^= cards
                log.append((at, cards, source, to))
            else:
                for source, held in self._find(s, cards, put.missing):
                    s[source] ^= held
                    log.append((at, held, source, to))
            s[to] |= cards
            if full and s[to] & s[to] - 1:
                raise Fault(full)
            return at + 1

        return step

    def _deal(self, deal: i.Deal, at: int) -> Step:
        receiver, packet = map(self.expressions.compile, (deal.seat, deal.count))
        names = ("dealt count", "hand_size", "hand", "last_dealt")
        dealt, size, hand, last = (self._layout[name] for name in names)

        def step(s: State, log: Log) -> int:
            seat, count = receiver(s), packet(s)
            if not 0 <= count <= s[size] - s[dealt + seat]:
                raise Fault(deal.site)
            start = ORDER + seat * s[size] + s[dealt + seat]
            if cards := s[start : start + count]:
                s[dealt + seat] += count
                s[hand + seat] |= mask_of(cards)
                s[last + seat] = cards[-1]
                log.append((at, seat, *cards))
            return at + 1

        return step

    def _show(self, show: i.Show, at: int) -> Step:
        value = self.expressions.compile(show.cards)

        def step(s: State, log: Log) -> int:
            log.extend((at, held, slot) for slot, held in self._find(s, value(s), show.missing))
            return at + 1

        return step

    def _emit(self, emit: i.Emit, at: int) -> Step:
        values = [self.expressions.compile(value) for value in emit.values]

        def step(s: State, log: Log) -> int:
            log.append((at, *[value(s) for value in values]))
            return at + 1

        return step

    def _check(self, check: i.Check, following: int) -> Step:
        holds = self.expressions.compile(check.condition)

        def step(s: State, log: Log) -> int:
            if not holds(s):
                raise Fault(check.site)
            return following

        return step

    def _reset(self, following: int) -> Step:
        regions = (region for region in self._layout.regions if not region.lasting)
        fresh = [(slot, region.initial) for region in regions for slot in region.slots]

        def step(s: State, log: Log) -> int:
            for slot, initial in fresh:
                s[slot] = initial
            return following

        return step
