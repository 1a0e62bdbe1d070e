"""The compiled machine, behind the interpreter's own interface."""

from __future__ import annotations

import struct
import threading

from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.compiler.machine.layout import PC
from tarneeb_dsl.engines.c import fast_calls
from tarneeb_dsl.engines.c.library import Library, build
from tarneeb_dsl.engines.c.program import Program
from tarneeb_dsl.engines.interpreter.engine import Interpreter, Stopped
from tarneeb_dsl.engines.interpreter.expressions import State
from tarneeb_dsl.engines.interpreter.instructions import Log
from tarneeb_dsl.model.cards import EVERY_CARD
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel

_GO_ON = -1
_FIRST_ROOM = 1024
_DECLARATIONS = """
typedef struct { State state; Actions open; uint64_t seed; Value fixed_deals; } Match;
typedef struct { Match match; void **moves; void *listed[%d]; } Live;
int64_t step(State *s, const char *slots, int action, Value *words, int64_t room);
int step_legal(State *s, const char *slots, Actions *out);
Value step_worth(State *s, const char *slots, int action);
int live_start(Live *, void **moves, uint64_t seed, int64_t fixed_deals, int dealer, Value *scores);
int live_load(Live *live, const char *slots);
"""


class _Scratch(threading.local):
    """Where C leaves its results. Calls run outside Python's lock, so each thread has its own."""

    def __init__(self, library: Library) -> None:
        ffi = library.ffi
        self.state, self.actions = ffi.new("State *"), ffi.new("Actions *")
        self.state_bytes, self.action_bytes = ffi.buffer(self.state), ffi.buffer(self.actions)
        self.words = ffi.new("Value[]", _FIRST_ROOM)


class CompiledEngine(Interpreter):
    """The interpreter's interface, over compiled C.

    Instructions, legal actions and advice run in C. Raises `NoCompiler`.

    It leaves to the interpreter what only explains or inspects: verdicts and fragments.
    """

    def __init__(self, model: RuleModel, machine: i.Machine) -> None:
        self._program = program = Program(machine)
        declarations = (
            program.cdef + fast_calls.DECLARATIONS + _DECLARATIONS % (len(machine.actions) or 1)
        )
        text = program.render("engines/c/templates/python.c.j2")
        self.library = build(text, declarations, tuned=False)
        super().__init__(machine)
        self.menus = dict.fromkeys(self.menus, self.legal)
        self._own = _Scratch(self.library)
        self._size = machine.layout.size
        sets = {name for name, it in model.state.items() if it.is_place or it.type.many}
        kinds = (f"{it.size}{'Q' if it.name in sets else 'q'}" for it in machine.layout.regions)
        self._slots = struct.Struct("".join(kinds))
        self._lanes = struct.Struct(f"{program.lanes}Q")
        self._logged_sets = [_sets_logged_by(instruction) for instruction in machine.code]

    def packed(self, state: State) -> bytes:
        try:
            return self._slots.pack(*state[: self._size])
        except struct.error:  # The interpreter has left a set in a slot of no declared type.
            return struct.pack(f"{self._size}Q", *(it & EVERY_CARD for it in state[: self._size]))

    def run(self, state: State, log: Log, at: int) -> Stopped:
        """From the start of a match, of its opening, or of the scoring or voiding of a deal."""
        state[PC] = at
        return self.act(state, log, _GO_ON)

    def resume(self, state: State, log: Log) -> Stopped:
        return self.act(state, log, _GO_ON)

    def act(self, state: State, log: Log, action: int) -> Stopped:
        own, ffi, slots = self._own, self.library.ffi, self.packed(state)
        step = self.library.lib.step
        while (used := step(own.state, slots, action, own.words, len(own.words))) > len(own.words):
            own.words = ffi.new("Value[]", used)
        if used < 0:
            raise self._fault()
        state[: self._size] = self._slots.unpack_from(own.state_bytes)
        words, end = ffi.unpack(own.words, used), 0
        while end < used:
            first, end = end + 1, end + 1 + words[end]
            for position in self._logged_sets[words[first]]:
                words[first + position] &= EVERY_CARD
            log.append(tuple(words[first:end]))
        return self.stopped_at(state)

    def legal(self, state: State) -> int:
        own = self._own
        if self.library.lib.step_legal(own.state, self.packed(state), own.actions):
            fault, ask = self._fault(), self.stopped_at(state)
            if isinstance(ask, i.Ask) and fault.site is ask.stuck:
                return 0
            raise fault
        actions = 0
        for lane in reversed(self._lanes.unpack_from(own.action_bytes)):
            actions = actions << i.LANE | lane
        return actions

    def worth(self, state: State, action: int) -> int:
        own = self._own
        worth: int = self.library.lib.step_worth(own.state, self.packed(state), action)
        if own.state.fault:
            raise self._fault()
        return worth

    def _fault(self) -> Fault:
        return self._program.fault(self._own.state.fault, self._own.state.blame)


def _sets_logged_by(instruction: i.Instruction) -> list[int]:
    """The positions in its log entry that hold a set, which C gives as a signed number."""
    if isinstance(instruction, i.Put | i.Show):
        return [1]
    if isinstance(instruction, i.Emit) and isinstance(instruction.part, p.Routine):
        sets = {value.span.text for value in instruction.part.placeholders if value.type.many}
        return [at for at, label in enumerate(instruction.labels, 1) if label in sets]
    if isinstance(instruction, i.Emit) and isinstance(instruction.part, p.State):
        return [2] if instruction.part.type.many else []
    return []
