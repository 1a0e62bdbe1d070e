"""The `Game` interface on the native engine, and the faults that only play can show."""

import copy
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tarneeb_dsl import IllegalMove, RecordError, load
from tests.engines.side_by_side import agree, standing
from tests.marks import needs_compiler
from tests.support import ROOT, play_randomly

pytestmark = needs_compiler


def native(name="tarneeb", **start):
    return load(name).new_game(engine="native", **start)


@pytest.mark.parametrize("seed", [0, -5, 2**64 + 3])
def test_a_seed_gives_the_same_match(seed):
    assert agree(load("tarneeb"), seed, 130, look=200, dealer=1, scores=[5, -3, 5, -3]) is None


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
@pytest.mark.parametrize("viewed", [False, True])
def test_a_copy_shares_nothing(duplicate, viewed):
    game = play_randomly(native(seed=3), 20)
    if viewed:
        game.view(0)
    twin, before = duplicate(play_randomly(game, 5)), standing(game)
    assert type(twin) is type(game)
    play_randomly(twin, 100)
    assert standing(game) == before
    assert play_randomly(game, 100).record() == twin.record()
    assert game.view(2) == twin.view(2)


def test_a_list_of_moves_is_the_callers_own():
    game = native(seed=1)
    game.legal_moves().clear()
    assert game.legal_moves()[0].name == "pass"


def test_moves_are_read_as_people_type_them():
    game = native(seed=1)
    game.apply("  BID ٨")
    assert game.record()["deals"][0]["moves"] == ["bid 8"]
    before = standing(game)
    for wrong in ("bid 8", "bid 99", "", None, 3, ["pass"]):
        with pytest.raises(IllegalMove):
            game.apply(wrong)
        assert standing(game) == before


def test_fixed_deals_come_first_and_then_shuffled_ones():
    deals = play_randomly(load("tarneeb").new_game(9), 100).record()["deals"]
    assert agree(load("tarneeb"), 4, 250, look=100, deals=deals) is None
    assert native(deals=deals).view(0).hand == load("tarneeb").new_game(9).view(0).hand
    with pytest.raises(RecordError, match="missing"):
        native(deals=[{"hands": [["AS"], [], [], []]}])


def test_a_finished_match_takes_no_move():
    game = play_randomly(native(seed=2, scores=[400, 0, 400, 0]), 1000)
    assert (game.is_over, game.turn, game.legal_moves()) == (True, None, [])
    assert game.winners == [0, 2]
    with pytest.raises(IllegalMove, match="over"):
        game.apply("pass")
    assert standing(load("tarneeb").replay(game.record())) == standing(game)


def test_threads_share_rules_safely():
    def play(seed, engine="native"):
        game, chooser = load("tarneeb").new_game(seed, engine=engine), random.Random(seed)
        for _ in range(150):
            game.apply(chooser.choice(game.legal_moves()))
            game.view(0)
        return game.view(0).to_json()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(4))) == [play(seed, "reference") for seed in range(4)]


def test_a_library_may_be_unloaded_before_its_builtin_is_freed():
    program = """if True:
        from tarneeb_dsl.loading import load_ruleset
        from tarneeb_dsl.engines.compiled_engine import CompiledEngine
        from tarneeb_dsl.engines.c.fast_calls import FastCalls
        ruleset = load_ruleset("tarneeb")
        library = CompiledEngine(ruleset.model, ruleset.machine, "native").kernel.library
        calls = FastCalls(library, ruleset.moves.spellings)
        library.ffi.dlclose(library.lib)
        del calls
    """
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
