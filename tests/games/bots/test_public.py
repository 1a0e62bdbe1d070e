"""`tarneeb_dsl.bot`, as a user's program calls it."""

import pickle

import pytest

from tarneeb_dsl import IllegalMove, bot, load
from tests.marks import needs_compiler


def first_moves(name, seed, count=12):
    game, player = load("tarneeb").new_game(seed=4), bot(name, seed)
    for _ in range(count):
        game.apply(player.choose(game.view(game.turn), game.legal_moves()))
    return game.record()["deals"][0]["moves"]


@pytest.mark.parametrize(
    "name", ["random", "basic", pytest.param("search:40", marks=needs_compiler)]
)
def test_a_seed_repeats_the_moves(name):
    assert first_moves(name, 1) == first_moves(name, 1)


def test_another_seed_or_none_gives_other_moves():
    assert first_moves("random", 1, 30) != first_moves("random", 2, 30)
    assert first_moves("random", None, 30) != first_moves("random", None, 30)


@pytest.mark.parametrize("name", ["random", "basic", pytest.param("search", marks=needs_compiler)])
def test_it_keeps_to_the_moves_that_it_is_given(name):
    game = load("tarneeb").new_game(seed=4)
    assert bot(name, 1).choose(game.view(game.turn), ["BID 12", "bid 13"]) in ("bid 12", "bid 13")


@needs_compiler
def test_a_bot_that_has_played_can_be_sent_to_another_process():
    game, player = load("tarneeb").new_game(seed=4), bot("search:40", 1)
    asked = (game.view(game.turn), game.legal_moves())
    player.choose(*asked)
    assert pickle.loads(pickle.dumps(player)).choose(*asked) == player.choose(*asked)


def test_no_name_runs_a_file(tmp_path):
    (tmp_path / "own.py").write_text("raise SystemExit('it ran')")
    for name in (str(tmp_path / "own.py"), "this:Bot"):
        with pytest.raises(ValueError, match="there is no bot called"):
            bot(name)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("serach",), "`search`"), (("search:0",), "number of playouts"), (("basic", "1"), "seed")],
)
def test_a_wrong_name_or_seed_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        bot(*arguments)


def test_a_wrong_view_or_move_is_refused():
    game, player = load("tarneeb").new_game(seed=4, dealer=3), bot("search")
    with pytest.raises(ValueError, match="not its turn"):
        player.choose(game.view(1), game.legal_moves())
    with pytest.raises(IllegalMove, match="'play AS' is not a legal move for seat 0"):
        player.choose(game.view(0), ["pass", "play AS"])
    with pytest.raises(ValueError, match="no moves"):
        player.choose(game.view(0), [])
    with pytest.raises(TypeError, match="view"):
        player.choose(game, game.legal_moves())
