"""Rules that load, but of which `check` warns."""

import re

import pytest

from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.loading import load_ruleset, ruleset_of
from tests.support import GAMES, HOUSE_RULES, command


def source(name, text, base="tarneeb"):
    return Source(f"{name}.rules", f"ruleset {name} extends {base}\n{text}\n")


def warnings(text):
    return ruleset_of([source("ours", text)]).warnings


@pytest.mark.parametrize(
    ("text", "place", "said"),
    [
        (
            "rule nine on trump\n  when trump == NT\n  must the contract >= 9",
            "trump",
            "`trump` is not set until this move is made.*Did you mean `choice`",
        ),
        ("replace deck 2..A with {2C}", "{2C}", "2C is in the deck already"),
        ("replace deck 2..A without {1C, 1D}", "{1C, 1D}", "1C 1D are not in the deck"),
        ('note custom\n  en "So."\n  ae "هكذا."', 'ae "هكذا."', "`ae` is not a language"),
        (
            "case last of defenders_points when leader == dealer and lost == 4: 6",
            "last",
            "case `last` can apply together with case `(held|set)`",
        ),
        (
            "case over of bidders_points overrides made when contract == 12 and taken == 13: 14",
            "over",
            "together with case `kaboot`",
        ),
        (
            "adjust odd of bidders_points when taken > 9 and taken < 7: 0",
            "taken > 9 and taken < 7",
            "always false",
        ),
        (
            "rule both on bid\n  when trump == H and trump == S\n  never",
            "trump == H and trump == S",
            "always false, so rule `both` never applies",
        ),
        (
            "adjust odd of bidders_points when is_made and taken < the contract: 0",
            "is_made and taken < the contract",
            "always false",
        ),
    ],
)
def test_a_slip_is_a_warning_at_its_place(text, place, said):
    (found,) = warnings(text)
    assert (found.severity, found.span.text) == ("warning", place)
    assert re.search(said, f"{found.message} {found.hint}")


@pytest.mark.parametrize(
    "text",
    [
        "rule nine on trump\n  when choice == NT\n  must the contract >= 9",
        "rule small_steps on bid\n  when contract exists\n  must number <= the contract + 2",
        "case eight of bidders_points overrides made when is_made and taken == 8: 9",
        "option strict = false\nrule only_then on bid\n  when strict and target > 99\n  never",
        "adjust sunk of bidders_points when score[bidders] < -20 and score[bidders] > -22: 0",
    ],
)
def test_what_only_looks_like_a_slip_is_let_be(text):
    assert warnings(text) == ()


def test_two_unrelated_variants_that_reword_one_part_are_warned_of_in_either_order():
    one, other = (source(it, f'words for rule bids_rise\n  en "As {it}."') for it in ("a", "b"))
    (found,) = ruleset_of([one, other]).warnings
    assert "`a` and `b` both give words to rule `bids_rise`" in found.message
    assert ruleset_of([other, one]).warnings == (found,)


def test_a_file_that_extends_both_settles_their_words(tmp_path):
    for name, base in (("a", "tarneeb"), ("b", "tarneeb"), ("c", "a, b")):
        text = source(name, f'words for rule bids_rise\n  en "As {name}."', base).text
        (tmp_path / f"{name}.rules").write_text(text)
    assert load_ruleset(tmp_path / "c.rules").warnings == ()


def test_a_slip_leaves_the_status_of_check_at_0(tmp_path):
    (path := tmp_path / "ours.rules").write_text(source("ours", "replace deck 2..A with {2C}").text)
    result = command("check", path)
    assert result.exit_code == 0
    assert "warning: 2C is in the deck already" in result.stderr


@pytest.mark.long
def test_no_shipped_rules_have_a_slip():
    assert [it for name in GAMES + HOUSE_RULES for it in load_ruleset(name).warnings] == []
