import hashlib
import json
import pickle

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.app.play.protocol import BotPlayer, Person
from tarneeb_dsl.app.play.session import PlaySession
from tarneeb_dsl.games.internals import match_of
from tarneeb_dsl.model.secret_key import is_key
from tests.support import command

KEY = bytes(range(32)).hex()


def played(game, moves):
    for _ in range(moves):
        game.apply(game.legal_moves()[-1])
    return game


def test_with_no_seed_each_match_has_a_new_key_of_256_bits():
    one, other = (load("tarneeb").new_game().record() for _ in range(2))
    assert is_key(one["seed"]) and len(one["seed"]) == 64
    assert one["seed"] != other["seed"] and one["deals"] != other["deals"]


def test_only_a_record_with_a_key_has_the_new_format():
    assert load("hokm").new_game().record()["format"] == 2
    assert load("hokm").new_game(seed=7).record()["format"] == 1


def test_a_records_key_repeats_its_match():
    rules = load("hokm")
    game = played(rules.new_game(), 60)
    record = json.loads(json.dumps(game.record()))
    assert played(rules.new_game(record["seed"].upper()), 60).record() == record
    assert rules.replay(record).record() == record
    assert pickle.loads(pickle.dumps(game)).record() == record


def test_the_last_bit_of_the_key_changes_the_cards():
    one, other = (load("tarneeb").new_game(KEY[:-1] + digit, dealer=0) for digit in "ef")
    assert one.view(0).hand != other.view(0).hand


def test_a_view_holds_nothing_of_the_key():
    game = played(load("hokm").new_game(KEY), 5)
    assert KEY.encode() not in pickle.dumps(game.view(0))
    assert KEY not in repr(game) + repr(match_of(game).setup)
    assert game.view(0).sample(1).record()["seed"] != KEY


@pytest.mark.parametrize("text", ["1", KEY[:-2], KEY + "00", "g" * 64, KEY + "\n"])
def test_other_text_is_no_key(text):
    with pytest.raises(ValueError, match="64 hexadecimal digits"):
        load("hokm").new_game(text)


def test_a_key_never_seeds_a_bot():
    players = [Person("", "en"), *[BotPlayer(bot="random")] * 3]
    sessions = [PlaySession(match_of(load("hokm").new_game(KEY)), players) for _ in range(3)]
    assert len({session.bot_seed for session in sessions}) > 1


def test_replay_confirms_the_fingerprint_and_every_card():
    record = played(load("hokm").new_game(KEY), 60).record()
    shown = hashlib.sha256(bytes(range(32))).hexdigest()

    def replay(fingerprint):
        return command("replay", "-", "--fingerprint", fingerprint, input=json.dumps(record))

    assert replay(shown).exit_code == 0 and "The fingerprint matches" in replay(shown).stdout
    assert "no key with this fingerprint" in replay(shown[::-1]).stderr
    record["deals"][1]["hands"].reverse()
    record["deals"][1]["moves"] = []
    assert replay(shown).exit_code == 1
    assert "deal 2: these are not the cards" in replay(shown).stderr
