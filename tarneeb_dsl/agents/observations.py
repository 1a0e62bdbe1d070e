"""Writes an observation in Python. `episodes.c` does the same on the fast engines."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tarneeb_dsl.agents.features import Features
from tarneeb_dsl.compiler.machine import program as i
from tarneeb_dsl.compiler.machine.layout import PC, PLAYER
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model.cards import NONE, members
from tarneeb_dsl.model.types import SEAT


def observation(
    features: Features, seat: int, state: Sequence[int], log: Sequence[Entry]
) -> NDArray[np.float32]:
    """From a masked state, and the masked log of its deal."""
    array, turned = np.zeros(len(features.names), np.float32), features.turned
    ones = [features.own_seat[seat], *_known_cards(features, seat, log)]
    if state[PC] in features.decisions:
        ones += [features.decisions[state[PC]], features.turn[turned(state[PLAYER], SEAT, -seat)]]
    for field in features.fields:
        part, value = field.part, state[features.slot_of(field, seat)]
        if value == NONE:
            continue
        if field.number is not None:
            array[field.number] = value.bit_count() if part.is_place else value
        if field.exists is not None:
            ones.append(field.exists)
        if field.cells:
            held = members(value) if part.is_place or part.type.many else [value]
            counted_from_seat = (turned(it, part.type, -seat) for it in held)
            ones += (field.cells[it] for it in counted_from_seat if it in field.cells)
    moves = (it for it in log if it[0] in features.decisions)
    for position, (_, mover, action) in enumerate(moves, 1):
        array[features.made[turned(mover, SEAT, -seat)][action]] = position
    array[ones] = 1
    return array


def _known_cards(features: Features, seat: int, log: Sequence[Entry]) -> list[int]:
    """The cells of the cards that were last seen in hidden places."""
    code, seen = features.ruleset.machine.code, features.visibility(seat).slots
    last_seen: dict[int, int] = {}
    for entry in log:
        instruction = code[entry[0]]
        if isinstance(instruction, i.Show) or (
            isinstance(instruction, i.Put) and not seen.isdisjoint(entry[2:])
        ):
            last_seen.update(dict.fromkeys(members(entry[1]), entry[-1]))
    owners = features.place_owners
    return [
        features.known[features.turned(owners[place], SEAT, -seat) if place in owners else -1][card]
        for card, place in last_seen.items()
        if place not in seen
    ]
