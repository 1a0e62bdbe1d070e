"""What a handbook says, and that it says what the rules do."""

import re

import pytest

from tarneeb_dsl import RulesError, load
from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.handbook.document import Items, Pictures
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.words.translator import Translator
from tests.handbook.reading import (
    LANGUAGES,
    NINE,
    blocks,
    clauses,
    markdown,
    outline_of,
    rules_text,
    ruleset_from,
    score_table,
    shipped,
)
from tests.support import GAMES, HOUSE_RULES, ROOT


def published_score(bid, tricks):
    if tricks < bid:
        return (-16, 2 * (13 - tricks)) if bid == 13 else (-bid, 13 - tricks)
    return (26 if bid == 13 else 16 if tricks == 13 else tricks), 0


def test_the_score_table_is_the_published_one():
    table = score_table(shipped("tarneeb"))
    assert table.head[1:] == [f"Bid {bid}" for bid in range(7, 14)]
    found = [[tuple(map(int, cell.split(" / "))) for cell in row[1:]] for row in table.rows]
    assert found == [[published_score(bid, tricks) for bid in range(7, 14)] for tricks in range(14)]


def test_the_score_table_of_hokm_has_every_way_for_a_deal_to_end():
    rows = {tuple(map(int, row[:4])) for row in score_table(shipped("hokm")).rows}
    wins = {(7, lost, 1 if lost else 2, 0) for lost in range(7)}
    assert rows == wins | {(lost, 7, 0, 1 if lost else 3) for lost in range(7)}


def test_each_worked_example_adds_up():
    examples = next(it for it in blocks(shipped("egyptian"), Items) if "the bid is" in it.items[0])
    stakes = []
    for example in examples.items:
        bid, tricks = map(int, re.search(r"bid is (\d+), the bidders take (\d+)", example).groups())
        stakes.append(int(found[1]) if (found := re.search(r"stake is (\d)", example)) else 1)
        bidders, defenders = published_score(bid, tricks)
        expected = [bidders * stakes[-1], *[defenders] * bool(defenders)]
        assert list(map(int, re.findall(r"([-+]\d+) \(", example))) == expected
    assert len(stakes) == 6 and max(stakes) > 1


def test_the_sample_auction_and_tricks_are_legal_under_the_rules():
    document = shipped("lebanese forced_trump_lead")
    _, hands, tricks = blocks(document, Pictures)

    def spelt(text):
        return text.replace("10", "T").translate(str.maketrans("♣♦♥♠", "CDHS"))

    held = [spelt(line.split(": ")[1]).split() for line in hands.pictures[0].lines]
    game = load("lebanese", "forced_trump_lead").new_game(dealer=3, deals=[{"hands": held}])
    text = markdown(document).split("## A sample deal")[1].replace("no trump", "NT")
    seats = ["South", "East", "North", "West"]
    moves = re.findall(r"(\w+): (pass|bid \d+|trump \S+)", text)
    for picture in tricks.pictures:
        played = re.findall(r"(\w+) (\w+[♣♦♥♠])", picture.lines[0])
        moves += [(seat, f"play {card}") for seat, card in played]
    assert len(moves) == 4 + 1 + 8
    for seat, move in moves:
        assert seats[game.turn] == seat
        game.apply(move)
    assert f"goes to {seats[game.turn]}" in tricks.pictures[-1].lines[0]


def test_sections_come_in_the_order_of_play():
    titles = [section.title for section in shipped("tarneeb").sections if section.number]
    assert titles == [
        *("Players and cards", "The deal", "The auction", "Naming trump", "The play"),
        *("Scoring", "The next deal, and winning"),
    ]


def test_an_exception_stands_under_the_rule_that_it_overrides():
    rising = next(it for it in clauses(shipped("lebanese")) if "higher than the last" in it.text)
    assert ["equalling" in it.text for it in rising.exceptions] == [True]
    assert rules_text(shipped("lebanese")).count("equalling") == 1


@pytest.mark.parametrize(
    ("base", "variant", "gone"),
    [
        ("tarneeb", "lebanese", "is skipped"),
        ("tarneeb", "egyptian", "The bidder names trump"),
        ("tarneeb", "egyptian", "31 points"),
        ("tarneeb", "no_kaboot_bonus", "(kaboot) score"),
        ("hokm", "hokm_3p", "hakem's partner"),
        ("hokm", "hokm_3p", "to take 7 tricks wins"),
    ],
)
def test_nothing_is_left_of_what_was_replaced_or_removed(base, variant, gone):
    assert gone in markdown(shipped(base))
    assert gone not in markdown(shipped(variant))


def test_advice_and_what_only_advice_uses_are_left_out():
    text = markdown(
        write(
            ruleset_from("""
            ruleset ours extends tarneeb
            define hunch: int = 3
              en "Only advice uses this."
            define idle: int = 4
              en "Nothing uses this."
            advice follow_hunch on pass
              worth hunch
              en "This is advice."
            """)
        )
    )
    assert not re.search("Only advice|Nothing uses|This is advice", text)


def test_a_rule_that_an_option_switches_off_is_left_out():
    rules = """
        ruleset ours extends tarneeb
        option strict = true
        rule no_top_bid on bid
          when strict and player == dealer
          must number < highest_bid
          en "The dealer may not bid every trick."
        """
    assert "may not bid every" in rules_text(write(ruleset_from(rules), layout="card"))
    assert "may not bid every" not in rules_text(
        write(ruleset_from(rules, strict=False), layout="card")
    )


def test_a_setting_reaches_the_text_and_the_box():
    document = write(load_ruleset("tarneeb", options={"target": 61}))
    assert "reach 61 points" in rules_text(document) and "31" not in rules_text(document)
    assert "Points to win: 61." in document.differences.blocks[0].items


def test_only_a_variant_has_the_box():
    assert shipped("tarneeb").differences is None
    box = shipped("lebanese").differences
    assert box.title == "How this differs from standard Tarneeb"
    changed = [
        it.number for it in clauses(shipped("lebanese")) if re.search("once|higher", it.text)
    ]
    assert box.blocks[0].items[-1].endswith(f"{', '.join(changed)}.")


def test_an_example_that_a_variant_changes_is_left_out():
    assert "With 7, 4 and 3 tricks play goes on" in markdown(shipped("hokm_3p"))
    assert "With 7, 4 and 3" not in markdown(shipped("first_to_seven"))


def test_a_fault_in_play_spoils_only_the_sample():
    document = write(ruleset_from("ruleset ours extends tarneeb\nrule mute on call\n  never\n"))
    assert "may not pass or bid" in rules_text(document)
    assert ["no legal move" in it.message for it in document.warnings] == [True]


def test_a_game_with_no_words_at_all_gets_a_handbook():
    document = write(
        ruleset_from("""
        ruleset shedding
        table 5 seats, each alone
        deck 7..A without 7C
        hands of 2
        place pile: cards
        each deal: dealing, shedding
        phase dealing: deal 2 each
        phase shedding
          turns once from dealer: ask player to shed
        move shed(card in hand[player]): put card on pile
        score kept to each s in seats
          case ace when hand[s] of A is not empty: 5
          case other when hand[s] of A is empty: 1
        define winners = {t in teams where score[t] >= 9}
        """)
    )
    text = markdown(document)
    assert "five players, who each play alone" in text
    assert "31 cards: 7 to ace" in text and "without 7♣" in text
    assert (
        "A player who still holds an ace when play ends scores 5 points" in text
        and "Player 5" in text
    )
    assert "the card goes to “pile”" in text and "## 3. Shedding" in text


FACTS = {
    "lebanese": [
        *("four players in two teams", "counterclockwise", "52 cards", "dealt 13 cards"),
        *("after the dealer speaks first", "from 7 to 13", "exactly once", "equalling"),
        *("If everyone passes", "or no trump", "bidder leads", "suit led must", "highest trump"),
        *("16 points", "26 points", "lose 16", "2 points for each", "reach 31", "on a tie"),
        *("drawn at random", "same player deals again", "does not cut the auction short"),
    ],
    "egyptian": [
        *("no trump, ♠, ♥, ♦, ♣", "reach 41", "Only an opponent", "Either player of the bidding"),
        *("cancels any double", "2 for a doubled", "4 for a redoubled", "defenders' score is not"),
        *("A pass is final", "gets another turn", "after three passes cannot be doubled"),
    ],
    "hokm_3p": [
        *("three players", "51 cards", "without 2♣", "same for the whole match", "get an ace"),
        *("player before the hakem", "dealt 5 cards", "4 cards in each of three rounds"),
        *("17 cards", "hakem leads", "all of the first 7 tricks", "either of the others"),
        *("the third player wins", "scores 1 point", "scores 2 points", "scores 3 points"),
        *("whoever won", "reach 7 points"),
    ],
}


@pytest.mark.parametrize("game", FACTS)
def test_the_published_facts_are_all_there(game):
    assert [fact for fact in FACTS[game] if fact not in rules_text(shipped(game))] == []


def assert_whole(name, language):
    ruleset = load_ruleset(name)
    document, translator = shipped(name, language), Translator(ruleset.model, language)
    assert document.warnings == []
    book, text = ruleset.model, rules_text(document)
    scoring = [case for score in book.scores for case in (*score.cases, *score.adjustments)]
    for part in (*book.rules, *scoring):
        if part.words_in(language) and not (part.when and _reads_an_option(part.when, book)):
            assert translator.words(part) in text, part
    return document


def _reads_an_option(condition, book):
    return any(getattr(it, "name", "") in book.options for it in condition.walk())


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_whole_in_english(game):
    titles = [section.title for section in assert_whole(game, "en").sections]
    assert "A sample deal" in titles and "Glossary" in titles


@pytest.mark.long
@pytest.mark.parametrize("game", NINE)
@pytest.mark.parametrize("language", ["ar", "fa"])
def test_arabic_and_persian_handbooks_hold_no_english(game, language):
    text = markdown(assert_whole(game, language))
    assert re.findall("[a-z]{2,}", re.sub("</?div.*>", "", text)) == []
    assert not re.search("[كي]" if language == "fa" else "[کی]", text)


def numbered_rules(ruleset, language):
    """The words of the book's clauses, which are much quicker to make than the whole book."""
    outline = outline_of(ruleset, language)
    told = (clause for chapter in outline.chapters for clause in chapter.clauses)
    return [(it.text, it.ruling) for clause in told for it in (clause, *clause.exceptions)]


@pytest.mark.long
@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule_is_told_in_every_language(name):
    ruleset = load_ruleset(name)
    standard = next(it.name for it in ruleset.model.files if it.kind == "ruleset")
    for language in LANGUAGES:
        assert write(ruleset, language, "card").warnings == []
        assert numbered_rules(ruleset, language) != numbered_rules(load_ruleset(standard), language)


def numbers_in(game):
    """Each number of the file that bears on play, as its line and the text with it changed."""
    text = (ROOT / "rulesets" / f"{game}.rules").read_text(encoding="utf-8")
    of_play = (
        r"(replace )?(table|deck|hands|option|define|phase|move|rule|score|case|adjust|effect)\b"
    )
    for part in re.finditer(rf"^{of_play}.*\n(?: .*\n)*", text, re.MULTILINE):
        # Strings, and the range that an option allows, do not.
        code = re.sub('".*"', lambda it: " " * len(it[0]), part[0])
        code = code.split(" in ")[0] if code.startswith("option") else code
        for number in re.finditer(r"\b\d+\b", code):
            start, end = (part.start() + at for at in number.span())
            line = text.count("\n", 0, start) + 1
            changes = [f"{text[:start]}{int(number[0]) + by}{text[end:]}" for by in (1, -1, -2)]
            yield pytest.param(game, changes, id=f"{game}:{line}:{number.start()}:{number[0]}")


@pytest.mark.long
@pytest.mark.parametrize(("game", "changes"), [*numbers_in("tarneeb"), *numbers_in("hokm")])
def test_changing_a_number_changes_the_handbook_in_every_language(game, changes):
    """In its rules or its tables. The sample deal would change all too easily."""
    for text in changes:
        try:
            changed = ruleset_from(text)
        except RulesError:
            continue
        for language in LANGUAGES:
            if numbered_rules(changed, language) == numbered_rules(load_ruleset(game), language):
                before = markdown(shipped(game, language, "card"))
                assert markdown(write(changed, language, "card")) != before
        return
    with pytest.raises(RulesError, match=r"cannot be dealt|seats|deal"):
        ruleset_from(changes[0])
