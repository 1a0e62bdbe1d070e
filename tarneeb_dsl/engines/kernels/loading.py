"""Makes a kernel ready for one machine, on the engine that is asked for or the best at hand."""

from __future__ import annotations

from collections.abc import Sequence

from tarneeb_dsl.compiler.machine.expressions import Function
from tarneeb_dsl.compiler.machine.program import Machine
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.engines.codegen.program import Program
from tarneeb_dsl.engines.errors import NoFastEngine
from tarneeb_dsl.engines.kernels.kernel import Kernel, Values
from tarneeb_dsl.engines.wasm import hosts

_MOST_INSTRUCTIONS_FOR_C = 1_500
_LONGEST_PROMPT_C = 700_000
"""Beyond either of these a C compiler takes many seconds, and soon minutes."""
_MOST_INSTRUCTIONS_FOR_WASM = 50_000
"""Beyond this so does WebAssembly, which also limits the size of a function."""


def has_fast_engine() -> bool:
    """Whether kernels can run here."""
    if hosts.available():
        return True
    from tarneeb_dsl.engines.c.library import works

    return works()


def load_kernel(
    path: str,
    machine: Machine,
    engine: str = "auto",
    values: Values | None = None,
    functions: Sequence[Function] = (),
    *,
    native_path: str | None = None,
    tuned: bool = True,
) -> Kernel:
    """The kernel in the C file at `path`, within the package. Raises `NoFastEngine`.

    `engine` is "native", "wasm" or "auto", which takes native only if a compiler works and would
    finish promptly. `functions` are what the kernel's `evaluate` calls. `native_path` names a
    larger kernel for the native engine alone. Untuned, that builds faster and runs slower.
    """
    program, given = Program(machine, functions), values or {}
    reasons: list[Diagnostic] = []
    if engine == "native" or (engine == "auto" and not hosts.IS_PYODIDE):
        try:
            return _native(native_path or path, program, given, tuned, promptly=engine == "auto")
        except NoFastEngine as error:
            if engine == "native":
                raise
            reasons += error.diagnostics
    elif engine not in ("wasm", "auto"):
        raise ValueError(f'a kernel runs on "native", "wasm" or "auto", not {engine!r}')
    try:
        return _wasm(path, program, given, promptly=engine == "auto")
    except NoFastEngine as error:
        raise NoFastEngine([*reasons, *error.diagnostics]) from None


def _wasm(path: str, program: Program, values: Values, promptly: bool) -> Kernel:
    from tarneeb_dsl.engines.kernels.wasm_kernel import WasmKernel, linked_module

    if promptly and len(program.machine.code) > _MOST_INSTRUCTIONS_FOR_WASM:
        raise NoFastEngine([Diagnostic("the wasm engine would take long over rules this large")])
    return WasmKernel(program, linked_module(path, program, values))


def _native(path: str, program: Program, values: Values, tuned: bool, promptly: bool) -> Kernel:
    from tarneeb_dsl.engines.c.library import required_compiler
    from tarneeb_dsl.engines.kernels.native_kernel import NativeKernel, native_text

    required_compiler()
    too_large = NoFastEngine([Diagnostic("a C compiler would take long over rules this large")])
    if promptly and len(program.machine.code) > _MOST_INSTRUCTIONS_FOR_C:
        raise too_large
    text = native_text(path, program, values)
    if promptly and len(text) > _LONGEST_PROMPT_C:
        raise too_large
    return NativeKernel(program, text, tuned=tuned)
