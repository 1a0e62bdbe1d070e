"""The record of a match, as plain data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from tarneeb_dsl.errors import RecordError
from tarneeb_dsl.games.deals import Deal
from tarneeb_dsl.games.rule_digests import provenance
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import Setup, is_whole_number, set_up

FORMAT = 1
KEYED_FORMAT = 2
"""The same, but that the "seed" is a secret key, which release 0.1.0 cannot shuffle with."""


@frozen
class Played:
    """Each deal begun, with the number of actions before it, and all the actions."""

    ruleset: CompiledRuleset
    setup: Setup
    deals: Sequence[tuple[Deal, int]]
    actions: Sequence[int]


def rules_of_record(ruleset: CompiledRuleset) -> dict[str, Any]:
    """What a record has under "rules"."""
    return ruleset.identity() | provenance(ruleset)


def write_record(played: Played, skipped_deals: int = 0) -> dict[str, Any]:
    """The record of a match, as plain data, but for so many of its first deals."""
    table, setup = played.ruleset.table, played.setup
    deals, spellings = played.deals[skipped_deals:], played.ruleset.moves.spellings
    ends = [*(start for _, start in deals[1:]), len(played.actions)]
    return {
        "format": KEYED_FORMAT if isinstance(setup.seed, str) else FORMAT,
        "rules": rules_of_record(played.ruleset),
        "dealer": setup.dealer,
        "seating": list(setup.seating),
        "scores": [setup.scores[table.team_of(seat)] for seat in range(table.seats)],
        "seed": setup.seed,
        "deals": [
            {**deal.to_json(), "moves": [str(spellings[it]) for it in played.actions[start:end]]}
            for (deal, start), end in zip(deals, ends, strict=False)
        ],
    }


def check_shape(record: object) -> Mapping[str, Any]:
    """Whether it is a record at all, whatever its rules."""
    if not isinstance(record, Mapping):
        raise RecordError('a record is an object with "format", "dealer" and "deals"')
    if record.get("format") is None:
        raise RecordError('the record has no "format"')
    if not is_whole_number(record["format"]) or record["format"] not in (FORMAT, KEYED_FORMAT):
        raise RecordError(
            f"the record has format {record['format']!r:.40}, "
            f"and this version reads {FORMAT} and {KEYED_FORMAT}"
        )
    for field in ("dealer", "deals"):
        if record.get(field) is None:
            raise RecordError(f'the record has no "{field}"')
    if not isinstance(record["deals"], list | tuple):
        raise RecordError('"deals" is a list of deals')
    return record


def read_record(record: object, ruleset: CompiledRuleset) -> tuple[Setup, list[list[object]]]:
    """How the match starts, and the moves of each deal, which are yet to be judged."""
    record = check_shape(record)
    try:
        setup = set_up(
            ruleset, record.get("seed"), record["dealer"], record["deals"], record.get("scores")
        )
    except ValueError as error:
        raise RecordError(str(error)) from None
    if (seating := record.get("seating")) is not None:
        is_listed = isinstance(seating, list | tuple) and all(map(is_whole_number, seating))
        if not is_listed or sorted(seating) != list(setup.seating):
            raise RecordError(f'"seating" names each of the players {list(setup.seating)} once')
        setup = evolve(setup, seating=tuple(seating))
    moves = [deal.get("moves", []) for deal in record["deals"]]
    for number, listed in enumerate(moves, 1):
        if not isinstance(listed, list | tuple):
            raise RecordError(f'deal {number}: "moves" is a list of moves')
    return setup, moves
