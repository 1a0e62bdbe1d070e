import copy
import json
import pickle

import pytest

import tarneeb_dsl
from tarneeb_dsl import IllegalMove, RecordError, RulesError, load
from tarneeb_dsl.model.chance import Chance
from tests.rulesets.fixed_deals import apply_all, deal_with, suit
from tests.support import ROOT, play_randomly, rules_from

BY_SUITS = {"hands": [suit(letter) for letter in "SHDC"]}


def test_the_exported_names():
    names = ["IllegalMove", "RecordError", "RulesError", "bot", "load"]
    assert sorted(tarneeb_dsl.__all__) == names


def test_the_generator_is_splitmix64():
    chance = Chance(0)
    chance.state = 1234567
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [chance.word() for _ in range(3)] == published


def test_a_path_and_a_name_are_the_same_rules():
    by_path = load(ROOT / "rulesets" / "lebanese.rules", "egyptian").new_game(seed=2)
    assert by_path.record() == load("lebanese", "egyptian").new_game(seed=2).record()


def test_a_copy_of_a_shipped_file_elsewhere_is_the_same_file(tmp_path):
    for name in ("tarneeb", "lebanese"):
        (tmp_path / f"{name}.rules").write_bytes((ROOT / "rulesets" / f"{name}.rules").read_bytes())
    assert load(tmp_path / "lebanese.rules", "egyptian").options["target"] == 41


@pytest.mark.parametrize(
    "typed", ["play TS", "PLAY ts", "  play   10S ", "play T♠", "play ♠10", "play ١٠♠", "play ۱۰ ♠️"]
)
def test_a_card_as_people_type_it(typed):
    game = load("tarneeb").new_game(dealer=3, deals=[BY_SUITS])
    apply_all(game, "bid ٧, Pass, PASS, pass, trump nt").apply(typed)
    assert game.record()["deals"][0]["moves"] == ["bid 7", *["pass"] * 3, "trump NT", "play TS"]


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("bid 8♥", "bid 8 H"),
        ("bid 10♠", "bid 10 S"),
        ("BID ۱۲ nt", "bid 12 NT"),
        ("bid 9c", "bid 9 C"),
    ],
)
def test_a_bid_as_people_type_it(typed, spelt):
    game = apply_all(load("egyptian").new_game(seed=1), typed)
    assert game.record()["deals"][0]["moves"] == [spelt]


def test_cards_and_moves_are_equal_to_their_spellings():
    game = load("tarneeb").new_game(dealer=3, deals=[BY_SUITS])
    assert "pass" in game.legal_moves()
    assert {"bid 7": 1}[game.legal_moves()[1]] == 1
    assert set(game.view(0).hand) == set(suit("S"))
    assert type(str(game.view(0).hand[0])) is type(str(game.legal_moves()[0])) is str


def test_an_illegal_move_names_its_rule():
    game = apply_all(load("tarneeb").new_game(seed=1), "bid 8")
    with pytest.raises(IllegalMove, match="bids_rise") as refused:
        game.apply("bid 8")
    assert pickle.loads(pickle.dumps(refused.value)).rules == ("bids_rise",)


@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": "7"},
        {"seed": 1.5},
        {"dealer": 4},
        {"dealer": -1},
        {"dealer": True},
        {"scores": [1, 2, 3]},
        {"scores": [1, 2, 3, 4]},
        {"scores": ["1", 0, "1", 0]},
        {"scores": 5},
        {"scores": [10**12, 0] * 2},
        {"engine": "fast"},
        {"deals": BY_SUITS},
    ],
)
def test_a_bad_argument(arguments):
    with pytest.raises(ValueError) as refused:
        load("tarneeb").new_game(**arguments)
    assert not isinstance(refused.value, RecordError)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"targt": 3}, "Did you mean `target`"), ({"target": 0}, "1 or more"), ({"target": "x"}, "x")],
)
def test_a_bad_option(options, message):
    with pytest.raises(RulesError, match=message):
        load("tarneeb", options=options)


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        ([["AH", *suit("S")[1:]], *BY_SUITS["hands"][1:]], "AH is dealt twice.*2S is missing"),
        ([suit("S")[1:], *BY_SUITS["hands"][1:]], "2S is missing"),
        ([suit("S")[1:], ["2S", *suit("H")], suit("D"), suit("C")], "seat 0 has 12 cards"),
        ([["ZZ"], [], [], []], "'ZZ' in seat 0's hand is not a card"),
        (BY_SUITS["hands"][1:], "3 hands for 4 seats"),
        ("cards", '"hands"'),
    ],
)
def test_impossible_cards_are_refused_at_once_even_in_a_later_deal(hands, message):
    with pytest.raises(RecordError, match=f"deal 2: .*{message}"):
        load("tarneeb").new_game(deals=[BY_SUITS, {"hands": hands}])


def test_each_deal_takes_the_next_entry_void_ones_too():
    deals = [BY_SUITS, deal_with(0, suit("C"))]
    game = apply_all(load("tarneeb").new_game(dealer=3, deals=deals), "pass, pass, pass, pass")
    assert (game.deal_number, game.view(0).hand) == (2, suit("C"))
    assert [deal["hands"] for deal in game.record()["deals"]] == [deal["hands"] for deal in deals]


def test_an_option_survives_copies_and_records():
    game = load("tarneeb", options={"target": 41}).new_game(seed=1)
    for twin in (game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert twin.record()["rules"]["options"]["target"] == 41


def test_a_pickle_needs_no_file(tmp_path):
    path = tmp_path / "ours.rules"
    path.write_text("ruleset ours extends tarneeb\nreplace option lowest_bid = 9\n")
    pickled = pickle.dumps(load(path).new_game(seed=1))
    path.unlink()
    assert pickle.loads(pickled).legal_moves()[:2] == ["pass", "bid 9"]


def minimal(*moves, **more):
    return {"format": 1, "dealer": 3, "deals": [{**BY_SUITS, "moves": list(moves)}], **more}


def test_a_record_needs_only_three_fields_and_is_judged_by_the_rules_at_hand():
    record = minimal("bid 8", "pass", "pass", "bid 8")
    assert load("lebanese").replay(record).turn == 3
    with pytest.raises(RecordError, match=r"deal 1, move 4.*bid 8.*bids_rise"):
        load("tarneeb").replay(record)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ([], "an object"),
        (minimal(format=3), "format 3"),
        (minimal(dealer=None), '"dealer"'),
        (minimal(dealer=9), "dealer"),
        (minimal(seating=[0, 0, 1, 2]), "seating"),
        (minimal(deals=[7]), "deal 1"),
        (minimal(*["pass"] * 5), "move 5: `pass` comes after the end of the deal"),
        (minimal(deals=[{**BY_SUITS, "moves": ["pass"]}] * 2), "deal 2.*unfinished"),
        (minimal(["pass"]), "move 1"),
    ],
)
def test_a_bad_record(record, message):
    with pytest.raises(RecordError, match=message):
        load("tarneeb").replay(record)


def test_a_fault_in_play_gives_the_record_and_leaves_the_game_alone():
    rules = rules_from("ruleset ours extends tarneeb\nrule no on call when player == dealer never")
    game = apply_all(rules.new_game(seed=1), "pass, pass")
    before = game.record()
    with pytest.raises(RulesError, match=r"no legal move(.|\n)*ours.rules:2:6") as fault:
        game.apply("pass")
    assert game.record() == before
    assert "pass" in game.legal_moves()
    with pytest.raises(RulesError, match="no legal move"):
        rules.replay(json.loads(json.dumps(fault.value.record)))


def test_a_secret_argument_and_its_card_are_known_only_to_the_player():
    game = apply_all(load("hokm_2p").new_game(seed=1, dealer=1), "trump S")
    card = game.view(0).hand[0]
    game.apply(f"discard {card}")
    assert f"discard {card}" in json.dumps(game.view(0).to_json())
    assert card not in json.dumps(game.view(1).to_json())
    assert game.view(1).state["discards"] == [1, []]


def test_the_seed_is_not_in_a_view():
    game = play_randomly(load("tarneeb").new_game(seed=987654321), 20)
    assert "987654321" not in json.dumps(game.view(0).to_json())
