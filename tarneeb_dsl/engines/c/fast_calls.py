"""The two ways for Python to make a move in C and to read the legal moves that follow.

`FastCalls` is the only code that uses ctypes and CPython's C API. `PlainCalls` needs only cffi,
and serves wherever those are missing.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from tarneeb_dsl.engines.c.library import Library

_NEEDED = ("PyMem_RawMalloc", "PyLong_AsVoidPtr", "PyLong_AsLong", "PyLong_FromLong")


class Listing(Protocol):
    """The moves that C has listed in one `Live`."""

    def __getitem__(self, which: slice, /) -> list[Any]: ...


class FastCalls:
    """Calls that bypass cffi, since a call through it costs more than a move.

    `act` is a C function made a built-in of Python. CPython's functions are handed to C by
    address, so no headers are needed and nothing is linked. C lists the legal moves by copying
    references out of `move_table`, which keeps them alive, so a slice gives the objects themselves.
    """

    def __init__(self, library: Library, moves: Mapping[int, str]) -> None:
        import ctypes

        python, ffi = ctypes.pythonapi, library.ffi
        addresses = [ctypes.cast(python[name], ctypes.c_void_p).value for name in _NEEDED]
        description = library.lib.describe_builtin(*addresses)
        if not description:
            raise MemoryError
        signature = ctypes.PYFUNCTYPE(
            ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p
        )
        # The library is the built-in's `self`, and so stays loaded as long as that lives.
        self.act: Callable[[int, int], int] = signature(("PyCFunction_NewEx", python))(
            description, library, None
        )
        objects: list[Any] = [*map(moves.get, range(max(moves, default=0) + 1))]
        self.move_table = ffi.from_buffer("void *[]", (ctypes.py_object * len(objects))(*objects))
        self._array = ctypes.py_object * len(moves)

    def listing(self, listed: memoryview) -> Listing:
        """The moves in the memory of a `Live`'s `listed`."""
        return self._array.from_buffer(listed)


class PlainCalls:
    """The same calls through cffi alone. C lists action numbers, and Python looks each one up."""

    def __init__(self, library: Library, moves: Mapping[int, str]) -> None:
        ffi = library.ffi
        self.act: Callable[[int, int], int] = library.lib.live_act_at
        numbers = range(max(moves, default=0) + 1)
        self.move_table = ffi.new("void *[]", [ffi.cast("void *", number) for number in numbers])
        self._moves = moves

    def listing(self, listed: memoryview) -> Listing:
        """The moves in the memory of a `Live`'s `listed`."""
        return _NumberedListing(listed.cast("P"), self._moves)


class _NumberedListing:
    """A listing of action numbers, read as moves."""

    def __init__(self, numbers: memoryview, moves: Mapping[int, str]) -> None:
        self._numbers, self._moves = numbers, moves

    def __getitem__(self, which: slice, /) -> list[Any]:
        return [self._moves[number] for number in self._numbers[which]]


def calls_for(library: Library, moves: Mapping[int, str]) -> FastCalls | PlainCalls:
    """The fastest calls that this Python has. `moves` has the object for each action number."""
    if sys.implementation.name != "cpython":
        return PlainCalls(library, moves)
    try:
        return FastCalls(library, moves)
    except (ImportError, AttributeError, OSError):  # There is no ctypes, or no C API in reach.
        return PlainCalls(library, moves)
