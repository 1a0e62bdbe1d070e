"""Resolves `overrides` and `after`, and puts parts in the order that they state."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from typing import TypeVar

from tarneeb_dsl.compiler.check.names import Names
from tarneeb_dsl.compiler.merge.parts import Entry
from tarneeb_dsl.compiler.syntax.tree import ClauseKeyword, Reference
from tarneeb_dsl.diagnostics import AlreadyReported, Label, Mistake, suggestion
from tarneeb_dsl.model.rules.parts import Conditional, Part

P = TypeVar("P", bound=Part)
C = TypeVar("C", bound=Conditional)


def references(
    entry: Entry, keyword: ClauseKeyword, kinds: tuple[str, ...], names: Names
) -> tuple[str, ...]:
    """The parts in force that a declaration names after `overrides` or `after`."""
    written = [r for clause in entry.declaration.clauses_of(keyword) for r in clause.references]
    return tuple(r.name.text for r in written if _is_in_force(r, entry, kinds, names))


def _is_in_force(reference: Reference, entry: Entry, kinds: tuple[str, ...], names: Names) -> bool:
    name, family = reference.name, names.merged.family
    if reference.ruleset:
        file = family.mentioned.get(reference.ruleset.text)
        if file is None:
            raise AlreadyReported
        parts = (part for top in file.declarations for part in (top, *top.cases))
        declared = [part.name.text for part in parts if part.kind in kinds]
        if name.text not in declared:
            raise Mistake(
                f"`{file.name.text}` has no {kinds[0]} called `{name.text}`",
                name.span,
                suggestion(name.text, declared),
            )
        if file not in family.ancestors:
            if reference.if_present:
                return False
            raise Mistake(
                f"`{file.name.text}` is not part of these rules",
                reference.ruleset.span,
                "Add `if present`, or extend it.",
            )
    elif reference.if_present:
        raise Mistake(
            "say which ruleset this part belongs to, so that its name can be checked",
            name.span,
            f"Write `some_ruleset.{name.text} if present`.",
        )
    owner = entry.declaration.owner
    if owner:
        siblings = [e.declaration.name.text for e in names.owned(kinds[0], owner.text)]
        if name.text in siblings:
            return True
    elif names.get(name.text, *kinds):
        return True
    if names.removed(name.text, *kinds):
        return False
    if owner:
        raise names.unknown(name, f"{kinds[0]} of `{owner.text}`", (), *siblings)
    raise names.unknown(name, kinds[0], kinds)


def in_order(parts: Sequence[P], follows: Callable[[P], Sequence[str]], what: str) -> list[P]:
    """The parts as given, except that each comes later than those that it follows."""
    position = {part.name: index for index, part in enumerate(parts)}
    sorter = TopologicalSorter(
        {i: [position[n] for n in follows(part) if n in position] for i, part in enumerate(parts)}
    )
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = [parts[index] for index in reversed(error.args[1])]
        raise Mistake(
            f"{what} goes round in a circle: {' → '.join(part.name for part in cycle)}",
            cycle[0].name_span,
            "Take out one of these links.",
            *(Label(part.name_span, "part of the circle") for part in cycle[1:-1]),
        ) from None
    ordered: list[P] = []
    ready: list[int] = []
    while sorter.is_active():
        for index in sorter.get_ready():
            heappush(ready, index)
        sorter.done(index := heappop(ready))
        ordered.append(parts[index])
    return ordered


def as_stated(parts: Sequence[C]) -> list[C]:
    """The parts in the order of their `after` lines. Circles are refused."""
    in_order(parts, lambda part: part.overrides, "`overrides`")
    return in_order(parts, lambda part: part.after, "`after`")


def require_stated_order(ordered: Sequence[C], clash: Callable[[C, C], str]) -> None:
    """Refuses two parts with no `after` between them, if `clash` says why their order matters."""
    earlier: dict[str, set[str]] = {}
    for index, part in enumerate(ordered):
        earlier[part.name] = set(part.after).union(*(earlier.get(n, ()) for n in part.after))
        for other in ordered[:index]:
            if other.name not in earlier[part.name] and (reason := clash(other, part)):
                reference = other.name
                if other.origin != part.origin:
                    reference = f"{other.origin}.{other.name} if present"
                raise Mistake(
                    f"the order of {other} and {part} matters: {reason}",
                    part.name_span,
                    f"Say which comes first, with a line such as `after {reference}`.",
                    Label(other.name_span, "the other one"),
                )
