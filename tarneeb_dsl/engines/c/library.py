"""Builds C with the system's compiler, keeps the result in the user's cache, and loads it."""

from __future__ import annotations

import hashlib
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from attrs import frozen

from tarneeb_dsl import resources
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import UsageError

_FLAGS = ("-std=c11", "-shared", "-fPIC")
_TARGETS = (("-march=native",), ())
_SUFFIX = ".dll" if sys.platform == "win32" else ".so"
_DIGEST = hashlib.sha256().digest_size
_MOST_KEPT = 500
_LONGEST_TUNED = 400_000
"""The time that a compiler takes to tune C grows faster than its length."""


class NoCompiler(UsageError):
    """There is no C compiler, or none that works."""


def _no_compiler(problem: str) -> NoCompiler:
    hint = "Install gcc or clang, or name one in the variable CC. The reference engine needs none."
    return NoCompiler([Diagnostic(f"the native engine needs a C compiler, {problem}", None, hint)])


@frozen
class Library:
    """Compiled C, loaded through cffi."""

    ffi: Any
    lib: Any

    def fill(self, state: Any, slots: Sequence[int]) -> None:
        """Copies the interpreter's slots into a `State *`."""
        size = len(state.slot)
        # A set with its top bit on is a negative number to C.
        state.slot = [value - (1 << 64) if value >= 1 << 63 else value for value in slots[:size]]
        state.fault = 0


def compiler() -> list[str] | None:
    """The command that `CC` names, or else the first of the usual ones on the path."""
    try:
        chosen = shlex.split(os.environ.get("CC", ""), posix=sys.platform != "win32")
    except ValueError:
        return None
    for name, *arguments in [chosen] if chosen else [["cc"], ["gcc"], ["clang"]]:
        if found := shutil.which(name):
            return [found, *arguments]
    return None


def available() -> bool:
    """Whether the native engine can be built here."""
    return compiler() is not None


def build(text: str, cdef: str, *, tuned: bool = True) -> Library:
    """Untuned, it builds in half the time and runs a little slower. Raises `NoCompiler`."""
    command = compiler()
    if command is None:
        named = os.environ.get("CC", "").strip()
        raise _no_compiler(
            f"and CC names `{named}`, which is not found" if named else "and none is found"
        )
    return _built(text, cdef, (*command, "-O2" if tuned and len(text) < _LONGEST_TUNED else "-O1"))


@lru_cache(maxsize=64)
def _built(text: str, cdef: str, command: tuple[str, ...]) -> Library:
    import cffi

    ffi = cffi.FFI()
    ffi.cdef(cdef)
    program = Path(command[0]).stat()
    recipe = repr((text, command, _FLAGS, program.st_size, program.st_mtime, _processor()))
    name = hashlib.sha256(recipe.encode()).hexdigest()[:32] + _SUFFIX
    if base := resources.cache():
        with suppress(OSError):
            return Library(ffi, ffi.dlopen(str(_cached(base / "native" / name, text, command))))
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            _compile(Path(folder) / name, text, command)
            return Library(ffi, ffi.dlopen(str(Path(folder) / name)))
    except OSError as error:
        raise _no_compiler(f"and what `{command[0]}` builds cannot be loaded: {error}") from None


@cache
def _processor() -> str:
    """Code is tuned to the processor, and one home folder may serve several machines."""
    try:
        with open("/proc/cpuinfo", errors="replace") as file:
            lines = file.read(1 << 14).split("\n\n")[0].splitlines()
    except OSError:
        lines = [f"model {platform.node()}"]
    lasting = ("vendor_id", "cpu family", "model", "flags", "Features", "CPU part", "isa")
    return repr([sys.platform, platform.machine(), *(it for it in lines if it.startswith(lasting))])


def _cached(path: Path, text: str, command: Sequence[str]) -> Path:
    if not _is_whole(path):
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with _alone(path.with_name(f"{path.name[:2]}.lock")):
            if not _is_whole(path):
                _compile(path, text, command)
                _prune(path.parent)
    return path


def _is_whole(path: Path) -> bool:
    """A library ends with its own digest, since loading a damaged one kills the process."""
    try:
        data = path.read_bytes()
    except OSError:
        return False
    return hashlib.sha256(data[:-_DIGEST]).digest() == data[-_DIGEST:]


@contextmanager
def _alone(lock: Path) -> Iterator[None]:
    """Saves processes that start together from each compiling. They are safe without it."""
    with lock.open("a") as file:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _compile(path: Path, text: str, command: Sequence[str]) -> None:
    """The library appears at `path` in one step, or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        source, draft = Path(folder) / "rules.c", Path(folder) / path.name
        source.write_text(text, encoding="utf-8")
        for target in _TARGETS:
            call = [*command, *_FLAGS, *target, str(source), "-o", str(draft)]
            done = subprocess.run(call, capture_output=True, stdin=subprocess.DEVNULL, check=False)
            if done.returncode == 0 and draft.exists():
                break
        else:
            said = done.stderr.decode(errors="replace").strip()[:2000]
            raise _no_compiler(f"and `{command[0]}` fails" + (f":\n{said}" if said else ""))
        data = draft.read_bytes()
        draft.write_bytes(data + hashlib.sha256(data).digest())
        draft.replace(path)


def _prune(folder: Path) -> None:
    with suppress(OSError):
        libraries = sorted(folder.glob(f"*{_SUFFIX}"), key=lambda path: path.stat().st_mtime)
        for oldest in libraries[:-_MOST_KEPT]:
            oldest.unlink()
