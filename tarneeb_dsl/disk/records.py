"""Reads a file of records, or standard input."""

from __future__ import annotations

import sys

from tarneeb_dsl.disk.text import decode, read_text

_MOST_BYTES = 200_000_000


def record_text(path: str) -> tuple[str, str]:
    """The text, and the name to show for it. The path `-` is standard input."""
    if path == "-":
        return decode(sys.stdin.buffer.read(_MOST_BYTES), "<stdin>"), "<stdin>"
    return read_text(path, _MOST_BYTES), path
