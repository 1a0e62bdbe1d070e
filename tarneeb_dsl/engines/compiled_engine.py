"""The machine on a fast engine, behind the interpreter's own interface."""

from __future__ import annotations

from array import array

from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.layout import PC
from tarneeb_dsl.engines.interpreter.engine import Interpreter, Stopped
from tarneeb_dsl.engines.interpreter.expressions import State
from tarneeb_dsl.engines.interpreter.instructions import Log
from tarneeb_dsl.engines.kernels.loading import load_kernel
from tarneeb_dsl.engines.kernels.states import StateCodec
from tarneeb_dsl.model.cards import EVERY_CARD
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel

_GO_ON = -1
_FIRST_ROOM = 512


class CompiledEngine(Interpreter):
    """The interpreter's interface, over the kernel `steps.c`. Making one raises `NoFastEngine`.

    Instructions, legal actions and advice run in the kernel. It leaves to the interpreter what
    only explains or inspects: verdicts and fragments.
    """

    def __init__(self, model: RuleModel, machine: i.Machine, engine: str) -> None:
        self.kernel = load_kernel(
            "engines/kernels/steps.c", machine, engine, native_path="engines/c/live.c", tuned=False
        )
        super().__init__(machine)
        self.menus = dict.fromkeys(self.menus, self.legal)
        self.codec = StateCodec(model, machine)
        self._logged_sets = [_sets_logged_by(instruction) for instruction in machine.code]

    def run(self, state: State, log: Log, at: int) -> Stopped:
        """From the start of a match, of its opening, or of the scoring or voiding of a deal."""
        state[PC] = at
        return self.act(state, log, _GO_ON)

    def resume(self, state: State, log: Log) -> Stopped:
        return self.act(state, log, _GO_ON)

    def act(self, state: State, log: Log, action: int) -> Stopped:
        packed, words = self._step(state, action, _FIRST_ROOM)
        state[: self.machine.layout.size] = self.codec.unpack(packed)
        end = 0
        while end < len(words):
            first, end = end + 1, end + 1 + words[end]
            for position in self._logged_sets[words[first]]:
                words[first + position] &= EVERY_CARD
            log.append(tuple(words[first:end]))
        return self.stopped_at(state)

    def _step(self, state: State, action: int, room: int) -> tuple[bytearray, list[int]]:
        """The state after a step, and the words of its log."""
        packed, words = self.codec.pack(state), array("q", bytes(8 * room))
        used = self.kernel.call("step", packed, action, words, room)
        if fault := self.kernel.fault_in(packed):
            raise fault
        return (packed, words[:used].tolist()) if used <= room else self._step(state, action, used)

    def legal(self, state: State) -> int:
        packed, actions = self.codec.pack(state), bytearray(8 * self.kernel.lanes)
        if not self.kernel.call("step_legal", packed, actions):
            return int.from_bytes(actions, "little")
        fault, ask = self.kernel.fault_in(packed), self.stopped_at(state)
        assert fault
        if isinstance(ask, i.Ask) and fault.site is ask.stuck:
            return 0
        raise fault

    def worth(self, state: State, action: int) -> int:
        packed = self.codec.pack(state)
        worth = self.kernel.call("step_worth", packed, action)
        if fault := self.kernel.fault_in(packed):
            raise fault
        return worth


def _sets_logged_by(instruction: i.Instruction) -> list[int]:
    """The positions in its log entry that hold a set, which a kernel gives as a signed number."""
    if isinstance(instruction, i.Put | i.Show):
        return [1]
    if isinstance(instruction, i.Emit) and isinstance(instruction.part, p.Routine):
        sets = {value.span.text for value in instruction.part.placeholders if value.type.many}
        return [at for at, label in enumerate(instruction.labels, 1) if label in sets]
    if isinstance(instruction, i.Emit) and isinstance(instruction.part, p.State):
        return [2] if instruction.part.type.many else []
    return []
