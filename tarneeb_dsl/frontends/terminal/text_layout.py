"""Fits text of any script into the cells of a terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tarneeb_dsl.text_columns import padded, width_of

GLUE = "\u00a0"
"""A space at which a line is not broken."""
_OWN_DIRECTION, _RIGHT_TO_LEFT, _ENDS = "\u2068", "\u2067", "\u2069"


def cut(text: str, width: int) -> str:
    """The text, or as much of it as fits with an ellipsis."""
    if width_of(text) <= width:
        return text
    while text and width_of(text) >= width:
        text = text[:-1]
    return text + "…"


def wrapped(text: str, width: int, indent: str = "  ") -> list[str]:
    """Breaks a text between words. Lines after the first are indented."""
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


def apart(cell: str) -> str:
    """Keeps a cell from running into its neighbours in right-to-left text."""
    return f"{_OWN_DIRECTION}{cell}{_ENDS}" if cell else cell


def from_the_right(line: str, width: int) -> str:
    """A terminal that knows right-to-left text mirrors this line, columns and all."""
    return f"{_RIGHT_TO_LEFT}{padded(line, width)}{_ENDS}" if line.strip() else ""
