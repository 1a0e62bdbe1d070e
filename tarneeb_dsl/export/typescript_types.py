"""The TypeScript types of what one ruleset declares."""

from __future__ import annotations

from collections.abc import Iterable

from tarneeb_dsl.export.json_names import to_json
from tarneeb_dsl.export.view_tables import brackets_of, fields_of
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.table import Table
from tarneeb_dsl.model.types import Type

_BASES = {"bool": "boolean", "card": "Card", "seat": "Seat"}


def union(names: Iterable[str]) -> str:
    """The type of any one of these strings."""
    return " | ".join(map(to_json, names)) or "never"


def state_members(ruleset: CompiledRuleset) -> list[str]:
    """The members of a view's `state`. One that a viewer may not see at all is optional."""
    members = []
    for field in fields_of(ruleset.model):
        optional = "" if field.is_place or field.seen == "all" else "?"
        members.append(f"{to_json(field.name)}{optional}: {_of_field(field, ruleset.table)};")
    return members


def _of_field(field: p.State, table: Table) -> str:
    choices = [_of_one(field.type, table)]
    if field.type.many:
        choices = [f"Array<{choices[0]}>"]
    elif field.type.optional or field.is_place:
        choices.append("null")
    if field.seen != "all":
        choices.append("number" if field.is_place else "null")
    value = " | ".join(dict.fromkeys(choices))
    if field.index is None:
        return value
    if brackets_of(field) == "{}":
        return f"Record<{_of_one(field.index, table)}, {value}>"
    return f"Array<{value}>"


def _of_one(type: Type, table: Table) -> str:
    if type.base == "symbol":
        return union(table.symbols[symbol] for symbol in table.values_of(type))
    return _BASES.get(type.base, "number")
