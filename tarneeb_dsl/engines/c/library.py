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
from tarneeb_dsl.engines.errors import NoCompiler

NO_COMPILER = "TARNEEB_DSL_NO_COMPILER"
"""While this variable is not empty, no C compiler is run, and nothing that one built is loaded."""

_TARGETS = (("-march=native",), ())
_SUFFIX = ".dll" if sys.platform == "win32" else ".so"
_DIGEST = hashlib.sha256().digest_size
_MOST_KEPT = 500
_LONGEST_TUNED = 400_000
"""The time that a compiler takes to tune C grows faster than its length."""


def _no_compiler(problem: str) -> NoCompiler:
    hint = "Install gcc or clang, or name one in the variable CC. The wasm engine needs none."
    return NoCompiler([Diagnostic(f"the native engine needs a C compiler, {problem}", None, hint)])


@frozen
class Library:
    """Compiled C, loaded through cffi."""

    ffi: Any
    lib: Any


def forbid_c_compiler() -> None:
    """Keeps this process, and any that it starts, from the native engine. `auto` takes wasm."""
    os.environ[NO_COMPILER] = "1"


def flags_for(system: str) -> tuple[str, ...]:
    """Fused multiplication would round otherwise than the other engines. Windows has no -fPIC."""
    common = ("-std=c11", "-ffp-contract=off", "-shared")
    return common if system == "win32" else (*common, "-fPIC")


def _commands(named: str) -> Iterator[list[str]]:
    """What `CC` may mean. The path of a program may hold spaces, in quotes or not."""
    yield [named]
    try:
        words = [it.strip('"') for it in shlex.split(named, posix=sys.platform != "win32")]
    except ValueError:
        return
    for end in range(1, len(words) + 1):
        yield [" ".join(words[:end]), *words[end:]]


def compiler() -> list[str] | None:
    """The command that `CC` names, or else the first of the usual ones on the path."""
    if os.environ.get(NO_COMPILER):
        return None
    named = os.environ.get("CC", "").strip()
    for name, *arguments in _commands(named) if named else [["cc"], ["gcc"], ["clang"]]:
        if found := shutil.which(name):
            return [found, *arguments]
    return None


def required_compiler() -> list[str]:
    """The same, or `NoCompiler`."""
    if command := compiler():
        return command
    if os.environ.get(NO_COMPILER):
        raise NoCompiler(
            [Diagnostic("the native engine needs a C compiler, which is forbidden here")]
        )
    named = os.environ.get("CC", "").strip()
    raise _no_compiler(
        f"and CC names `{named}`, which is not found" if named else "and none is found"
    )


def available() -> bool:
    """Whether there is a compiler to try."""
    return compiler() is not None


def works() -> bool:
    """Whether there is one that builds a library."""
    try:
        build("int nothing;", "")
    except NoCompiler:
        return False
    return True


def build(text: str, cdef: str, *, tuned: bool = True) -> Library:
    """Untuned, it builds in half the time and runs a little slower. Raises `NoCompiler`."""
    command = required_compiler()
    return _built(text, cdef, (*command, "-O2" if tuned and len(text) < _LONGEST_TUNED else "-O1"))


@lru_cache(maxsize=64)
def _built(text: str, cdef: str, command: tuple[str, ...]) -> Library:
    import cffi

    ffi = cffi.FFI()
    ffi.cdef(cdef)
    program = Path(command[0]).stat()
    flags = flags_for(sys.platform)
    recipe = repr((text, command, flags, program.st_size, program.st_mtime, _processor()))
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
            call = [*command, *flags_for(sys.platform), *target, str(source), "-o", str(draft)]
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
