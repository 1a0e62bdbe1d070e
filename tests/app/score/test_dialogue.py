import json
from pathlib import Path

import pytest

from tarneeb_dsl.words.language import language_named
from tests.support import ROOT, command

SAVED = Path("tarneeb-score.json")


def typing(answers, *arguments, rules="tarneeb"):
    return command("score", rules, *arguments, input=answers.replace("/", "\n") + "\n")


def resumed(path=SAVED, *arguments, rules="tarneeb"):
    told = command("score", rules, "--resume", path, "--json", *arguments)
    assert told.exit_code == 0, told.stderr
    return json.loads(told.stdout)


def test_the_dialogue_in_the_manual():
    page = (ROOT / "docs/guides/score.md").read_text(encoding="utf-8")
    call, shown = page.split("```text\n")[1].split("```")[0].split("\n...\n")
    answers = "/".join(line.split(") ")[-1] for line in shown.splitlines() if "?" in line)
    assert shown in typing(answers, *call.split()[4:]).stdout


def test_a_wrong_answer_is_explained_and_asked_again():
    told = typing("7/3/0/lots/6/8/9")
    assert "`7` is not a player" in told.stdout
    assert "`lots` is not an answer" in told.stdout
    assert "6 is impossible" in told.stdout
    assert resumed()["scores"] == [9, 0, 9, 0]


def test_undo_takes_back_an_answer_then_a_deal_then_the_dealer():
    typing("3/0/8/9/1/9/undo/undo/undo/undo/undo/2/1/7/7")
    sheet = resumed()
    assert (sheet["deals"], sheet["scores"], sheet["next_dealer"]) == (1, [0, 7, 0, 7], 3)


def test_the_winning_deal_can_be_undone_after_resuming():
    assert "Seats 0 and 2 won after 2 deals." in typing("3/0/13/13/0/7/7").stdout
    assert resumed()["winners"] == [0, 2]
    typing("undo", "--resume", SAVED)
    assert (resumed()["scores"][0], resumed()["winners"]) == (26, [])


def test_stopping_in_the_middle_of_a_deal_keeps_the_deals_before():
    assert str(SAVED) in typing("3/0/8/9/1/9/quit").stdout
    typing("1/9/9", "--resume", SAVED)
    assert resumed()["scores"] == [9, 9, 9, 9]


def test_variants_options_and_names_are_resumed():
    choices = ["--with", "egyptian", "--set", "target=20", "--names", "Ali,Samir,Cyrus,Dana"]
    typing("d/s/undo/ali/8/9/2", *choices)
    told = typing("Cy/7/7/1", "--resume", SAVED)
    assert "Ali and Cyrus won after 2 deals." in told.stdout
    assert resumed(SAVED, "--set", "target=41")["winners"] == []


def test_a_sheet_is_never_written_over():
    typing("3/0/8/9")
    typing("3/1/7/7")
    assert resumed()["scores"] == [9, 0, 9, 0]
    assert resumed("tarneeb-score-2.json")["scores"] == [0, 7, 0, 7]
    assert typing("3/1/7/7", "--save", SAVED).exit_code == 2
    assert resumed()["scores"] == [9, 0, 9, 0]


def test_a_spreadsheet_adds_to_a_saved_sheet_only_if_all_of_it_is_sound():
    typing("3/0/8/9")
    rows = "deal,who_bid,bid_made,tricks_taken\n2,1,7,8\n"
    for text, status in ((rows + "3,1,7,99", 1), (rows, 0), (rows, 1)):
        Path("more.csv").write_text(text)
        assert typing("", "--resume", SAVED, "--from", "more.csv").exit_code == status
    assert resumed()["scores"] == [9, 8, 9, 8]


def test_a_failure_to_save_does_not_stop_the_game(monkeypatch):
    def full_disk(descriptor):
        raise OSError("No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    monkeypatch.setenv("HOME", str(Path.cwd()))
    told = typing("3/0/8/9/0/7/7", "--save", "x.json")
    assert "NOT saved" in told.stderr and told.exit_code == 2
    assert ("16" in told.stdout, "is saved" in told.stdout) == (True, False)


def test_forced_answers_are_filled_in_and_enter_means_nobody():
    told = typing("0/2/king/1/", rules="trix")
    assert "Owner of the kingdom: seat 2" in told.stdout
    assert resumed("trix-score.json", rules="trix")["scores"] == [0, -75, 0, 0]
    told = typing("3/4", rules="hokm")
    assert "Hakem: seat 0" in told.stdout
    assert resumed("hokm-score.json", rules="hokm")["scores"] == [0, 1, 0, 1]


def test_enter_alone_does_not_void_a_deal():
    assert "needs an answer" in typing("3//").stdout
    assert not SAVED.exists()


@pytest.mark.parametrize(
    ("language", "rules", "answers", "said"),
    [
        ("ar", "baloot", "٣/١/تراجع/٠/حكم/١/١٠٥/لا أحد//خروج", "كم بنطًا أخذ المشترون"),
        ("fa", "shelem", "۳/۱/برگشت/۰/۱۲۰/۱۲۵/خروج", "تعهد چند بود؟"),
    ],
)
def test_it_speaks_and_understands_the_players_language(language, rules, answers, said):
    assert said in typing(answers, "--lang", language, rules=rules).stdout
    expected = {"baloot": [10, 6], "shelem": [125, 40]}[rules]
    assert resumed(f"{rules}-score.json", rules=rules)["scores"][:2] == expected


@pytest.mark.parametrize("language", ["ar", "fa"])
def test_every_phrase_is_translated(language):
    phrases = {key for key in language_named("en").data if key.startswith("phrases.score.")}
    assert phrases
    assert phrases <= set(language_named(language).data)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text[:60], "is not a saved score sheet"),
        (lambda text: "[]", "not a sheet that `score` has saved"),
        (lambda text: text.replace('sheet": 1', 'sheet": 3'), "another version"),
        (lambda text: text.replace('"dealer": 3', '"dealer": 9'), '"dealer" is not a seat'),
        (lambda text: text.replace('"dealer": 3', '"dealer": "x"'), '"dealer" is not as'),
        (lambda text: text.replace('"players": []', '"players": [1]'), '"players" is not as'),
        (lambda text: text.replace('"bid_made": 8', '"bid_made": 3'), "deal 1: column `bid_made`"),
        (lambda text: text.replace('"bid_made"', '"bad"'), "no question `bad`"),
    ],
)
def test_a_damaged_sheet_is_refused_and_left_alone(change, words):
    typing("3/0/8/9")
    SAVED.write_text(damaged := change(SAVED.read_text()))
    told = typing("0/7/7", "--resume", SAVED)
    assert (told.exit_code, SAVED.read_text()) == (1, damaged)
    assert words in told.stderr


def test_a_corrected_sheet_is_scored_again_with_a_warning():
    typing("3/0/8/9")
    SAVED.write_text(SAVED.read_text().replace('"tricks_taken": 9', '"tricks_taken": 10'))
    assert "from deal 1 on" in typing("quit", "--resume", SAVED).stderr
    assert resumed()["scores"] == [10, 0, 10, 0]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--names", "A,B,C"], "3 players are named for 4 seats"),
        (["--names", "A,B,C,a"], "`a` would not tell"),
        (["--names", "A,B,C,1"], "`1` would not tell"),
        (["--names", "A,B,C,undo"], "`undo` would not tell"),
        (["--dealer", "4"], "`4` is not a player"),
        (["--save", "no/such.json"], "no such folder"),
        (["--resume", "missing.json"], "cannot read missing.json"),
        (["--resume", SAVED, "--with", "egyptian"], "a sheet for tarneeb, not for tarneeb with"),
        (["--resume", SAVED, "--dealer", "1"], "leave out --dealer"),
    ],
)
def test_a_wrong_call_is_named(arguments, words):
    typing("3/0/8/9")
    told = typing("", *arguments)
    assert told.exit_code == 2
    assert words in told.stderr


GAME = """
ruleset ours extends tricks
table 4 seats, partners opposite
deck 2..A
hands of 13
each deal: deal 13 each, playing
score taken to each t in teams
  case each_trick: 13 / tricks_of(t)
define winners = {t in teams where score[t] >= 20}
"""


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("", "no `question`"),
        ("question won for s in seats: tricks[s] in 0..13", "divides by zero"),
        ("question won: tricks_played in 0..13\n  must answer > 13", "no answer to it is possible"),
    ],
)
def test_rules_that_cannot_score_are_blamed(more, words):
    Path("ours.rules").write_text(GAME + more)
    told = typing("0/0/0/0/0", rules="ours.rules")
    assert told.exit_code == 1
    assert words in told.stderr
