"""A match on the wasm engine."""

from __future__ import annotations

from typing import Any

from tarneeb_dsl.games.fast_ruleset import on_engine
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.pickling import PickledGame, read_pickle


class WasmGame(Game):
    """A game whose ruleset runs on the wasm engine, as do its copies."""

    def copy(self) -> WasmGame:
        return WasmGame(self._match.copy())

    __copy__ = copy

    def __setstate__(self, data: dict[str, Any]) -> None:
        pickled = read_pickle(data)
        ruleset = on_engine(pickled.ruleset, "wasm")
        self._match = PickledGame(ruleset, pickled.setup, pickled.moves).match()
