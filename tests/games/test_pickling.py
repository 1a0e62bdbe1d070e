"""A pickle holds a game's start and moves, and nothing of the machine."""

import copy
import pickle

import pytest

from tarneeb_dsl import RecordError, load
from tarneeb_dsl.compiler.lower import menus
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.internals import compiled_ruleset, match_of
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tests.support import play_randomly


def restored(data):
    game = Game.__new__(Game)
    game.__setstate__(data)
    return game


def test_new_and_old_pickles_open_on_a_machine_with_other_action_numbers(monkeypatch):
    rules = load("tarneeb")
    game, ruleset = play_randomly(rules.new_game(seed=2), 70), compiled_ruleset(rules)
    lanes_of = menus._lanes_of
    monkeypatch.setattr(menus, "_lanes_of", lambda move, first: lanes_of(move, first + 1))
    other = CompiledRuleset(ruleset.model, ruleset.definitions, ruleset.origin)
    assert other.moves.actions != ruleset.moves.actions
    old = Match.__new__(Match)
    vars(old).update(ruleset=other, setup=match_of(game).setup, actions=match_of(game).actions)
    for data in ({**game.__getstate__(), "rules": other}, {"_match": old}):
        assert restored(data).record() == game.record()


def test_a_sampled_game_keeps_its_cards_and_the_draw_for_places_is_kept():
    game = play_randomly(load("hokm").new_game(seed=4), 9)
    for original in (game, game.view(1).sample(3)):
        twin = pickle.loads(pickle.dumps(original))
        assert match_of(twin).setup == match_of(original).setup
        assert twin.view(0) == original.view(0)


def test_a_later_format_and_an_illegal_move_are_refused():
    data = load("tarneeb").new_game(seed=1).__getstate__()
    with pytest.raises(RecordError, match="format 99"):
        restored({**data, "version": 99})
    with pytest.raises(RecordError, match="move 2 of this pickled game, `bid 7`"):
        restored({**data, "moves": ["bid 8", "bid 7"]})


def test_a_deep_copy_plays_no_move_again(monkeypatch):
    game = play_randomly(load("tarneeb").new_game(seed=1), 9)
    monkeypatch.delattr(Match, "act")
    assert copy.deepcopy(game).record() == game.record()
