"""Finds the shipped rules that contradict each other, by merging each pair of them."""

from __future__ import annotations

from functools import cache
from itertools import combinations

from attrs import frozen

from tarneeb_dsl.compiler.merge.family import Family
from tarneeb_dsl.compiler.merge.parts import merge
from tarneeb_dsl.diagnostics import DiagnosticLog
from tarneeb_dsl.pipeline import family_of
from tarneeb_dsl.store import MemoryStore, shipped_source


@frozen
class Conflict:
    """Two rulesets that both change a part, so that a table can play only one of them."""

    one: str
    other: str


def shipped_family(*names: str) -> Family:
    """These shipped rulesets with all that they extend, parsed but not checked."""
    return family_of([shipped_source(name) for name in names], MemoryStore(), DiagnosticLog())


@cache
def conflicts_among(names: tuple[str, ...]) -> tuple[Conflict, ...]:
    """Each pair that does not merge. Merging is many times quicker than checking."""
    return tuple(
        Conflict(*pair)
        for pair in combinations(names, 2)
        if merge(shipped_family(*pair), DiagnosticLog()).at_odds
    )
