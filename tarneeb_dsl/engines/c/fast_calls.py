"""Makes one C function a built-in of Python, since a call through cffi costs more than a move.

It uses a few of CPython's long-standing public functions, which are handed to C by address. So no
Python headers are needed, and nothing is linked.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable

from tarneeb_dsl.engines.c.library import Library

DECLARATION = "void *describe_builtin(uintptr_t, uintptr_t, uintptr_t, uintptr_t);"
_NEEDED = ("PyMem_RawMalloc", "PyLong_AsVoidPtr", "PyLong_AsLong", "PyLong_FromLong")


def live_act_of(library: Library) -> Callable[[int, int], int]:
    """`live_act`, for the address of a `Live` and an action."""
    python, ffi = ctypes.pythonapi, library.ffi
    addresses = [ctypes.cast(python[name], ctypes.c_void_p).value for name in _NEEDED]
    description = int(ffi.cast("uintptr_t", library.lib.describe_builtin(*addresses)))
    if not description:
        raise MemoryError
    signature = ctypes.PYFUNCTYPE(
        ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p
    )
    # The library is the built-in's `self`, and so stays loaded as long as that lives.
    builtin: Callable[[int, int], int] = signature(("PyCFunction_NewEx", python))(
        description, library, None
    )
    return builtin
