"""The names in a C program: its fields, tables and faults.

Nothing that a user wrote reaches the C but through `identifier` and `string`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from tarneeb_dsl.compiler.machine.faults import Site
from tarneeb_dsl.compiler.machine.layout import Layout, Region

_PLAIN = frozenset(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 _-+.,:`'()")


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
    """A name as a C identifier."""
    return f"{identifier(region.name.rstrip('0123456789'), 'state')}_{region.base}"


class Symbols:
    """The C names of slots, tables and faults.

    Faults are numbered from 1, in the order of `sites`.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.sites: dict[Site, int] = {}
        self.tables: dict[tuple[int, ...], str] = {}
        self._regions = [region for region in layout.regions for _ in region.slots]

    def site(self, site: Site) -> int:
        return self.sites.setdefault(site, len(self.sites) + 1)

    def table(self, values: Iterable[int]) -> str:
        return self.tables.setdefault(tuple(values), f"TABLE_{len(self.tables)}")

    def slot(self, base: int, index: str | None = None) -> str:
        """Each region is an array of its own, so the compiler knows that two never overlap."""
        region = self._regions[base]
        offset = base - region.base
        at = str(offset) if index is None else f"{offset} + {index}" if offset else index
        return f"s->{field(region)}[{at}]"

    def named(self, name: str, index: str | None = None) -> str:
        return self.slot(self.layout[name], index)
