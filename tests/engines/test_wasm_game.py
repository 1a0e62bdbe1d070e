"""What is particular to a game on the wasm engine. `test_agreement.py` checks how it plays."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.games.wasm import WasmGame
from tests.engines.side_by_side import agree
from tests.support import ROOT, play_randomly


@pytest.mark.parametrize("twin_of", [copy.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_or_a_pickle_goes_on_by_itself_on_the_same_engine(twin_of):
    game = play_randomly(load("tarneeb").new_game(3, engine="wasm"), 20)
    before, twin = game.record(), play_randomly(twin_of(game), 20)
    assert (type(twin), twin._match.ruleset.engine, game.record()) == (WasmGame, "wasm", before)
    assert twin.record() == play_randomly(load("tarneeb").replay(before), 20).record()


def test_threads_share_rules_safely():
    def play(seed, engine="wasm"):
        return play_randomly(load("tarneeb").new_game(seed, engine=engine), 150, seed).record()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(4))) == [play(seed, "reference") for seed in range(4)]


def test_a_secret_key_deals_alike_on_every_engine():
    assert agree(load("tarneeb"), "5a" * 32, 130, look=50) is None


@pytest.mark.long
def test_python_exits_quietly_with_a_game_still_held():
    program = "import tarneeb_dsl as t; t.game = t.load('hokm').new_game(engine='wasm')"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
