"""Sentences for rules that have no words."""

import re

import pytest
from attrs import evolve

from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.words.sentences import account
from tarneeb_dsl.words.translator import Translator
from tests.handbook.reading import LANGUAGES, WORDS_LINE, clauses, rules_text, ruleset_from
from tests.support import GAMES, ROOT, TARNEEB_VARIANTS


def sentence(rules, language="en", base="tarneeb"):
    book = ruleset_from(f"ruleset ours extends {base}\n{rules}\n").model
    return Translator(book, language).describe([it for it in book.parts if it.origin == "ours"][-1])


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (
            "rule r on bid\n  when bidder exists\n  must number <= the contract + 2",
            "When someone has bid, the player may bid only if the number bid is at most the "
            "contract plus 2.",
        ),
        (
            "rule r on call\n  when player == dealer and bidder is none\n"
            "  must move is bid and number == 8",
            "When the player is the dealer and nobody has bid, the player must bid 8.",
        ),
        (
            "rule r on pass\n  when count(hand[player] of A) > 2\n  never",
            "When the player holds at least 3 cards of rank ace, the player may not pass.",
        ),
        (
            "rule r on bid\n  must not (number < 9 or hand[player] of S is empty)",
            "The player may bid only if the number bid is at least 9 and the player holds at "
            "least 1 card of spades ♠.",
        ),
        (
            "rule r on bid\n  must number == 7 or number > 9 and player != dealer",
            "The player may bid only if the number bid is 7 or (the number bid is more than 9 "
            "and the player is not the dealer).",
        ),
        (
            "rule r on trump\n  must choice in {H, NT}",
            "The player may name trump only if the choice named is hearts ♥ or no trump.",
        ),
        (
            "rule r on play\n  after follow_suit\n  must card.suit != H if able",
            "The player may play a card only if the suit of the card is not hearts ♥. If no "
            "choice meets this, the rule does not apply. The rule “following suit” comes first.",
        ),
        (
            "case c of bidders_points overrides failed when taken == 0 and contract != 13: -20",
            "When the number of tricks that the bidders take is 0 and the contract is not 13, "
            "the score of the bidders goes down by 20 points. This overrides the rule “failed”.",
        ),
        (
            "replace define first_leader = partner(the bidder)",
            "The leader to the first trick is the bidder's partner.",
        ),
        (
            "replace phase dealing: deal 5, 4, 4 each from dealer",
            "Starting with the dealer, each player is dealt 5 cards, then 4 cards, then 4 cards.",
        ),
        (
            "effect e after bidding\n  when contract == 7\n  void deal",
            "After “auction”: when the contract is 7, the deal is void.",
        ),
    ],
)
def test_an_english_sentence(rules, expected):
    assert sentence(rules) == expected


def test_a_rule_on_only_some_of_the_moves_does_not_say_must():
    said = sentence("rule r on bid, double\n  must move is bid", base="egyptian")
    assert said == "The player may bid or double only if the choice is to bid."


def test_arabic_verbs_and_counts_agree_with_their_nouns():
    rule = "rule r on play\n  when count(hand[player] of H) == 2\n  must card.suit == H"
    assert sentence(rule, "ar") == (
        "عندما يحمل اللاعب ورقتين من الكبة ♥ بالضبط، "
        "لا يجوز للاعب أن يلعب ورقة إلا بشرط أن تكون سلسلة الورقة هي الكبة ♥."
    )
    assert "أن يزيد العدد المطلوب على 8" in sentence("rule r on bid\n  must number > 8", "ar")


def test_a_persian_sentence():
    assert sentence("rule r on bid\n  when player == dealer\n  must number <= 10", "fa") == (
        "اگر بازیکن همان دست‌دهنده باشد، "
        "بازیکن فقط در صورتی می‌تواند بخواند که عدد خوانده‌شده بیشتر از ۱۰ نباشد."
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


def test_state_without_a_term_is_shown_as_written_with_a_warning():
    rules = """
        ruleset ours extends tarneeb
        state jumps: int
        define limit: int = 2 - jumps
        effect count_jumps after bid: jumps += 1
        rule few_jumps on bid
          must limit > 0
        """
    document = write(ruleset_from(rules), layout="card")
    sources = [it.source for it in clauses(document) if it.source]
    assert sorted(sources) == [
        "define limit: int = 2 - jumps",
        "effect count_jumps after bid: jumps += 1",
        "rule few_jumps on bid\n  must limit > 0",
    ]
    assert [it.span.line for it in document.warnings] == [5, 3, 4]

    named = rules.replace("jumps: int", 'jumps: int\n          en term "number of jumps"')
    document = write(ruleset_from(named), layout="card")
    assert "only if (2 minus the number of jumps) is more than 0" in rules_text(document)
    assert document.warnings == []


def test_a_define_that_a_sentence_names_is_explained():
    rules = """
        ruleset ours extends tarneeb
        define is_strong(s: seat): bool = count(hand[s] of A) >= 2
          en term "strong hand"
        rule only_the_strong on bid
          must is_strong(player)
        """
    assert (
        "only if “strong hand” applies to the player.\n"
        "“strong hand” applies to the player if, and only if, the player holds at least 2 cards"
    ) in rules_text(write(ruleset_from(rules), layout="card"))


def test_a_replaced_define_is_told_though_a_tell_quotes_it():
    rules = "ruleset ours extends tarneeb\nreplace define lost = 13 - taken\n"
    assert "the defenders take is 13 minus" in rules_text(write(ruleset_from(rules), layout="card"))


def test_a_missing_translation_falls_back_to_a_made_sentence_with_a_warning():
    rules = 'ruleset ours extends tarneeb\nrule low on bid\n  must number < 12\n  en "Bid low."\n'
    document = write(ruleset_from(rules), "ar", "card")
    assert "أن يقلّ العدد المطلوب عن 12" in rules_text(document)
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
            if part.kind not in ("tell", "question", "display"):
                assert translator.describe(part) or part.words, part


def test_a_ruling_without_a_translation_is_kept_with_a_warning():
    rules = 'ruleset ours extends tarneeb\nnote cutting\n  en note "Nobody cuts."\n'
    document = write(ruleset_from(rules), "fa")
    assert "Nobody cuts." in rules_text(document)
    assert ["not in `fa`" in it.message for it in document.warnings] == [True]
