"""The part of a module's memory that is laid out before it runs: tables, texts and scratch."""

from __future__ import annotations

from collections.abc import Iterable

from tarneeb_dsl.engines.wasm import encoding as w


class StaticMemory:
    """Hands out addresses from `start` on, and holds what is to be written there."""

    def __init__(self, start: int) -> None:
        self._start, self._data = start, bytearray()
        self._addresses: dict[bytes, int] = {}
        self._patches: dict[int, bytes] = {}

    @property
    def end(self) -> int:
        """The first free address, which is aligned for any value."""
        return -(-(self._start + len(self._data)) // 16) * 16

    def _place(self, data: bytes, alignment: int) -> int:
        self._data += bytes(-(self._start + len(self._data)) % alignment)
        self._data += data
        return self._start + len(self._data) - len(data)

    def _shared(self, data: bytes, alignment: int) -> int:
        if data not in self._addresses or self._addresses[data] % alignment:
            self._addresses[data] = self._place(data, alignment)
        return self._addresses[data]

    def scratch(self, words: int) -> int:
        """The address of so many 64-bit words that nothing else uses."""
        return self._place(bytes(8 * words), 8)

    def numbers(self, values: Iterable[int], bits: int) -> int:
        """The address of a constant array."""
        return self._shared(b"".join(_little_endian(it, bits) for it in values), bits // 8)

    def text(self, text: str) -> int:
        """The address of a constant C string in UTF-8."""
        return self._shared(text.encode(errors="replace") + b"\0", 1)

    def set_variable(self, address: int, value: int) -> None:
        """Gives a 32-bit variable of the kernel its value."""
        self._patches[address] = _little_endian(value, 32)

    def segments(self) -> list[bytes]:
        """The data segments that write it all."""
        pieces = {self._start: bytes(self._data), **self._patches}
        return [
            b"\0" + w.I32_CONST + w.signed(address) + w.END + w.sized(data)
            for address, data in pieces.items()
        ]


def _little_endian(value: int, bits: int) -> bytes:
    return (value % (1 << bits)).to_bytes(bits // 8, "little")
