"""The tables from which `kernel/views.h` writes what a seat sees."""

from __future__ import annotations

from tarneeb_dsl.engines.kernels.kernel import Values
from tarneeb_dsl.export.json_names import JsonNames, to_json
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import SPECTATOR
from tarneeb_dsl.model.cards import mask_of
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel


def fields_of(model: RuleModel) -> list[p.State]:
    """The state and places that a view has, in the order of their numbers."""
    return [part for part in model.state.values() if part.origin or part.is_place]


def brackets_of(field: p.State) -> str:
    """What encloses its JSON: an object's braces, a list's brackets, or nothing."""
    if field.index is None:
        return ""
    return "{}" if field.index.base in ("symbol", "card") else "[]"


def view_tables(ruleset: CompiledRuleset, names: JsonNames) -> Values:
    """By the names that the kernel declares."""
    table, layout, fields = ruleset.table, ruleset.machine.layout, fields_of(ruleset.model)
    viewers = [ruleset.visibility(seat).slots for seat in (*range(table.seats), SPECTATOR)]
    owners, numbers, seen_by = [""] * layout.size, [0] * layout.size, [0] * layout.size
    for number, field in enumerate(fields):
        for index in table.values_of(field.index) if field.index else [0]:
            slot = layout[field.name] + index
            owners[slot] = to_json(table.to_plain(index, field.index) if field.index else None)
            numbers[slot] = number
            seen_by[slot] = mask_of(viewer for viewer, seen in enumerate(viewers) if slot in seen)
    return {
        "FIELD_COUNT": len(fields),
        "FIELD_NAME": [to_json(it.name) for it in fields],
        "FIELD_BRACKETS": [brackets_of(it) for it in fields],
        "FIELD_FIRST_SLOT": [layout[it.name] for it in fields],
        "FIELD_SIZE": [layout.named[it.name].size for it in fields],
        "FIELD_VALUE_NAMES": [names.row_of(it.type) for it in fields],
        "FIELD_IS_SET": [it.type.many for it in fields],
        "FIELD_IS_PLACE": [it.is_place for it in fields],
        "SLOT_OWNER": owners,
        "SLOT_FIELD": numbers,
        "SLOT_SEEN_BY": seen_by,
    }
