"""The native engine plays the same without ctypes."""

import sys

from tarneeb_dsl import load
from tarneeb_dsl.engines.c.fast_calls import FastCalls, PlainCalls, calls_for
from tarneeb_dsl.games.fast_ruleset import on_engine
from tarneeb_dsl.games.internals import compiled_ruleset
from tarneeb_dsl.games.native import live_library
from tests.marks import needs_compiler
from tests.support import play_randomly


@needs_compiler
def test_without_ctypes_the_plain_calls_play_the_interpreters_match(monkeypatch):
    rules = load("tarneeb")
    native = on_engine(compiled_ruleset(rules), "native")
    library = live_library(native)
    assert isinstance(library.calls, FastCalls)
    monkeypatch.setitem(sys.modules, "ctypes", None)
    calls = calls_for(native.interpreter.kernel.library, native.moves.spellings)
    assert isinstance(calls, PlainCalls)
    monkeypatch.setattr(library, "calls", calls)
    game = play_randomly(rules.new_game(seed=3, engine="native"), 130).copy()
    reference = play_randomly(rules.new_game(seed=3), 130)
    assert (game.legal_moves(), game.record()) == (reference.legal_moves(), reference.record())
