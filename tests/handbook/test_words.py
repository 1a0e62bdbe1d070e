"""Languages as data, counting, the checks on words, and what `run` and refusals say."""

import re
import string
import tomllib
from collections import Counter

import pytest

from tarneeb_dsl import IllegalMove, RulesError, load
from tarneeb_dsl.compiler.check.words import NOUNS
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.refusals import refusal
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.words.language import language_codes, language_named
from tarneeb_dsl.words.refusals import plainly
from tarneeb_dsl.words.translator import Translator
from tests.handbook.reading import LANGUAGES, rules_text, ruleset_from
from tests.support import ROOT, command

FOLDER = ROOT / "tarneeb_dsl" / "words" / "languages"


def translator(language):
    return Translator(load_ruleset("tarneeb").model, language)


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        ((1, "trick"), "أكلة واحدة"),
        ((2, "trick"), "أكلتين"),
        ((2, "trick", "subject"), "أكلتان"),
        ((3, "trick"), "3 أكلات"),
        ((3, "trick", "spelt"), "ثلاث أكلات"),
        ((11, "trick", "spelt"), "إحدى عشرة أكلة"),
        ((13, "trick"), "13 أكلة"),
        ((1, "player", "subject"), "لاعب واحد"),
        ((4, "player", "spelt"), "أربعة لاعبين"),
        ((13, "player"), "13 لاعبًا"),
        ((100, "player"), "100 لاعب"),
        ((103, "point"), "103 نقاط"),
        ((152, "point"), "152 نقطة"),
        ((-9, "point"), "\u2066-9\u2069 نقاط"),
        ((-2, "point"), "\u2066-2\u2069 نقطة"),
    ],
)
def test_arabic_counts(count, expected):
    assert translator("ar").count(*count) == expected


def test_english_and_persian_counts():
    assert [translator("en").count(n, "trick") for n in (0, 1, 2)] == [
        "0 tricks",
        "1 trick",
        "2 tricks",
    ]
    assert translator("fa").count(47, "trick") == "۴۷ دست"


def test_cards_and_signs_are_isolated_only_in_right_to_left_text():
    assert translator("en").cards(["KH", "TS"]) == "K♥ 10♠"
    assert translator("ar").cards(["KH", "TS"]) == "\u2066K♥\u2069 \u206610♠\u2069"
    assert translator("fa").number(16, signed=True) == "\u2066+۱۶\u2069"


def dotted_keys(table):
    for key, value in table.items():
        yield from (
            (f"{key}.{it}" for it in dotted_keys(value)) if isinstance(value, dict) else [key]
        )


def fields(pattern):
    return {name for _, name, _, _ in string.Formatter().parse(pattern) if name}


@pytest.mark.parametrize("code", ["ar", "fa"])
def test_a_shipped_language_has_every_phrase_and_asks_for_no_other_values(code):
    english, own = language_named("en").data, language_named(code).data
    areas = ("handbook.", "frame.", "equipment.", "refusal.")
    for key, pattern in english.items():
        if key.removeprefix("phrases.").startswith(areas) and not key.endswith(("_short", "_no")):
            assert fields(own[key]) <= fields(pattern) | {"verb"}, key
    assert all(f"nouns.{noun}.forms" in own for noun in NOUNS)


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_two_files_of_a_language_give_the_same_phrase(code):
    files = (path.read_text(encoding="utf-8") for path in (FOLDER / code).glob("*.toml"))
    keys = Counter(key for text in files for key in dotted_keys(tomllib.loads(text)))
    assert [key for key, times in keys.items() if times > 1] == []


def test_a_fourth_language_takes_only_data(tmp_path, monkeypatch):
    (tmp_path / "ru").mkdir()
    (tmp_path / "ru" / "language.toml").write_text(
        """
        grammar.forms = ["one", "few", "many"]
        counts = { one = "{n} {one}", few = "{n} {few}", other = "{n} {many}" }
        phrases.handbook.scoring = "Подсчёт очков"
        """,
        encoding="utf-8",
    )
    monkeypatch.setenv("TARNEEB_DSL_LANGUAGES", str(tmp_path))
    ruleset = ruleset_from("""
        ruleset ours extends tarneeb
        words for term point
          ru term "очко", "очка", "очков"
        words for define winners
          ru "Игра идёт до {target: point}, а не до {32: point} или {35: point}."
        """)
    document = write(ruleset, "ru", "card")
    assert "ru" in language_codes()
    assert "Подсчёт очков" in [section.title for section in document.sections]
    assert "до 31 очко, а не до 32 очка или 35 очков" in rules_text(document)
    assert "A bid must be higher than the last one." in rules_text(document)


@pytest.mark.parametrize(
    ("rules", "hint"),
    [
        ('rule r on bid\n  must number <= target\n  en "At most 31."', "`{target}`"),
        ('rule r on bid\n  must number <= 9\n  fa "حداکثر ۹."', "define NAME = 9"),
        ('replace case made of bidders_points when is_made: 20\n  en "It scores 20."', "`{value}`"),
        ('replace case made of bidders_points when is_made: 20\n  en "It scores 16."', "`{value}`"),
        (
            'replace case failed of bidders_points when not is_made: -5\n  ar "يخسر ٥."',
            "`{-value}`",
        ),
        (
            "option floor = -31\nrule r on bid\n  must score[player] in floor..target\n"
            '  en "Not below -31."',
            "`{floor}`",
        ),
        ('case c of next_dealer when contract == 13: dealer\n  en "After 13."', "NAME = 13"),
        ('rule r on bid\n  must number <= 9\n  en "Agreed in 2019."', None),
        ('rule r on play\n  must card.rank != 9\n  en "Not the 9♠."', None),
    ],
)
def test_a_typed_number_is_warned_of(rules, hint):
    warnings = ruleset_from(f"ruleset ours extends tarneeb\n{rules}\n").warnings
    assert [hint in it.hint for it in warnings] == [True] * bool(hint)


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ('en "Up to {targit}."', "target"),
        ('en "Up to {contract}."', "changes in play"),
        ('en "Up to {target: pint}."', "point"),
        ('en "Up to {target: point bold}."', "not a style"),
        ('ar term x "كلمة"', "not a gender"),
        ('win bidders "kaboot"', "neither a step nor words"),
        ('en "One.", "Two."', "one text"),
    ],
)
def test_a_mistake_in_words_is_an_error(words, problem):
    with pytest.raises(RulesError, match=problem):
        ruleset_from(f"ruleset ours extends tarneeb\nnote n\n  {words}\n")


def refused(language, typed, *moves):
    ruleset = load_ruleset("tarneeb")
    hands = [[rank + suit for rank in "23456789TJQKA"] for suit in "CDHS"]
    match = Match(ruleset, set_up(ruleset, 0, 3, [{"hands": hands}]))
    for move in moves:
        match.act(ruleset.moves.read(move))
    return plainly(refusal(ruleset, match.state, typed), Translator(ruleset.model, language))


def test_a_refusal_is_plain_for_a_player():
    auction = ["bid 7", "pass", "pass", "pass", "trump S"]
    assert refused("en", "play KS", *auction) == "K♠ is not in the player's hand."
    assert refused("en", "bid 7", "bid 8") == "A bid must be higher than the last one."
    assert refused("en", "bid 14").endswith("`bid` takes a number from 7 to 13.")
    assert refused("en", "pass 2").endswith("`pass` stands alone.")
    assert refused("ar", "bid 7", "bid 8") == "يجب أن يكون كل طلب أعلى من الطلب الذي قبله."
    assert "در میان برگ‌های این بازیکن نیست" in refused("fa", "play KS", *auction)


def test_an_illegal_move_in_python_names_the_rule():
    game = load("tarneeb").new_game(seed=1)
    game.apply("bid 8")
    with pytest.raises(IllegalMove, match="`bids_rise`: A bid must be higher"):
        game.apply("bid 8")


@pytest.mark.parametrize("game", ["egyptian", "hokm_2p"])
@pytest.mark.parametrize("language", ["ar", "fa"])
def test_run_speaks_the_language(game, language):
    told = command("run", game, "--seed", 3, "--max-deals", 2, "--verbose", "--lang", language)
    assert told.exit_code == 0
    assert re.findall("[a-z]{2,}", told.stdout.replace("--max-deals", "")) == []


def test_a_verbose_run_gives_each_trick_one_line():
    told = command("run", "dealer_forced_bid", "--seed", 1, "--max-deals", 1, "--verbose").stdout
    tricks = re.findall(r"Trick: (?:seat \d: \w+[♣♦♥♠]\W+){4}Trick (\d+) goes to seat \d\.\n", told)
    assert tricks == [str(number) for number in range(1, 14)]
    assert told.count("is dealt") == 4


def test_a_faulty_phrase_of_a_new_language_is_named(tmp_path, monkeypatch):
    (tmp_path / "de").mkdir()
    (tmp_path / "de" / "telling.toml").write_text('phrases.seat = "Platz {nummer}"')
    monkeypatch.setenv("TARNEEB_DSL_LANGUAGES", str(tmp_path))
    with pytest.raises(RulesError, match=r"(?s)`seat` of the language `de`.*\{number\}"):
        translator("de").seat(1)


@pytest.mark.parametrize("column", range(3), ids=LANGUAGES)
def test_the_placeholders_in_the_manual_come_out_as_it_says(column):
    page = (ROOT / "docs/guides/handbooks.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\{.*?\})`[^|]*\| (.*) \|$", page, re.MULTILINE)
    language = LANGUAGES[column]
    words = " ; ".join(placeholder for placeholder, _ in rows)
    book = ruleset_from(f'ruleset ours extends tarneeb\nnote n\n  {language} "{words}"\n').model
    said = Translator(book, language).words(book.part("n", "note")).split(" ; ")
    assert len(rows) == 10 and said == [cells.split(" | ")[column] for _, cells in rows]
