"""The lines of one C function in the making."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

_SIMPLE = re.compile(r"-?\w+")
_VARIABLE = re.compile(r"\bv[0-9]+\b")
_INDENT = "    "


class Block:
    """Lines of C being written."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._depth = 1
        self._declared: dict[int, str] = {}

    def add(self, line: str) -> None:
        self._lines.append(_INDENT * self._depth + line)

    def label(self, name: str) -> None:
        self._lines.append(f"{name}:;")

    @contextmanager
    def inside(self, opening: str = "") -> Iterator[None]:
        self.add(f"{opening} {{".lstrip())
        self._depth += 1
        yield
        self._depth -= 1
        self.add("}")

    def variable(self, value: str) -> str:
        name = self._declared[len(self._lines)] = f"v{len(self._declared)}"
        self.add(f"Value {name} = {value};")
        return name

    def kept(self, value: str) -> str:
        """Something short that has this value from now on."""
        return value if _SIMPLE.fullmatch(value) else self.variable(value)

    def text(self) -> str:
        uses = Counter(_VARIABLE.findall("\n".join(self._lines)))
        unused = {at: name for at, name in self._declared.items() if uses[name] == 1}
        return "\n".join(
            f"{line} (void){unused[at]};" if at in unused else line
            for at, line in enumerate(self._lines)
        )
