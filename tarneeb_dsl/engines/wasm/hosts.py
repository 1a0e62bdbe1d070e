"""What runs a module: wasmtime on CPython, and the browser's own WebAssembly under Pyodide.

This is all that differs between the two.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any, Protocol

from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.engines.errors import NoFastEngine
from tarneeb_dsl.engines.wasm.encoding import PAGE

IS_PYODIDE = sys.platform == "emscripten"
_LARGEST_TUNED = 250_000
"""The time that wasmtime takes to tune a module grows faster than its size in bytes."""


class Instance(Protocol):
    """A running module. Only one thread may use it."""

    def call(self, name: str) -> None:
        """Calls a function that has no parameters."""

    def write(self, address: int, data: bytearray) -> None:
        """Copies bytes into its memory, which grows if it must."""

    def read(self, address: int, into: memoryview) -> None:
        """Copies bytes out of its memory."""


def available() -> bool:
    """Whether there is a host."""
    try:
        return IS_PYODIDE or _wasmtime_engine(tuned=True) is not None
    except NoFastEngine:
        return False


def compile_module(binary: bytes) -> Callable[[], Instance]:
    """Gives what starts an instance of the module. Raises `NoFastEngine`."""
    if IS_PYODIDE:
        js, ffi = import_module("js"), import_module("pyodide.ffi")
        try:
            return partial(_BrowserInstance, js, js.WebAssembly.Module.new(ffi.to_js(binary)))
        except ffi.JsException as error:
            raise _refusal(error) from None
    engine = _wasmtime_engine(tuned=len(binary) <= _LARGEST_TUNED)
    import wasmtime

    try:
        return partial(_WasmtimeInstance, engine, _left_at_exit(wasmtime.Module)(engine, binary))
    except wasmtime.WasmtimeError as error:
        raise _refusal(error) from None


def _refusal(error: Exception) -> NoFastEngine:
    return NoFastEngine([Diagnostic(f"the wasm engine cannot compile these rules: {error}")])


@cache
def _wasmtime_engine(*, tuned: bool) -> Any:
    try:
        import wasmtime
    except (ImportError, OSError, RuntimeError):  # The last two: it has no build for this machine.
        problem = "the wasm engine needs the package wasmtime, which cannot be imported"
        raise NoFastEngine([Diagnostic(problem, None, "Run `pip install wasmtime`.")]) from None
    config = wasmtime.Config()
    config.cranelift_opt_level = "speed" if tuned else "none"
    # Both would start threads, which a process that is forked for a study would be left without.
    config.parallel_compilation = False
    if sys.platform == "darwin":
        config.macos_use_mach_ports = False
    return _left_at_exit(wasmtime.Engine)(config)


@cache
def _left_at_exit(kind: type) -> Any:
    """A class of wasmtime's that frees nothing as Python exits, when that prints a traceback."""

    def free(self: Any, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_exiting():
            self.close()

    return type(kind.__name__, (kind,), {"__del__": free})


class _WasmtimeInstance:
    """An instance under wasmtime, whose calls go through ctypes and so release Python's lock."""

    def __init__(self, engine: Any, module: Any) -> None:
        import wasmtime

        self._store = _left_at_exit(wasmtime.Store)(engine)
        self._exports: Any = wasmtime.Instance(self._store, module, []).exports(self._store)
        self._memory: Any = self._exports["memory"]
        self._bytes = self._view()

    def _view(self) -> memoryview:
        return memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")

    def call(self, name: str) -> None:
        self._exports[name](self._store)

    def write(self, address: int, data: bytearray) -> None:
        if (missing := address + len(data) - len(self._bytes)) > 0:
            self._memory.grow(self._store, -(-missing // PAGE))
            self._bytes = self._view()
        self._bytes[address : address + len(data)] = data

    def read(self, address: int, into: memoryview) -> None:
        into[:] = self._bytes[address : address + len(into)]


class _BrowserInstance:
    """An instance in JavaScript."""

    def __init__(self, js: Any, module: Any) -> None:
        self._exports = js.WebAssembly.Instance.new(module).exports
        self._memory, self._new_view = self._exports.memory, js.Uint8Array.new
        self._bytes = self._new_view(self._memory.buffer)

    def call(self, name: str) -> None:
        getattr(self._exports, name)()

    def write(self, address: int, data: bytearray) -> None:
        if (missing := address + len(data) - self._bytes.length) > 0:
            self._memory.grow(-(-missing // PAGE))
            self._bytes = self._new_view(self._memory.buffer)
        self._bytes.subarray(address, address + len(data)).assign(data)

    def read(self, address: int, into: memoryview) -> None:
        self._bytes.subarray(address, address + len(into)).assign_to(into)
