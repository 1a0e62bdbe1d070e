"""Titles, remarks on settings, glossary entries and marks, under house rules without words."""

import pytest

from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.handbook.titles import book_title
from tarneeb_dsl.words.open_claims import is_named_in
from tarneeb_dsl.words.translator import Translator
from tarneeb_dsl.words.warnings import word_warnings
from tests.handbook.reading import markdown, outline_of, ruleset_from, score_table

HALVED = "score halved to each s in seats\n  when score[s] == target\n  case half: -50"
ZERO = "case zero of deal_points overrides exact when miss(s) == 0 and bid_of(s) == 0: 5"
NO_REDOUBLE = "remove move redouble\nremove rule bidders_redouble"


def with_rule(game, rule):
    return ruleset_from(f"ruleset our_club extends {game}\n{rule}\n")


@pytest.mark.parametrize(
    ("game", "rule", "name", "holds"),
    [
        ("hearts", HALVED, "target", False),
        ("hearts", HALVED, "cards_passed", True),
        ("oh_hell", ZERO, "exact_bonus", False),
        ("tarneeb", "rule low on bid\n  must number <= 9", "highest_bid", False),
        ("tarneeb", "rule low on bid\n  must number <= 9", "target", True),
        ("kout", "remove case malzoum", "malzoum", False),
    ],
)
def test_a_remark_goes_when_a_rule_bears_on_its_subject(game, rule, name, holds):
    model = with_rule(game, rule).model
    assert bool(Translator(model).line(model.part(name, "option", "term"), "text")) == holds


def test_an_outdated_remark_points_to_the_rule_and_totals_wait_for_a_new_score():
    text = markdown(write(with_rule("hearts", HALVED)))
    assert "reaches this total" not in text and "| 100 | See rule " in text
    assert "the lowest total wins. Totals are counted after applying rule " in text


def test_a_move_is_named_in_any_regular_form():
    moves = with_rule("egyptian", "").model.moves
    forms = {"redouble": "a redoubled one", "pass": "who passes", "bid": "after bidding"}
    assert all(is_named_in(text, moves[name]) for name, text in forms.items())
    assert not is_named_in("a redoubled one", moves["double"])


def test_removing_an_optional_move_leaves_no_word_of_it_and_no_mark():
    ruleset = with_rule("egyptian", NO_REDOUBLE)
    text = " ".join(f"{it.text} {it.ruling}" for it in outline_of(ruleset).clause_of.values())
    assert "2 for a doubled bid" in text and "redoubl" not in text and "⚠" not in text
    assert not word_warnings(ruleset.model)


@pytest.mark.parametrize(
    ("language", "title"),
    [("en", "Lebanese Tarneeb: our club"), ("ar", ": قواعد خاصة"), ("fa", ": قواعد خانگی")],
)
def test_a_file_without_a_title_gets_one_in_words(language, title):
    found = book_title(Translator(with_rule("lebanese", "").model, language))
    assert found.endswith(title) and (language == "en" or "club" not in found)


def test_one_line_replaces_a_mark_on_every_cell():
    rule = "adjust twice of bidders_points when trump == NT: points * 2"
    document = write(with_rule("tarneeb", rule), "en", "card")
    assert not any("†" in cell for row in score_table(document).rows for cell in row)
    assert "All these scores are subject to rule " in markdown(document)


def test_the_object_goes_when_something_else_settles_what_it_tells_of():
    model = with_rule("hokm", "effect spades after naming_trump\n  trump = S").model
    assert model.standard_game.words_in("en", "summary")
    assert Translator(model).line(model.standard_game, "summary") is None
