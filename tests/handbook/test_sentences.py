"""Sentences for rules that have no words."""

import re

import pytest
from attrs import evolve

from tarneeb_dsl import limits
from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.words.sentences import account
from tarneeb_dsl.words.translator import Translator
from tests.handbook.reading import LANGUAGES, WORDS_LINE, clauses, rules_text, ruleset_from
from tests.support import GAMES, ROOT, TARNEEB_VARIANTS


def sentence(rules, language="en", base="tarneeb"):
    book = ruleset_from(f"ruleset ours extends {base}\n{rules}\n").model
    last = max((it for it in book.parts if it.origin == "ours"), key=lambda it: it.span.start)
    return Translator(book, language).describe(last)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (
            "rule r on bid\n  when bidder exists\n  must number <= the contract + 2",
            "When someone has bid, a player may not raise the bid by more than 2.",
        ),
        (
            "rule r on call\n  when player == dealer and bidder is none\n  must move is bid and"
            " number == 8",
            "When nobody has bid, the dealer must bid 8.",
        ),
        (
            "rule r on pass\n  when count(hand[player] of A) > 2\n  never",
            "A player who holds more than 2 aces may not pass.",
        ),
        (
            "rule r on bid\n  must not (number < 9 or hand[player] of S is empty)",
            "A player may bid only if the number bid is 9 or more and they hold a spade.",
        ),
        (
            "rule r on bid\n  must number == 7 or number > 9 and player != dealer",
            "A player may only bid 7, unless the number bid is more "
            "than 9 and they are not the dealer.",
        ),
        (
            "rule r on trump\n  must choice in {H, NT}",
            "The bidder must name hearts or no trump.",
        ),
        (
            "rule r on play\n  after follow_suit\n  must card.suit != H if able",
            "A player may not play a heart, unless they have no other choice. The rule of"
            " following suit comes first.",
        ),
        (
            "case c of bidders_points overrides failed when taken == 0 and contract != 13: -20",
            "If the bidders take no trick, they lose 20 points, unless the contract is 13. "
            "This overrides the rule “failed”.",
        ),
        (
            "replace define first_leader = partner(the bidder)",
            "The bidder's partner leads to the first trick.",
        ),
        (
            "replace phase dealing: deal 5, 4, 4 each from dealer",
            "Starting with the dealer, each player is dealt 5 cards, then 4 cards, then 4 cards.",
        ),
        (
            "effect e after bidding\n  when contract == 7\n  void deal",
            "After the auction, if the contract is 7, the deal is void and nobody scores.",
        ),
        (
            "adjust a of bidders_points when trump == NT: points * 2",
            "In no trump, the bidders' score for the deal is doubled, win or lose.",
        ),
        (
            "replace define rank_of(c) = if c.rank == A then 1 else c.rank",
            "The ace ranks lowest, below the 2; the other cards keep their usual order.",
        ),
        (
            "rule r on pass\n  when score[player] + 20 <= score[next(player)]\n  never",
            "A player whose opponents are ahead by at least 20 points may not pass.",
        ),
        (
            "rule r on play\n  when led exists and hand[player] of led is empty\n  must "
            "suit_of(card) == trump if able",
            "A player who cannot follow suit must play a trump if they can.",
        ),
        (
            "effect e after dealing\n  when any(count(c in hand[s] where c.rank >= J) == 0 for"
            " s in seats)\n  void deal",
            "After the cards are dealt, if any player holds no jack, queen, king or ace, the "
            "deal is void and nobody scores.",
        ),
        (
            "state doubled: bool\nmove double is a call: doubled = true\nadjust a of "
            "bidders_points when doubled: points * 2",
            "If someone doubles, the bidders' score for the deal is doubled, win or lose.",
        ),
        (
            "phase p after naming_trump\n  turns once from dealer: ask player to pass",
            "After trump is named, starting with the dealer, each player must pass.",
        ),
    ],
)
def test_an_english_sentence(rules, expected):
    assert sentence(rules) == expected


def test_a_rule_on_only_some_of_the_moves_does_not_say_must():
    said = sentence("rule r on bid, double\n  must move is bid", base="egyptian")
    assert said == "A player may bid or double only if the choice is to bid."


def test_arabic_verbs_and_counts_agree_with_their_nouns():
    rule = "rule r on play\n  when count(hand[player] of H) == 2\n  must card.suit == H"
    assert sentence(rule, "ar") == (
        "عندما يحمل اللاعب ورقتين من الكبة ♥ بالضبط، على اللاعب أن يلعب ورقة من الكبة ♥."
    )
    assert "لا يجوز للاعب أن يطلب 8 أو أقل" in sentence("rule r on bid\n  must number > 8", "ar")


def test_a_persian_sentence():
    assert sentence("rule r on bid\n  when player == dealer\n  must number <= 10", "fa") == (
        "دست‌دهنده نمی‌تواند بیشتر از ۱۰ بخواند."
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_tarneeb_variants_read_as_sentences_without_their_words(language):
    book = load_ruleset(*TARNEEB_VARIANTS).model
    cases = [case for score in book.scores for case in (*score.cases, *score.adjustments)]
    bare = {part: evolve(part, words=()) for part in (*book.rules, *cases)}
    scores = [
        evolve(
            it,
            cases=tuple(map(bare.get, it.cases)),
            adjustments=tuple(map(bare.get, it.adjustments)),
        )
        for it in book.scores
    ]
    translator = Translator(evolve(book, scores=tuple(scores)), language)
    told = [account(part, translator) for part in bare.values()]
    assert len(told) >= 18 and {it.how for it in told} == {"made"}
    assert len({it.text for it in told}) == len(told)
    for it in told:
        assert it.text.endswith(".") and not re.search("[_=<>{}]", it.text)
        assert language == "en" or not re.search("[a-z]", it.text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_variant_file_without_any_words_loses_no_rule(language):
    text = WORDS_LINE.sub("", (ROOT / "rulesets" / "lebanese.rules").read_text(encoding="utf-8"))
    document = write(ruleset_from(text), language, "card")
    told = [it for clause in clauses(document) for it in (clause, *clause.exceptions)]
    assert [bool(it.text) for it in told if it.is_variant] == [True, True]
    assert document.warnings == []


def test_that_some_player_lacks_a_card_is_not_said_as_that_all_do():
    rule = "effect e after dealing\n  when {}(hand[s] of A is empty for s in seats)\n  void deal"
    assert "لا يحمل لاعب ما أي ورقة" in sentence(rule.format("any"), "ar")
    assert "لا يحمل أي لاعب أي ورقة" in sentence(rule.format("all"), "ar")


@pytest.mark.long
@pytest.mark.parametrize("language", ["ar", "fa"])
def test_an_english_name_stands_only_in_the_glossary(language):
    document = write(
        ruleset_from("""
        ruleset ours extends tarneeb
        match state fails[team]: int
        move give-up is a call: fails[player] += 2, void deal
        rule three_strikes on give-up
          must fails[player] < 3
        """),
        language,
    )
    assert not re.search("[a-z]", rules_text(document))
    assert "give-up" in str(document.sections[0].blocks) and not document.warnings


def test_a_rule_that_no_frame_fits_is_shown_as_written_with_a_warning():
    rule = "rule odd on play\n  must card.rank + A > tricks_played if able"
    document = write(ruleset_from(f"ruleset ours extends tarneeb\n{rule}\n"), layout="card")
    assert [it.source for it in clauses(document) if it.source] == [rule]
    assert [it.span.line for it in document.warnings] == [2]


def test_a_define_that_a_sentence_names_is_explained():
    rules = """
        ruleset ours extends tarneeb
        define aces(s: seat): int = count(hand[s] of A)
          en term "strength"
        rule only_the_strong on bid
          must aces(player) >= 2
        """
    assert (
        "only if their strength is 2 or more.\n"
        "A player's strength is the number of aces in their hand."
    ) in rules_text(write(ruleset_from(rules)))


def test_a_replaced_define_is_written_out_wherever_words_stood_for_it():
    text = rules_text(write(ruleset_from("ruleset ours extends tarneeb\nreplace define lost = 3")))
    assert "If the bid fails, the defenders score 3 points." in text
    assert "each of their own tricks" not in text


def test_the_deepest_nesting_gets_a_handbook():
    deep = "tricks_played" + "".join(f" + {it}" for it in range(limits.NESTING - 10))
    rules = f"ruleset ours extends tarneeb\nadjust a of bidders_points when {deep} > 3: points + 1"
    assert "score an extra point" in rules_text(write(ruleset_from(rules), layout="card"))


def test_a_missing_translation_falls_back_to_a_made_sentence_with_a_warning():
    rules = 'ruleset ours extends tarneeb\nrule low on bid\n  must number < 12\n  en "Bid low."\n'
    document = write(ruleset_from(rules), "ar", "card")
    assert "لا يجوز للاعب أن يطلب 12 أو أكثر" in rules_text(document)
    assert [it.message for it in document.warnings] == [
        "rule `low` has no words in `ar`, so a sentence was made for it"
    ]


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_every_part_of_every_game_can_be_described(game):
    book = load_ruleset(game).model
    for language in LANGUAGES:
        translator = Translator(book, language)
        for part in book.parts:
            starts_each_deal_empty = part.kind == "state" and not part.lasting and part.initial <= 0
            if part.kind not in ("tell", "question", "display") and not starts_each_deal_empty:
                assert translator.describe(part) or part.words, part


def test_a_ruling_without_a_translation_is_kept_with_a_warning():
    rules = 'ruleset ours extends tarneeb\nnote cutting\n  en note "Nobody cuts."\n'
    document = write(ruleset_from(rules), "fa")
    assert "Nobody cuts." in rules_text(document)
    assert ["not in `fa`" in it.message for it in document.warnings] == [True]
