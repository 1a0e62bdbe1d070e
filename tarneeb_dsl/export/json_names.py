"""The values that a library writes in JSON by name, as the table `NAMES` of `kernel/json.h`."""

from __future__ import annotations

import json
from collections.abc import Iterable

from tarneeb_dsl.model.cards import CARDS
from tarneeb_dsl.model.table import Table
from tarneeb_dsl.model.types import Type

AS_NUMBER = -1


def to_json(value: object) -> str:
    """JSON with no spaces, and with letters as they are."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class JsonNames:
    """Rows of values as JSON. A value is found by where its row starts, plus its own number."""

    def __init__(self, table: Table) -> None:
        self.texts: list[str] = []
        rows = {"card": CARDS, "bool": (False, True), "symbol": table.symbols}
        self.starts = {base: self.add_row(values) for base, values in rows.items()}

    def add_row(self, values: Iterable[object]) -> int:
        """Gives where the row starts."""
        start = len(self.texts)
        self.texts += map(to_json, values)
        return start

    def row_of(self, type: Type) -> int:
        """Where the values of a type start, or `AS_NUMBER`."""
        return self.starts.get(type.base, AS_NUMBER)
