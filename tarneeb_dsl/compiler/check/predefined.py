"""The state and the values that every ruleset has without declaring them."""

from __future__ import annotations

from tarneeb_dsl.diagnostics import Source, Span
from tarneeb_dsl.model.cards import NONE, RANKS
from tarneeb_dsl.model.rules.parts import PartKind, Seen, State
from tarneeb_dsl.model.types import BOOL, CARD, CARD_SET, INT, NOTHING, SEAT, SUIT, TEAM, Type

NOWHERE = Span(Source("<built in>", ""), 0, 0)


def _state(
    kind: PartKind,
    name: str,
    type: Type,
    index: Type | None = None,
    seen: Seen = "all",
    lasting: bool = False,
) -> State:
    return State(
        kind=kind,
        name=name,
        span=NOWHERE,
        name_span=NOWHERE,
        origin="",
        first_origin="",
        type=type,
        index=index,
        initial=NONE if type.optional else 0,
        seen=seen,
        lasting=lasting,
    )


STATE = {
    state.name: state
    for state in (
        _state("place", "hand", CARD_SET, SEAT, "owner"),
        _state("place", "stock", CARD_SET, seen="nobody"),
        _state("state", "last_dealt", CARD.maybe, SEAT, "owner"),
        _state("state", "dealer", SEAT, lasting=True),
        _state("state", "deal_number", INT, lasting=True),
        _state("state", "score", INT, TEAM, lasting=True),
        _state("state", "gained", INT, TEAM),
        _state("state", "hand_size", INT),
        _state("state", "deal is void", BOOL),
    )
}
TOP_OF_STOCK = _state("state", "top of stock", CARD.maybe, seen="nobody")

CONSTANTS = {
    "true": (BOOL, 1),
    "false": (BOOL, 0),
    "none": (NOTHING.maybe, NONE),
    "suits": (SUIT.set, 0b1111),
    **{rank: (INT, number) for number, rank in enumerate(RANKS) if rank.isalpha()},
}
FROM_THE_TABLE = ("seats", "teams", "deck")
RESERVED = frozenset((*STATE, *CONSTANTS, *FROM_THE_TABLE, "player", "move"))
