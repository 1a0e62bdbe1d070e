"""Adds probes to a machine: events with no values, at which a kernel can look at the state."""

from __future__ import annotations

from collections.abc import Collection
from itertools import accumulate

from attrs import evolve

from tarneeb_dsl.compiler.machine import program as i


def with_probes(machine: i.Machine, places: Collection[int]) -> tuple[i.Machine, list[int]]:
    """The machine with a probe before each of these instructions, and where each old one begins.

    A probe is a `told` event. An instruction that has one begins at it.
    """
    sizes = (2 if at in places else 1 for at in range(len(machine.code)))
    moved = list(accumulate(sizes, initial=0))
    code: list[i.Instruction] = []
    for at, instruction in enumerate(machine.code):
        if at in places:
            code.append(i.Emit("told", ()))
        if isinstance(instruction, i.Jump | i.Loop):
            code.append(evolve(instruction, target=moved[instruction.target]))
        elif isinstance(instruction, i.Ask):
            targets = {move: moved[target] for move, target in instruction.targets.items()}
            code.append(evolve(instruction, targets=targets))
        else:
            code.append(instruction)
    probed = evolve(
        machine,
        code=tuple(code),
        opening=None if machine.opening is None else moved[machine.opening],
        scoring=moved[machine.scoring],
        voiding=moved[machine.voiding],
        ending=moved[machine.ending],
    )
    return probed, moved
