"""A match and a seat's view of it, as a program sees them. Each of the two makes the other."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from tarneeb_dsl.compiler.machine.layout import PC, PLAYER
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.errors import IllegalMove
from tarneeb_dsl.games.history import History
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.moves import Move
from tarneeb_dsl.games.pickling import read_pickle, read_unversioned, write_pickle
from tarneeb_dsl.games.records import write_record
from tarneeb_dsl.games.refusals import refusal
from tarneeb_dsl.games.setup import is_whole_number, random_seed
from tarneeb_dsl.games.snapshot import Snapshot
from tarneeb_dsl.model.cards import Card, cards_in, members
from tarneeb_dsl.words.refusals import explain
from tarneeb_dsl.words.translator import Translator


class Game:
    """A match in progress, which always stands at a decision or at its end."""

    def __init__(self, match: Match) -> None:
        self._match = match

    @classmethod
    def _at(cls, match: Match) -> Game:
        """A game of this class, and so on this engine, that goes on from a match."""
        return cls(match)

    @property
    def turn(self) -> int | None:
        """The seat to move, or None when the match is over."""
        return self._match.turn

    @property
    def is_over(self) -> bool:
        return not self._match.legal

    @property
    def winners(self) -> list[int]:
        """The winning seats, empty until the match is over."""
        return self._match.winners

    @property
    def scores(self) -> list[int]:
        """Match points by seat."""
        return self._match.scores

    @property
    def dealer(self) -> int:
        return self._match["dealer"]

    @property
    def deal_number(self) -> int:
        return self._match["deal_number"]

    @property
    def seating(self) -> list[int]:
        """Which of the original players sits in each seat."""
        return list(self._match.setup.seating)

    def legal_moves(self) -> list[Move]:
        return list(self._match.ruleset.moves.listed(self._match.legal))

    def apply(self, move: str) -> None:
        """Makes a move, and runs on to the next decision."""
        match = self._match
        action = match.ruleset.moves.read(move) if isinstance(move, str) else None
        if action is None or not match.legal >> action & 1:
            refused = refusal(match.ruleset, match.state, move)
            names = tuple(rule.name for rule in refused.rules)
            raise IllegalMove(explain(refused, Translator(match.ruleset.model)), names)
        match.act(action)

    def view(self, seat: int) -> View:
        seats = self._match.ruleset.table.seats
        if not (is_whole_number(seat) and 0 <= seat < seats):
            raise ValueError(f"the seats go from 0 to {seats - 1}, so there is no seat {seat!r}")
        return View(self._match.snapshot(int(seat)), type(self))

    def copy(self) -> Game:
        return Game(self._match.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return write_pickle(self._match.ruleset, self._match.setup, self._match.actions)

    def __setstate__(self, data: dict[str, Any]) -> None:
        if "version" in data:
            pickled = read_pickle(data)
        else:  # Release 0.1.0 pickled the match itself. Its state and log are not to be trusted.
            old = vars(data["_match"])
            pickled = read_unversioned(old["ruleset"], old["setup"], old["actions"])
        self._match = pickled.match()

    def record(self) -> dict[str, Any]:
        return write_record(self._match.played())

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"seat {self.turn} to move"
        names = "+".join(self._match.ruleset.model.names)
        return f"<Game of {names}: deal {self.deal_number}, {stage}, scores {self.scores}>"


class View:
    """All that one seat knows at one moment. What it may not see is not here, even privately."""

    def __init__(self, snapshot: Snapshot, game_class: type[Game] = Game) -> None:
        self.seat, self._snapshot, self._game_class = snapshot.seat, snapshot, game_class

    def __getstate__(self) -> dict[str, Any]:
        return {"_snapshot": self._snapshot}

    def __setstate__(self, data: dict[str, Any]) -> None:
        # Release 0.1.0 kept the snapshot's fields on the view itself.
        old_fields = ("_ruleset", "seat", "_state", "_log", "_length", "_beginning")
        self._snapshot = data.get("_snapshot") or Snapshot(*(data[name] for name in old_fields))
        self.seat, self._game_class = self._snapshot.seat, Game

    def _slot(self, name: str, index: int = 0) -> int:
        return self._snapshot.state[self._snapshot.ruleset.machine.layout[name] + index]

    @property
    def hand(self) -> list[Card]:
        return cards_in(self._slot("hand", self.seat))

    @property
    def turn(self) -> int | None:
        is_asked = isinstance(self._snapshot.ruleset.machine.code[self._snapshot.state[PC]], Ask)
        return self._snapshot.state[PLAYER] if is_asked else None

    @property
    def dealer(self) -> int:
        return self._slot("dealer")

    @property
    def deal_number(self) -> int:
        return self._slot("deal_number")

    @property
    def scores(self) -> list[int]:
        table = self._snapshot.ruleset.table
        return [self._slot("score", table.team_of(seat)) for seat in range(table.seats)]

    @property
    def winners(self) -> list[int]:
        return members(self._slot("winning seats"))

    @property
    def state(self) -> dict[str, object]:
        """The state and places that the rules declare. A hidden place is its number of cards."""
        return self._snapshot.ruleset.visibility(self.seat).values(self._snapshot.state)

    @property
    def history(self) -> list[dict[str, Any]]:
        """Every event of the match so far."""
        snapshot = self._snapshot
        visibility = snapshot.ruleset.visibility(self.seat)
        return (snapshot.history or History()).first(snapshot.length, snapshot.log, visibility)

    def events(self, since: int = 0) -> list[dict[str, Any]]:
        """`history[since:]`, at the cost of those events alone."""
        if not is_whole_number(since):
            raise ValueError(f"`since` is a number of events, not {since!r}")
        start, _, _ = slice(since, None).indices(self._snapshot.length)
        visibility = self._snapshot.ruleset.visibility(self.seat)
        return [visibility.event(entry).to_json() for entry in self._snapshot.entries(start)]

    @property
    def key(self) -> Hashable:
        """Under one ruleset, equal for two views just when the seat cannot tell them apart."""
        return (self.seat, tuple(self._snapshot.state), tuple(self._snapshot.entries()))

    def sample(self, seed: int | None = None) -> Game:
        """A game that gives this seat this same view, with what it has not seen drawn afresh.

        Raises `LookupError` if the rules tie hidden cards down so tightly that none is found.
        """
        from tarneeb_dsl.games.sampling.view_sampling import whole_match

        if seed is not None and not is_whole_number(seed):
            raise ValueError(f"the seed is a whole number, not {seed!r}")
        match = whole_match(self._snapshot, random_seed() if seed is None else int(seed))
        if match is None:
            raise LookupError(f"no deal was found that gives seat {self.seat} this view")
        return self._game_class._at(match)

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
        return hash((self.seat, self._snapshot.length, self._slot("hand", self.seat)))

    def __repr__(self) -> str:
        return f"<View of seat {self.seat} in deal {self.deal_number}: {' '.join(self.hand)}>"
