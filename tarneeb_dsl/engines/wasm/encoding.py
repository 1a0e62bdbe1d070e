"""The binary format of WebAssembly: its numbers, names and lists, and the opcodes that we use."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

I32, I64 = 0x7F, 0x7E
PAGE = 1 << 16

UNREACHABLE, ELSE, END, RETURN, DROP, SELECT = (bytes([it]) for it in b"\x00\x05\x0b\x0f\x1a\x1b")
BLOCK, LOOP, IF = b"\x02\x40", b"\x03\x40", b"\x04\x40"
"""These open a block that leaves no value."""
BR, BR_IF, BR_TABLE, CALL = b"\x0c", b"\x0d", b"\x0e", b"\x10"
LOCAL_GET, LOCAL_SET, I32_CONST, I64_CONST = b"\x20", b"\x21", b"\x41", b"\x42"
I32_IS_ZERO, I32_ADD, I32_SHIFT_LEFT, I64_IS_ZERO = b"\x45", b"\x6a", b"\x74", b"\x50"
TO_I32, FROM_SIGNED_I32, FROM_UNSIGNED_I32 = b"\xa7", b"\xac", b"\xad"
LOADS = {8: b"\x30\x00", 16: b"\x32\x01", 32: b"\x34\x02", 64: b"\x29\x03"}
"""By the bits that each reads as a signed number. Each has its alignment; an offset follows."""
STORE = b"\x37\x03"


@lru_cache(maxsize=1 << 12)
def unsigned(number: int) -> bytes:
    """LEB128: seven bits to a byte, lowest first, with the top bit set on all but the last."""
    return (
        bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + unsigned(number >> 7)
    )


@lru_cache(maxsize=1 << 12)
def signed(number: int) -> bytes:
    """Signed LEB128, in which the highest of the last seven bits is the sign."""
    if -0x40 <= number < 0x40:
        return bytes([number & 0x7F])
    return bytes([number & 0x7F | 0x80]) + signed(number >> 7)


def sized(data: bytes) -> bytes:
    """Bytes after their length."""
    return unsigned(len(data)) + data


def vector(items: Sequence[bytes]) -> bytes:
    """Items after their number."""
    return unsigned(len(items)) + b"".join(items)


class Reader:
    """Reads what the functions above write."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    @property
    def is_at_end(self) -> bool:
        return self._at == len(self._data)

    def take(self, length: int) -> bytes:
        self._at += length
        return self._data[self._at - length : self._at]

    def rest(self) -> bytes:
        return self.take(len(self._data) - self._at)

    def unsigned(self) -> int:
        number = shift = 0
        while True:
            [byte] = self.take(1)
            number |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                return number

    def sized(self) -> bytes:
        return self.take(self.unsigned())

    def each(self) -> range:
        """Reads the length of a vector, to loop over its items."""
        return range(self.unsigned())
