"""Large arrays in reused memory. Fresh memory from the system costs more than filling it does."""

from __future__ import annotations

import weakref
from collections import deque

import numpy as np
from numpy.typing import NDArray

_KEPT = 2
"""A caller mostly still holds the last array when it asks for the next."""


class ArrayPool:
    """Makes arrays of one shape. It reuses the memory of one only when nothing refers to it."""

    def __init__(self, rows: int, columns: int) -> None:
        self._shape, self._bytes = (rows, columns), rows * columns * np.float32().itemsize
        self._given: deque[tuple[bytearray, weakref.ref[NDArray[np.float32]]]] = deque(maxlen=_KEPT)

    def empty(self) -> NDArray[np.float32]:
        """As `np.empty`. Any view of the array keeps it alive, since its memory is no array."""
        is_free = len(self._given) == _KEPT and self._given[0][1]() is None
        memory = self._given[0][0] if is_free else bytearray(self._bytes)
        array: NDArray[np.float32] = np.ndarray(self._shape, np.float32, memory)
        self._given.append((memory, weakref.ref(array)))
        return array
