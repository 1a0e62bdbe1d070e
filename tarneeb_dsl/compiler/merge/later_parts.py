"""Keeps a user's file loading when a later release gives a shipped file a part of the same name.

`rulesets/later_parts.txt` lists such parts. Each gives way to the user's own.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

import attrs

from tarneeb_dsl import resources
from tarneeb_dsl.compiler.merge.family import Family
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.tree import Declaration, File, Name
from tarneeb_dsl.diagnostics import Source, Span

Node = TypeVar("Node")

_VALUES = ("define", "option", "state", "place", "joker")
"""The kinds of part that share one set of names with each other, and with the values of kinds."""
_ONLY_WORDS = ("term", "display")


@cache
def later_parts() -> frozenset[str]:
    """Each as `file: kind name`."""
    lines = (resources.shipped("rulesets") / "later_parts.txt").read_text("utf-8").splitlines()
    return frozenset(line for line in lines if line and not line.startswith("#"))


def giving_way(family: Family) -> dict[Source, File]:
    """The files that must be read otherwise. Mostly there are none.

    A later part that is only words is replaced. Any other gets a new name in the shipped files.
    """
    own = [file for file in family.files if file.name.text not in resources.shipped_files()]
    declared = {name for file in own for name in _names_declared(file)}
    clashes = [
        (file, part)
        for file in family.files
        for part in file.declarations
        if _name_of(part) in declared
        and f"{file.name.text}: {part.kind} {part.name.text}" in later_parts()
    ]
    if not clashes:
        return {}
    renamed = {part.name.text for _, part in clashes if part.kind not in _ONLY_WORDS}
    changed = {}
    for file in family.files:
        if file in own:
            inherited = (part for home, part in clashes if home in family.ancestors[file])
            replaced = {_name_of(part) for part in inherited if part.kind in _ONLY_WORDS}
            changed[file.source] = _replacing(file, replaced)
        else:
            changed[file.source] = _renamed(file, renamed)
    return changed


def _name_of(part: Declaration) -> tuple[str, str]:
    """Two parts clash if this is the same for both."""
    return ("value" if part.kind in _VALUES else part.kind, part.name.text)


def _names_declared(file: File) -> Iterator[tuple[str, str]]:
    for part in file.declarations:
        if isinstance(part, tree.Add):
            yield ("value", part.name.text)
        elif part.mode == "declare":
            yield _name_of(part)
        if isinstance(part, tree.Kind):
            yield from (("value", member.text) for member in part.members)


def _replacing(file: File, names: set[tuple[str, str]]) -> File:
    parts = (
        attrs.evolve(it, mode="replace") if it.mode == "declare" and _name_of(it) in names else it
        for it in file.declarations
    )
    return attrs.evolve(file, declarations=tuple(parts))


def _renamed(node: Node, names: set[str]) -> Node:
    result: Any = node
    if isinstance(node, Name):
        result = Name(f"shipped_{node.text}", node.span) if node.text in names else node
    elif isinstance(node, tuple):
        result = tuple(_renamed(it, names) for it in node)
    elif attrs.has(form := type(node)) and not isinstance(node, Span | Source):
        fields = (field.name for field in attrs.fields(form))
        result = form(**{name: _renamed(getattr(node, name), names) for name in fields})
    return result  # type: ignore[no-any-return]
