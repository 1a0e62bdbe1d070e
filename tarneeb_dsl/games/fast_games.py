"""Starts a game on a fast engine."""

from __future__ import annotations

from tarneeb_dsl.engines.errors import NoFastEngine
from tarneeb_dsl.games.fast_ruleset import on_engine
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import Setup
from tarneeb_dsl.games.wasm import WasmGame


def new_fast_game(ruleset: CompiledRuleset, setup: Setup, engine: str) -> Game:
    """Raises `NoFastEngine`, unless the engine is "auto", which then takes the interpreter."""
    try:
        fast = on_engine(ruleset, engine)
    except NoFastEngine:
        if engine != "auto":
            raise
        return Game(Match(ruleset, setup))
    if fast.engine == "wasm":
        return WasmGame(Match(fast, setup))
    from tarneeb_dsl.games.native import NativeGame

    return NativeGame(fast, setup)
