import json
import re
from pathlib import Path

import pytest

from tarneeb_dsl import load
from tarneeb_dsl.analysis.diff.changes import Changes
from tarneeb_dsl.loading import load_ruleset
from tests.support import GAMES, HOUSE_RULES, command


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def listed(*arguments):
    return {it["name"]: it for it in json.loads(command("list", "--json", *arguments).output)}


def test_every_shipped_ruleset_is_listed_under_its_game_with_a_summary():
    items = listed()
    assert sorted(items) == sorted(GAMES + HOUSE_RULES)
    assert all(item["summary"] for item in items.values())
    places = {name: (item["game"], item["kind"]) for name, item in items.items()}
    assert places["tarneeb"] == ("tarneeb", "game")
    assert places["hokm_2p"] == ("hokm", "variant")
    assert places["first_to_seven"] == ("hokm", "house rule")


@pytest.mark.parametrize(
    ("language", "words"), [("en", "low cards win"), ("ar", "الأدنى تفوز"), ("fa", "پایین‌تر می‌برد")]
)
def test_a_rule_has_one_line_in_the_chosen_language(language, words):
    lines = command("list", "--lang", language).output.splitlines()
    assert [words in line for line in lines if line.startswith("  naras ")] == [True]


def test_given_rules_only_what_fits_them_is_listed():
    names = listed("hokm_3p")
    assert {"naras", "first_to_seven"} <= names.keys()
    assert not {"bam", "partner_calls", "hokm_2p", "must_trump"} & names.keys()
    assert "nothing to add" in command("list", "euchre").output


def test_new_writes_the_choices_as_one_file():
    made = command(
        "new", "club", "--from", "lebanese", "--with", "must_trump", "--set", "target=41"
    )
    assert made.exit_code == 0
    chosen = load_ruleset("lebanese", "must_trump", options={"target": 41})
    assert Changes(chosen, load_ruleset("club.rules")).all == []
    assert command("check", "club.rules").output == "club.rules: ok\n"
    assert command("fmt", "--check", "club.rules").exit_code == 0


def test_a_part_in_a_comment_can_be_edited():
    command("new", "club", "--from", "tarneeb")
    text = Path("club.rules").read_text(encoding="utf-8")
    edited = text.replace("# replace option lowest_bid = 7", "replace option lowest_bid = 12")
    Path("club.rules").write_text(edited, encoding="utf-8")
    assert list(load("club.rules").new_game().legal_moves()) == ["pass", "bid 12", "bid 13"]


@pytest.mark.parametrize(
    ("name", "language"),
    [("egyptian", "ar"), ("hokm_3p", "fa"), ("hopeless_hand", "en")]
    + [pytest.param(it, "en", marks=pytest.mark.long) for it in GAMES + HOUSE_RULES],
)
def test_the_comments_are_the_rules_in_force(name, language):
    command("new", "club", "--from", name, "--lang", language)
    text, count = re.subn("(?m)^# ", "", Path("club.rules").read_text(encoding="utf-8"))
    Path("club.rules").write_text(text, encoding="utf-8")
    assert count > 10
    changes = Changes(load_ruleset(name), load_ruleset("club.rules"))
    assert [change.key for change in changes.all] == []


def test_new_never_overwrites():
    Path("club.rules").write_text("ours")
    Path("link.rules").symlink_to("nowhere")
    for name in ("club", "club.rules", "link"):
        result = command("new", name, "--from", "hokm")
        assert (result.exit_code, "already exists" in result.output) == (2, True)
    assert Path("club.rules").read_text() == "ours"
    assert not Path("nowhere").exists()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["our club"], 2, "cannot be the name"),
        (["41"], 2, "cannot be the name"),
        ([""], 2, "cannot be the name"),
        (["naras"], 2, "already a ruleset called `naras`"),
        (["no/such/club"], 2, "cannot write"),
        (["club", "--from", "tarnib"], 2, "Did you mean `tarneeb`?"),
        (["club", "--set", "goal=3"], 2, "no option `goal`"),
        (["club", "--from", "lebanese", "--with", "open_auction"], 1, "conflict"),
        (["club", "--from", "tricks"], 1, "is a module"),
    ],
)
def test_a_bad_choice_writes_nothing(arguments, status, message):
    result = command("new", *arguments)
    assert (result.exit_code, message in result.output) == (status, True), result.output
    assert list(Path().iterdir()) == []


def test_a_file_of_ones_own_is_named_from_the_new_files_folder():
    Path("clubs").mkdir()
    Path("short game.rules").write_text("ruleset short extends hokm\nreplace option target = 3\n")
    assert command("new", "clubs/نادي", "--from", "short game.rules").exit_code == 0
    assert load_ruleset("clubs/نادي.rules").model.options["target"].value == 3


def test_a_file_that_hides_a_shipped_ruleset_is_noticed():
    Path("naras.rules").write_text("ruleset naras extends hokm\nreplace option target = 3\n")
    result = command("new", "club", "--from", "hokm", "--with", "naras")
    assert (result.exit_code, "in place of the shipped `naras`" in result.output) == (2, True)
