"""All that one seat may know, and nothing else."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from attrs import frozen

from tarneeb_dsl.compiler.machine.layout import PC, PLAYER
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.games.events import Event
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import is_whole_number, random_seed
from tarneeb_dsl.games.visibility import Entry
from tarneeb_dsl.model.cards import Card, cards_in, members

if TYPE_CHECKING:
    from tarneeb_dsl.games.game import Game


@frozen
class Beginning:
    """How the match began, and the masked state just before this deal's cards were laid out."""

    scores: tuple[int, ...]
    seating: tuple[int, ...]
    state: list[int]


class View:
    """A snapshot. What the seat may not see is not in it at all, even privately."""

    def __init__(
        self,
        ruleset: CompiledRuleset,
        seat: int,
        state: list[int],
        log: list[Entry],
        beginning: Beginning,
    ) -> None:
        self.seat = seat
        self._ruleset, self._state, self._beginning = ruleset, state, beginning
        self._log, self._length = log, len(log)

    def _slot(self, name: str, index: int = 0) -> int:
        return self._state[self._ruleset.machine.layout[name] + index]

    @property
    def hand(self) -> list[Card]:
        return cards_in(self._slot("hand", self.seat))

    @property
    def turn(self) -> int | None:
        is_asked = isinstance(self._ruleset.machine.code[self._state[PC]], Ask)
        return self._state[PLAYER] if is_asked else None

    @property
    def dealer(self) -> int:
        return self._slot("dealer")

    @property
    def deal_number(self) -> int:
        return self._slot("deal_number")

    @property
    def scores(self) -> list[int]:
        table = self._ruleset.table
        return [self._slot("score", table.team_of(seat)) for seat in range(table.seats)]

    @property
    def winners(self) -> list[int]:
        return members(self._slot("winning seats"))

    @property
    def state(self) -> dict[str, object]:
        """The state and places that the rules declare. A hidden place is its number of cards."""
        return self._ruleset.visibility(self.seat).values(self._state)

    @property
    def history(self) -> list[dict[str, Any]]:
        """Every event of the match so far."""
        return [event.to_json() for event in self._events()]

    def _events(self) -> list[Event]:
        return list(map(self._ruleset.visibility(self.seat).event, self._log[: self._length]))

    @property
    def key(self) -> Hashable:
        """Under one ruleset, equal for two views just when the seat cannot tell them apart."""
        return (self.seat, tuple(self._state), tuple(self._log[: self._length]))

    def sample(self, seed: int | None = None) -> Game:
        """A game that gives this seat this same view, with what it has not seen drawn afresh.

        Raises `LookupError` if the rules tie hidden cards down so tightly that none is found.
        """
        from tarneeb_dsl.games.game import Game
        from tarneeb_dsl.games.sampling.view_sampling import whole_match

        if seed is not None and not is_whole_number(seed):
            raise ValueError(f"the seed is a whole number, not {seed!r}")
        match = whole_match(self, random_seed() if seed is None else int(seed))
        if match is None:
            raise LookupError(f"no deal was found that gives seat {self.seat} this view")
        return Game(match)

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "turn": self.turn,
            "dealer": self.dealer,
            "deal_number": self.deal_number,
            "scores": self.scores,
            "winners": self.winners,
            "hand": [str(card) for card in self.hand],
            "state": self.state,
            "history": self.history,
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self.seat, self._length, self._slot("hand", self.seat)))

    def __repr__(self) -> str:
        return f"<View of seat {self.seat} in deal {self.deal_number}: {' '.join(self.hand)}>"
