"""What stands in a handbook where a house rule has outdated the shipped words."""

from tarneeb_dsl.handbook.removals import removals
from tarneeb_dsl.words.sentences import account
from tarneeb_dsl.words.translator import Translator
from tests.handbook.reading import ruleset_from


def varied(base, text):
    ruleset = ruleset_from(f"ruleset our_way extends {base}\n{text}\n")
    return ruleset, Translator(ruleset.model)


def test_a_rule_that_went_with_its_move_is_not_quoted():
    ruleset, english = varied("egyptian", "remove move redouble\nremove rule bidders_redouble")
    said = " ".join(removals(ruleset, english))
    assert "Nobody may redouble." in said and "No longer in force" not in said


def test_words_that_speak_of_a_removed_move_say_that_it_is_gone():
    ruleset, english = varied("egyptian", "remove move redouble")
    marked = english.marked(
        "Anyone may redouble.", [it for it in ruleset.model.removed if it.kind == "move"]
    )
    assert marked == "⚠ Anyone may redouble. (But these rules have no “redouble”.)"


def test_a_define_that_is_quoted_in_full_outdates_no_words():
    ruleset, english = varied("baloot", "replace define pot(g) = if g == sun then 30 else 16")
    assert not account(ruleset.model.defines["deal_winner"], english).outdated_by
