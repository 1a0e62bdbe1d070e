"""The width of text of any script in a terminal's cells, and tables that line up by it."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence


def width_of(text: str) -> int:
    """Combining and direction marks take no cell, and East Asian wide letters take two."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )


def padded(text: str, width: int, side: str = "<") -> str:
    """The text with spaces up to a width: after it for the side `<`, and before it for `>`."""
    room = " " * (width - width_of(text))
    return text + room if side == "<" else room + text


def tabulated(rows: Sequence[Sequence[str]], gap: str, sides: str = "<") -> list[str]:
    """A line for each row. `sides` has a `<` or `>` for each column, or one for them all."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    sides = sides.ljust(len(widths), sides[-1])
    return [gap.join(map(padded, row, widths, sides)) for row in rows]
