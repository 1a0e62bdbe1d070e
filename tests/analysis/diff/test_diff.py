import json
import re
from pathlib import Path

import pytest

from tarneeb_dsl import load
from tests.support import GAMES, HOUSE_RULES, ROOT, TARNEEB_VARIANTS, command


@pytest.fixture
def ours(tmp_path):
    def write(parts, base="tarneeb"):
        (path := tmp_path / "ours.rules").write_text(f"ruleset ours extends {base}\n{parts}\n")
        return path

    return write


def diff(*arguments):
    result = command("diff", *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def positions(found):
    return {part["name"]: it["position"] for it in found["differences"] for part in it["parts"]}


def test_the_lebanese_dealer_may_equal_the_bid():
    found = positions(diff("tarneeb", "lebanese"))
    assert set(found) == {"may_speak", "dealer_may_equal"}
    position = found["dealer_may_equal"]
    a, b = (load(name).replay(position["record"]) for name in ("tarneeb", "lebanese"))
    assert (len(position["moves"]), a.turn) == (3, a.dealer)
    assert position["results"] == {"a": list(a.legal_moves()), "b": list(b.legal_moves())}
    highest = [move for move in position["moves"] if move != "pass"][-1]
    assert set(b.legal_moves()) - set(a.legal_moves()) == {highest}
    assert f"(the dealer) may choose “{highest}” in B, but not in A" in position["words"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("condition", "fits"),
    [
        ("count(hand[player] of H) >= 11", lambda hand: sum(c[1] == "H" for c in hand) >= 11),
        ("count(hand[player] of 7) == 4", lambda hand: sum(c[0] == "7" for c in hand) == 4),
        ("all(c.rank < 8 for c in hand[player])", lambda hand: all(c[0] in "234567" for c in hand)),
    ],
)
def test_a_rare_hand_is_found_without_an_example(ours, condition, fits):
    path = ours(f"rule rare on bid\n  when {condition}\n  never")
    position = positions(diff("tarneeb", path))["rare"]
    game = load(path).replay(position["record"])
    assert fits(game.view(game.turn).hand)
    assert list(game.legal_moves()) == ["pass"]
    assert " holds " in position["words"]


def test_an_example_leads_to_a_hand_that_no_search_would_find(ours):
    cards = "2C 5C 9C KC 3D 8D JD 4H 6H QH 7S TS AS"
    path = ours(
        f"rule rare on pass\n  when hand[player] == {{{cards.replace(' ', ', ')}}}\n  never\n"
        f'example "It"\n  hand 0: {cards}\n  expect illegal pass'
    )
    record = positions(diff("tarneeb", path))["rare"]["record"]
    assert record["deals"][0]["hands"][0] == cards.split()


@pytest.mark.long
def test_one_cell_of_the_score_table_is_found_and_blamed_on_its_own_rule(ours):
    path = ours(
        "case odd of bidders_points overrides made when contract == 11 and taken == 12: 40\n"
        "case even of defenders_points overrides set when contract == 12 and taken == 3: 1"
    )
    found = positions(diff("tarneeb", path))
    for name, bid, taken, points in (("odd", 11, 12, [0, 40]), ("even", 12, 3, [-12, 1])):
        answers = {it["question"]: it["answer"] for it in found[name]["answers"]}
        assert (answers["bid_made"], answers["tricks_taken"]) == (str(bid), str(taken))
        assert sorted(found[name]["results"]["b"]) == points


def test_with_and_set_apply_to_both_of_two_rulesets_and_to_b_of_one():
    both = diff("tarneeb", "must_trump", "--set", "target=41", "--with", "lebanese", "--deals", 1)
    assert (both["a"]["names"], both["a"]["options"]["target"]) == (["tarneeb", "lebanese"], 41)
    assert list(positions(both)) == ["trump_when_void"]
    for names in (["hokm"], ["hokm", ROOT / "rulesets" / "hokm.rules"]):
        position = positions(diff(*names, "--set", "target=5"))["target"]
        assert (position["aspect"], position["results"]["a"]) == ("winners", [])
    assert command("diff", "hokm").exit_code == 2


def test_a_rule_in_other_words_makes_no_difference_and_the_effort_is_told(ours):
    path = ours("replace define height = 2 * number")
    found = diff("tarneeb", path, "--deals", 40)
    assert (found["differs_in_play"], positions(found)) == (False, {"height": None})
    assert found["searched"]["deals"] >= 40
    assert all(found["searched"].values())
    text = command("diff", "tarneeb", path, "--deals", 40).output
    assert "No difference in play was found" in text
    assert f"{found['searched']['moves']} moves" in text


def test_advice_and_layout_are_not_differences(ours):
    path = ours(
        "replace advice pass_by_default on pass\n  worth 5\n"
        "replace rule bids_rise on bid\n  # as before\n  must (height>standing)"
    )
    found = diff("tarneeb", path, "--deals", 1)
    assert found["differences"] == []
    assert found["beside_play"] == [{"kind": "advice", "name": "pass_by_default"}]


def test_a_rule_that_never_applies_is_not_given_anothers_position(ours):
    path = ours("rule idle on bid\n  must number < 14\nrule busy on bid\n  must number < 13")
    found = positions(diff("tarneeb", path, "--deals", 20))
    assert found["idle"] is None
    assert "bid 13" in found["busy"]["results"]["a"]


def test_a_side_that_breaks_down_is_a_difference(ours):
    path = ours("rule stuck on call\n  when player == dealer\n  never")
    position = positions(diff("tarneeb", path))["stuck"]
    assert position["aspect"] == "fault"
    assert "no legal move" in position["words"]


def test_a_rule_past_the_first_parting_is_shown_against_its_own_side():
    position = positions(diff("hokm", "naras", "--deals", 1))["low_wins"]
    assert set(position["results"]) == {"b", "without"}
    assert load("naras").replay(position["record"]).turn == position["results"]["b"]


@pytest.mark.parametrize("language", ["ar", "fa"])
def test_a_difference_is_told_in_the_players_language(language):
    text = command("diff", "tarneeb", "score_the_bid", "--with", "lebanese", "--lang", language)
    assert len(text.output.splitlines()) > 6
    assert not re.search("[A-Za-z]", text.output)


def test_every_language_has_every_phrase():
    folder = ROOT / "tarneeb_dsl" / "words" / "languages"
    for name in ("diff.toml", "catalogue.toml"):
        texts = [Path(it).read_text(encoding="utf-8") for it in folder.glob(f"*/{name}")]
        keys = [set(re.findall(r"(?m)^(\w+) =", text)) for text in texts]
        assert keys == [keys[0]] * 3


# A house rule's own option, and the part that does nothing while that option is at its default.
OFF_BY_DEFAULT = {
    "jack_of_diamonds": {"moon_needs_jack", "with_the_jack"},
    "no_bags": {"bags_score", "worthless_bags"},
    "spades_jokers": {"high_two", "two_of_spades"},
}


@pytest.mark.long
@pytest.mark.parametrize("name", TARNEEB_VARIANTS + HOUSE_RULES)
def test_a_house_rule_changes_the_play_and_the_handbook_as_diff_reports(name):
    folders = (it.parent.name for it in (ROOT / "rulesets" / "house").glob(f"*/{name}.rules"))
    variants = {"first_to_seven": "hokm_3p", "partner_doubles_as_solo": "trix_partners"}
    base = variants.get(name) or next(folders, "tarneeb")
    found = diff(base, "--with", name)
    assert found["differs_in_play"]
    without_position = {
        part["name"] for it in found["differences"] if not it["position"] for part in it["parts"]
    }
    assert without_position == OFF_BY_DEFAULT.get(name, set())
    books = {
        side: " ".join(command("handbook", base, *more).stdout.replace("\\", "").split())
        for side, more in (("a", []), ("b", ["--with", name]))
    }
    assert books["a"] != books["b"]
    for part in (part for it in found["differences"] for part in it["parts"]):
        words = part["b"] and part["b"]["words"]
        # A book has no clause for these, nor for a part that `diff` can only quote as source.
        has_clause = part["kind"] not in ("option", "argument")
        if part["name"] in without_position and has_clause:
            assert words not in books["b"]
        elif words and part["kind"] == "joker":
            # A book names its jokers in its sentence on the deck.
            joker = part["name"].replace("_", " ")
            assert re.search(f"these jokers, which have no suit: [^.]*{joker}", books["b"])
            assert joker not in books["a"]
        elif words and has_clause and not words.startswith(("There is a move", "`")):
            assert words in books["b"]
            assert words not in books["a"]


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES)
def test_a_game_does_not_differ_from_itself(name):
    found = diff(name, name, "--deals", 1)
    assert (found["differs_in_play"], found["differences"]) == (False, [])
    assert found["searched"]["moves"] > 20


@pytest.mark.long
def test_a_rule_that_bites_only_late_in_a_match_is_shown_by_a_real_match():
    path = ROOT / "tests" / "analysis" / "verify" / "faults" / "last_kingdom.rules"
    position = positions(diff("trix", path))["no_ace_finish"]
    assert 16 <= load("trix").replay(position["record"]).deal_number <= 20
