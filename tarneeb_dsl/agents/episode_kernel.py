"""Loads `episodes.c`, with the tables from which it writes observations."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tarneeb_dsl.agents.encoding import Encoding
from tarneeb_dsl.agents.features import Features, Field
from tarneeb_dsl.engines.kernels.kernel import Kernel, Values
from tarneeb_dsl.engines.kernels.loading import load_kernel
from tarneeb_dsl.model.cards import members

FINISHED, ILLEGAL, FAULTED, NEEDS_CARDS = -1, -2, -3, -4
"""What the kernel may give in place of the seat to move."""

_PILE, _PLACE, _SET, _NUMBER, _ONE_VALUE = range(5)
_NO_CELL = -1


@lru_cache(maxsize=64)
def episode_kernel(encoding: Encoding, engine: str) -> Kernel:
    """Raises `NoFastEngine`."""
    values = {**_action_tables(encoding), **_slot_tables(encoding), **_field_tables(encoding)}
    return load_kernel("agents/episodes.c", encoding.ruleset.machine, engine, values)


def _runs(numbers: Sequence[int], within: int) -> list[list[int]]:
    """The first and the length of each run of consecutive numbers, cut at multiples of `within`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and sum(runs[-1]) == number and number % within:
            runs[-1][1] += 1
        else:
            runs.append([number, 1])
    return runs


def _action_tables(encoding: Encoding) -> Values:
    ruleset, features = encoding.ruleset, encoding.observed
    numbers = range(encoding.actions[-1] + 1)
    made = {action: cell for cell, action in enumerate(features.made[0])}
    in_public = ruleset.visibility(0).public_actions
    code, runs = range(len(ruleset.machine.code)), _runs(encoding.actions, within=4)
    return {
        "MOVES": len(encoding.actions),
        "ACTION_AT": encoding.actions,
        "ACTION_RUNS": len(runs),
        "ACTION_RUN": [number for run in runs for number in run],
        "MADE_CELL": [made.get(it, 0) for it in numbers],
        "MADE_IN_PUBLIC": [made[in_public[it]] if it in made else 0 for it in numbers],
        "HAS_SECRET_MOVES": any(shown != action for action, shown in in_public.items()),
        "DECISION": [features.decisions.get(at, _NO_CELL) for at in code],
        "FIRST_TURN": features.turn[0],
        "LEADING_CELLS": 2 * ruleset.table.seats + len(features.decisions),
        "FIRST_KNOWN": min(features.known[0].values()),
    }


def _slot_tables(encoding: Encoding) -> Values:
    ruleset, owners = encoding.ruleset, encoding.observed.place_owners
    seats, slots = range(ruleset.table.seats), range(ruleset.machine.layout.size)
    seen = [ruleset.visibility(seat).slots for seat in seats]
    return {
        "SEEN_BY": [sum((slot in seen[seat]) << seat for seat in seats) for slot in slots],
        "HOLDER": [owners.get(slot, len(seats)) for slot in slots],
    }


def _field_tables(encoding: Encoding) -> Values:
    runs = _runs(members(encoding.ruleset.table.deck), within=64)
    rows: dict[tuple[int, ...], int] = {}
    seats = range(encoding.ruleset.table.seats)
    viewers: list[int] = []
    fields: list[tuple[int, ...]] = []
    for features, seat in [*((encoding.observed, it) for it in seats), (encoding.whole, 0)]:
        first = len(fields)
        fields += (_field(features, it, seat, rows) for it in features.fields)
        viewers += (
            len(features.names),
            first,
            len(features.fields),
            min(features.made[0].values()),
        )
    return {
        "SEAT_FIELDS": len(encoding.observed.fields),
        "DECK_RUNS": len(runs),
        "DECK_RUN": [number for run in runs for number in run],
        "VIEWERS": viewers,
        "FIELDS": [number for field in fields for number in field],
        "CELLS": [cell for row in rows for cell in row],
    }


def _field(
    features: Features, field: Field, seat: int, rows: dict[tuple[int, ...], int]
) -> tuple[int, ...]:
    """A `Field` of observing.h. Its row of cells is added to `rows`, unless it is there."""
    part, first = field.part, min(field.cells.values(), default=_NO_CELL)
    if part.is_place:
        kind = _PILE if part.type.many and field.cells else _PLACE
    elif part.type.many:
        kind = _SET
    else:
        kind = _ONE_VALUE if field.number is None else _NUMBER
    cells = (field.cells.get(features.turned(it, part.type, -seat)) for it in range(64))
    row = rows.setdefault(tuple(_NO_CELL if it is None else it - first for it in cells), len(rows))
    number, exists = (_NO_CELL if it is None else it for it in (field.number, field.exists))
    return (features.slot_of(field, seat), kind, number, exists, first, len(field.cells), row)
