"""Fits text of any script into the cells of a terminal."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence

GLUE = "\u00a0"
"""A space at which a line is not broken."""
_OWN_DIRECTION, _RIGHT_TO_LEFT, _ENDS = "\u2068", "\u2067", "\u2069"


def width_of(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )


def padded(text: str, width: int, *, to_the_end: bool = False) -> str:
    room = " " * (width - width_of(text))
    return room + text if to_the_end else text + room


def cut(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    while text and width_of(text) >= width:
        text = text[:-1]
    return text + "…"


def wrapped(text: str, width: int, indent: str = "  ") -> list[str]:
    """Lines after the first are indented."""
    lines = [""]
    for gap, word in re.findall("( *)([^ ]+)", text):
        if width_of(lines[-1] + gap + word) <= width or not lines[-1]:
            lines[-1] += gap + word
        else:
            lines.append(indent + word)
    return [cut(line, width) for line in lines]


def packed(items: Iterable[str], width: int, between: str = "   ") -> list[str]:
    """As many items to a line as fit whole."""
    lines: list[str] = []
    for item in items:
        if lines and width_of(lines[-1] + between + item) <= width:
            lines[-1] += between + item
        else:
            lines += wrapped(item, width)
    return lines


def tabulated(rows: Sequence[Sequence[str]], gap: str, *, figures: bool = False) -> list[str]:
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    cells = (zip(row, widths, strict=True) for row in rows)
    return [gap.join(padded(*cell, to_the_end=figures) for cell in row) for row in cells]


def apart(cell: str) -> str:
    """Keeps a cell from running into its neighbours in right-to-left text."""
    return f"{_OWN_DIRECTION}{cell}{_ENDS}" if cell else cell


def from_the_right(line: str, width: int) -> str:
    """A terminal that knows right-to-left text mirrors this line, columns and all."""
    return f"{_RIGHT_TO_LEFT}{padded(line, width)}{_ENDS}" if line.strip() else ""
