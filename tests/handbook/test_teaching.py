"""What a newcomer needs to find in a book, and on a table card."""

import re

import pytest

from tarneeb_dsl.handbook.document import Items, Table
from tests.handbook.reading import blocks, markdown, rules_text, shipped
from tests.support import GAMES


def table(document, first_heading):
    return next(it for it in blocks(document, Table) if it.head[0] == first_heading)


def examples(document):
    scoring = next(it for it in document.sections if it.title == "Scoring")
    return next(it for it in scoring.blocks if isinstance(it, Items)).items


def test_a_variant_opens_with_the_object_of_the_game_and_then_its_terms():
    document = shipped("lebanese forced_trump_lead")
    assert "must take the tricks that they bid" in document.summary and "31" in document.summary
    assert document.sections[0].title == "Glossary"


def test_baloots_tables_are_the_published_ones():
    book = shipped("baloot")
    assert [row[1] for row in table(book, "Suit").rows] == [
        "Jack, 9, ace, 10, king, queen, 8, 7",
        "Ace, 10, king, queen, jack, 9, 8, 7",
    ]
    points = {row[0]: (int(row[1]), int(row[2])) for row in table(book, "Card").rows}
    assert (points["Jack"], points["9"], points["Ace"]) == ((20, 2), (14, 0), (11, 11))
    assert [sum(column) for column in zip(*points.values(), strict=True)] == [62, 30]
    assert table(book, "Project").rows == [
        *(["Sira", "4", "2"], ["Fifty", "10", "5"], ["Hundred", "20", "10"])
    ]


@pytest.mark.parametrize(
    ("game", "contracts"),
    [("baloot", ["Sun", "Hokm"]), ("trix", ["King of", "Queens", "Diamonds", "Ltoosh", "Trix"])],
)
def test_every_contract_has_a_worked_score_whose_sums_are_right(game, contracts):
    text = " ".join(examples(shipped(game)))
    assert all(f"the contract is {it}" in text for it in contracts)
    sums = re.findall(r"(-?\d+) ([×−]) (\d+) = ([-+]?\d+)", text)
    assert len(sums) > 3
    for left, sign, right, result in sums:
        assert int(result) == (int(left) * int(right) if sign == "×" else int(left) - int(right))


@pytest.mark.long
def test_books_give_the_numbers_that_players_ask_for():
    assert "the match has 20 deals" in shipped("trix").summary
    assert "-10 for each diamond" in markdown(shipped("trix"))
    assert "The 4 cards left over" in rules_text(shipped("shelem", layout="handbook"))
    assert "31, 41, 51 and 61" in markdown(shipped("tarneeb"))


def test_the_card_is_not_the_book_in_small_print():
    card, book = shipped("tarneeb", layout="card"), shipped("tarneeb")
    assert len(rules_text(card)) < len(rules_text(book)) / 5


def test_two_players_are_counted_as_two_in_arabic():
    assert "كل منهما" in rules_text(shipped("hokm_2p", "ar")).splitlines()[0]


@pytest.mark.long
@pytest.mark.parametrize("language", ["ar", "fa"])
@pytest.mark.parametrize("game", GAMES)
def test_no_english_is_left_in_a_translated_book(game, language):
    document = shipped(game, language)
    text = re.sub(r"<[^>]*>|pagat(\.com)?", "", markdown(document))
    assert re.findall("[A-Za-z]{2,}", text) == [] and document.warnings == []


def test_arabic_speaks_of_two_rules_in_the_dual():
    assert "مع مراعاة القاعدتين" in markdown(shipped("four_hundred", "ar"))


def test_the_glossary_of_trix_explains_its_kingdoms_and_each_contract():
    glossary = markdown(shipped("trix")).split("## 1.")[0]
    terms = ("Kingdom", "Contract", "King of hearts", "Queens", "Diamonds", "Ltoosh", "Trix")
    assert [it for it in terms if f"| {it} |" not in glossary] == []


def test_the_table_of_projects_is_followed_by_its_exception():
    assert "| Hundred | 20 | 10 |\n\nException: In Sun, four aces are Four Hundred, worth 40." in (
        markdown(shipped("baloot"))
    )


def test_a_sample_deal_lists_projects_under_their_own_title():
    text = markdown(shipped("baloot"))
    assert re.search(r"- Projects: \w+: declare", text) and "- Trick:" not in text


def test_the_note_under_a_score_table_quotes_the_rule_that_makes_a_cell_vary():
    note = next(it for it in markdown(shipped("four_hundred")).splitlines() if it.startswith("†"))
    assert "5.1" in note and "had under 30 points before the deal" in note


def test_a_game_that_still_scores_courts_does_not_say_that_they_are_left_out():
    differences = " ".join(shipped("double_sir").differences.blocks[0].items)
    assert "“court”" not in differences
    assert "Taking the first 7 tricks scores 1 court" in differences
