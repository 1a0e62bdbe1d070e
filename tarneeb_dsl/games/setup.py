"""How a match starts: its seed, first dealer, places, totals and any fixed deals."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence

from attrs import field, frozen

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.deals import Deal, read_deal
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model import chance
from tarneeb_dsl.model.cards import members
from tarneeb_dsl.model.secret_key import fingerprint, is_key, new_key
from tarneeb_dsl.model.table import Table


@frozen
class Setup:
    """How a match starts.

    `scores` are by team. `opening` is the log of the draw for places, if there was one.
    """

    seed: chance.Seed = field(repr=False)
    dealer: int
    seating: tuple[int, ...]
    scores: tuple[int, ...]
    deals: tuple[Deal, ...] = ()
    opening: tuple[Entry, ...] = ()

    @property
    def fingerprint(self) -> str | None:
        """What players may be shown of a secret key. A whole-number seed has none."""
        return fingerprint(self.seed) if isinstance(self.seed, str) else None

    def deal(self, table: Table, hand_size: int, number: int) -> Deal:
        if number <= len(self.deals):
            return self.deals[number - 1].sized(table, hand_size, number)
        return Deal.shuffled(table, hand_size, self.seed, number)


def is_whole_number(value: object) -> bool:
    """Whether it is an integer of any library, and not a boolean."""
    return hasattr(value, "__index__") and not isinstance(value, bool)


def random_seed() -> int:
    """A short seed from the system's randomness. It is easy to type, and so to guess."""
    return int.from_bytes(os.urandom(4))


def _checked_seed(seed: chance.Seed | None) -> chance.Seed:
    if seed is None:
        return new_key()
    if isinstance(seed, str) and is_key(seed):
        return seed.lower()
    if is_whole_number(seed):
        return int(seed)
    raise ValueError(
        f"the seed is a whole number, or a key of 64 hexadecimal digits, not {seed!r:.20}"
    )


def set_up(
    ruleset: CompiledRuleset,
    seed: chance.Seed | None = None,
    dealer: int | None = None,
    deals: Iterable[object] = (),
    scores: Sequence[int] | None = None,
) -> Setup:
    """Checks what a caller gave, and draws for whatever was left open. The seed is then a key."""
    table = ruleset.table
    seed = _checked_seed(seed)
    if dealer is not None and not (is_whole_number(dealer) and 0 <= dealer < table.seats):
        raise ValueError(f"the dealer is a seat from 0 to {table.seats - 1}, not {dealer!r}")
    if isinstance(deals, Mapping | str) or not isinstance(deals, Iterable):
        raise ValueError("`deals` is a list of deals")
    fixed = tuple(
        deal if isinstance(deal, Deal) else read_deal(deal, table, number)
        for number, deal in enumerate(deals, 1)
    )
    if (size := ruleset.definitions.constant(ruleset.model.hand_size)) is not None:
        fixed = tuple(deal.sized(table, size, number) for number, deal in enumerate(fixed, 1))
    totals, seating = _by_team(scores, table), tuple(range(table.seats))
    if dealer is not None:
        return Setup(seed, int(dealer), seating, totals, fixed)
    dealer = chance.generator(seed, chance.FIRST_DEALER).below(table.seats)
    if ruleset.machine.opening is None:
        return Setup(seed, dealer, seating, totals, fixed)
    engine, layout = ruleset.interpreter, ruleset.machine.layout
    state = engine.start(dealer)
    log: list[Entry] = []
    engine.lay_out(state, chance.generator(seed, chance.PLACES).shuffled(members(table.deck)))
    try:
        engine.run(state, log, ruleset.machine.opening)
    except Fault as fault:
        raise RulesError([fault.diagnostic]) from None
    seating = tuple(state[slot] for slot in layout.named["seat order"].slots)
    return Setup(seed, state[layout["dealer"]], seating, totals, fixed, tuple(log))


def _by_team(scores: Sequence[int] | None, table: Table) -> tuple[int, ...]:
    if scores is None:
        return (0,) * table.teams
    given = list(scores) if isinstance(scores, Iterable) and not isinstance(scores, Mapping) else []
    if len(given) not in (table.seats, table.teams) or not all(map(is_whole_number, given)):
        raise ValueError(f"the scores are {table.seats} whole numbers, one for each seat")
    if any(abs(score) > limits.INTEGER for score in given):
        raise ValueError(f"a score is within ±{limits.INTEGER:,}")
    if any(score != given[table.team_of(seat)] for seat, score in enumerate(given)):
        raise ValueError(f"partners score together, so their scores are equal, unlike {given}")
    return tuple(map(int, given[: table.teams]))
