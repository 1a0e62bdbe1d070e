"""A ruleset as a program sees it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.referee import replayed
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import set_up

ENGINES = ("auto", "native", "wasm", "reference")


class Rules:
    """A loaded ruleset, which starts and replays games."""

    def __init__(self, ruleset: CompiledRuleset) -> None:
        self._ruleset = ruleset

    @property
    def seats(self) -> int:
        return self._ruleset.table.seats

    @property
    def options(self) -> dict[str, Any]:
        """The value of every option."""
        return dict(self._ruleset.identity()["options"])

    def new_game(
        self,
        seed: int | str | None = None,
        dealer: int | None = None,
        deals: Iterable[Mapping[str, Any]] = (),
        scores: Sequence[int] | None = None,
        engine: str = "reference",
    ) -> Game:
        """A match at its first decision. With no seed, a new secret key shuffles it."""
        if engine not in ENGINES:
            raise ValueError(
                f'the engine is "reference", "native", "wasm" or "auto", not {engine!r}'
            )
        if engine != "reference":
            from tarneeb_dsl.games.fast_games import new_fast_game

            return new_fast_game(
                self._ruleset, set_up(self._ruleset, seed, dealer, deals, scores), engine
            )
        return Game(Match(self._ruleset, set_up(self._ruleset, seed, dealer, deals, scores)))

    def replay(self, record: Mapping[str, Any]) -> Game:
        """The game at a record's last move, as these rules judge it."""
        return Game(replayed(self._ruleset, record))

    def __repr__(self) -> str:
        return f"<Rules {'+'.join(self._ruleset.model.names)}>"
