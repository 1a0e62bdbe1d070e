"""Finds the shipped rules that contradict each other, by merging each pair of them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from attrs import frozen

from tarneeb_dsl.compiler.merge.family import Family
from tarneeb_dsl.compiler.merge.parts import Key, key_of, merge
from tarneeb_dsl.diagnostics import DiagnosticLog
from tarneeb_dsl.pipeline import family_of
from tarneeb_dsl.store import MemoryStore, shipped_source


@frozen
class Clash:
    """Two rulesets that both change a part, so that a table can play only one of them."""

    one: str
    other: str
    part: Key


def shipped_family(*names: str) -> Family:
    """These shipped rulesets with all that they extend, parsed but not checked."""
    return family_of([shipped_source(name) for name in names], MemoryStore(), DiagnosticLog())


@cache
def clashes_among(names: tuple[str, ...]) -> tuple[Clash, ...]:
    """Each pair that does not merge. Merging is many times quicker than checking."""
    return tuple(clash for pair in combinations(names, 2) for clash in _clash(*pair))


def _clash(one: str, other: str) -> Iterator[Clash]:
    family, report = shipped_family(one, other), DiagnosticLog()
    if not merge(family, report).at_odds:
        return
    blamed = {it.span for it in report.diagnostics}
    parts = (part for file in family.files for it in file.declarations for part in (it, *it.cases))
    yield Clash(one, other, next(key_of(part) for part in parts if part.name.span in blamed))
