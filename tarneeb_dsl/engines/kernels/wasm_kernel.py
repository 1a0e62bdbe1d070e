"""A kernel on the wasm engine: its precompiled module, with the rules linked in."""

from __future__ import annotations

import struct
import threading
from importlib.resources import files
from typing import Any

from tarneeb_dsl.engines.codegen.program import Program
from tarneeb_dsl.engines.codegen.statements import signed
from tarneeb_dsl.engines.kernels.kernel import Kernel, Values, with_shape
from tarneeb_dsl.engines.wasm import hosts
from tarneeb_dsl.engines.wasm.linking import THROUGH_MEMORY, LinkedModule, link


def precompiled_path(path: str) -> str:
    """Where the module of a kernel's C file is kept."""
    return path.removesuffix(".c") + ".wasm"


def linked_module(path: str, program: Program, values: Values) -> LinkedModule:
    """The module of a kernel with its rules, which any WebAssembly host can run."""
    kernel = files("tarneeb_dsl").joinpath(precompiled_path(path)).read_bytes()
    return link(kernel, program, with_shape(program, values))


class WasmKernel(Kernel):
    """A kernel as a module, with an instance for each thread. Making one raises `NoFastEngine`.

    A call copies its buffers into the instance's memory, and copies back those that can change.
    """

    engine = "wasm"

    def __init__(self, program: Program, module: LinkedModule) -> None:
        super().__init__(program)
        self._new_instance, self._free = hosts.compile_module(module.binary), module.free
        self._threads = threading.local()

    def call(self, function: str, *arguments: Any) -> int:
        words: list[int] = []
        outputs: list[tuple[int, memoryview]] = []
        block = bytearray(8 * max(len(arguments), 1))
        for argument in arguments:
            if isinstance(argument, int):
                words.append(signed(argument))
                continue
            words.append(self._free + len(block))
            if (buffer := memoryview(argument)).nbytes:
                block += (buffer := buffer.cast("B"))
                block += bytes(-len(block) % 8)
                if not buffer.readonly:
                    outputs.append((words[-1], buffer))
        struct.pack_into(f"<{len(words)}q", block, 0, *words)
        # The instance is put back only after a whole call: a trap would leave its stack awry.
        instance = vars(self._threads).pop("instance", None) or self._new_instance()
        instance.write(self._free, block)
        instance.call(THROUGH_MEMORY + function)
        result = bytearray(8)
        for address, buffer in (*outputs, (self._free, memoryview(result))):
            instance.read(address, buffer)
        self._threads.instance = instance
        return int.from_bytes(result, "little", signed=True)
