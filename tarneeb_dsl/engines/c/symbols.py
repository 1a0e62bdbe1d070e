"""Names, numbers and texts as C spells them.

Nothing that a user wrote reaches the C but through `identifier` and `string`.
"""

from __future__ import annotations

import re

from tarneeb_dsl.compiler.machine.layout import Region

_PLAIN = frozenset(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 _-+.,:`'()[]{}")


def identifier(name: str, otherwise: str) -> str:
    """The lower-case ASCII words of a name, which start with a letter."""
    words = "_".join(re.findall("[a-z0-9]+", name.lower()))[:40].rstrip("_")
    return words if words[:1].isalpha() else otherwise


def string(text: str) -> str:
    """A C literal of the text in UTF-8, with all but letters and harmless marks in octal."""
    data = text.encode(errors="replace")
    return '"' + "".join(chr(b) if b in _PLAIN else f"\\{b:03o}" for b in data) + '"'


def number(value: int) -> str:
    """A number as a C literal."""
    return str(int(value)) if -(1 << 31) < value < 1 << 31 else f"BITS({value % (1 << 64):#x})"


def field(region: Region) -> str:
    """The name of a region in the struct of a state."""
    return f"{identifier(region.name.rstrip('0123456789'), 'state')}_{region.base}"
