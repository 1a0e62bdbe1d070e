"""A kernel on the native engine: one C file with the rules, built by the system's compiler."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tarneeb_dsl.engines.c import symbols as c
from tarneeb_dsl.engines.c.library import build
from tarneeb_dsl.engines.c.printing import Printer
from tarneeb_dsl.engines.codegen.program import Program
from tarneeb_dsl.engines.codegen.statements import signed
from tarneeb_dsl.engines.kernels.kernel import Kernel, Values, with_shape
from tarneeb_dsl.engines.kernels.source import kernel_text

_EXPORTED = """\
#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT
#endif
"""
_EXPORT = re.compile(r"^EXPORT (int|Value) (\w+)\(([^)]*)\)", re.MULTILINE)
_CFFI_TYPES = {"int": "int", "Value": "int64_t", "Mask": "int64_t", "void": "void"}


class _Definer:
    """Fills in a kernel's declarations with the rules themselves."""

    def __init__(self, program: Program, values: Values) -> None:
        self._program, self._printer = program, Printer(program.machine.layout)
        self._values: Any = with_shape(program, values)

    def constants(self, names: Sequence[str]) -> str:
        return f"enum {{ {', '.join(f'{name} = {int(self._values[name])}' for name in names)} }};"

    def table(self, kind: str, name: str) -> str:
        items = map(c.string if kind == "Text" else c.number, self._values[name])
        separator = ",\n    " if kind == "Text" else ", "
        return f"LOCAL const {kind} {name}[] = {{{separator.join(items) or 0}}};"

    def procedure(self, name: str, prototype: str, hooks: Sequence[str]) -> str:
        return self._printer.definitions(self._program.procedure(name, hooks))


def native_text(path: str, program: Program, values: Values, *, exporting: bool = True) -> str:
    """The C of a kernel with its rules. Unless `exporting`, all its functions are static."""
    regions = (it for it in program.machine.layout.regions if it.size)
    fields = "".join(f" \\\n    Value {c.field(it)}[{it.size}];" for it in regions)
    export = _EXPORTED if exporting else "#define EXPORT LOCAL\n"
    head = f"{export}#define HOOK INLINE\n#define REGIONS{fields}\n"
    return head + kernel_text(path, _Definer(program, values))


class NativeKernel(Kernel):
    """A kernel as a shared library. Making one raises `NoCompiler`."""

    engine = "native"

    def __init__(self, program: Program, text: str, *, tuned: bool = True) -> None:
        super().__init__(program)
        declarations = (
            f"{_CFFI_TYPES[result]} {name}({', '.join(map(_cffi_type, parameters.split(',')))});"
            for result, name, parameters in _EXPORT.findall(text)
        )
        self.library = build(text, "".join(declarations), tuned=tuned)
        self._from_buffer = partial(self.library.ffi.from_buffer, self.library.ffi.typeof("char[]"))

    def call(self, function: str, *arguments: Any) -> int:
        pointer = self._from_buffer
        given = [signed(it) if isinstance(it, int) else pointer(it) for it in arguments]
        result: int = getattr(self.library.lib, function)(*given)
        return result

    def bound(self, function: str, *buffers: Any) -> Callable[..., int]:
        return partial(getattr(self.library.lib, function), *map(self._from_buffer, buffers))

    def as_argument(self, buffer: Any) -> Any:
        return self._from_buffer(buffer)


def _cffi_type(parameter: str) -> str:
    return "void *" if "*" in parameter else _CFFI_TYPES[parameter.split()[0]]
