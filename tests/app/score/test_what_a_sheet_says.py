"""What the screen, the printouts and the standings say of a sheet."""

import json
from pathlib import Path

import pytest

from tarneeb_dsl.words.language import language_named
from tests.app.score.test_dialogue import typing
from tests.app.score.test_incidents import NAMES, from_csv, sheet_of
from tests.support import command

# Deal 2 is corrected so that it wins, 26 + 7, and deal 3 follows the win.
WON_EARLIER = "3/0/13/13/1/7/7/1/7/8/correct 2//0//"


def printed(*arguments, suffix="md"):
    assert command("score", "--resume", "s.json", "-o", f"s.{suffix}", *arguments).exit_code == 0
    return Path(f"s.{suffix}").read_text()


def test_a_correction_keeps_the_old_entry_and_the_deal_after_the_win():
    sheet = sheet_of(WON_EARLIER, *NAMES)
    _, corrected, late = sheet["lines"]
    assert sheet["result"] == "Rana and Huda won after 2 deals."
    assert "Before correction: [bidder: Samir, bid: 7" in corrected["text"]
    assert late["dealer"] == 1
    assert late["text"].startswith("Bidder: Samir, bid: 7") and "8. (!)" in late["text"]
    assert "deal 3 is not counted, because the match" in command("standings", "s.json").stdout
    assert json.loads(from_csv(printed(suffix="csv")).stdout)["lines"][2] == late


def test_every_correction_of_a_deal_is_remembered():
    [line] = sheet_of("3/pass/correct 1//0/7/7/correct 1////8")["lines"]
    assert line["text"].count("Before correction") == 2
    assert "nobody" in line["text"]


def test_printouts_isolate_a_label_and_names_in_another_script():
    sheet_of("3/0/7/7/time", "--names", "علي,منى,عمر,لينا", "--label", "الطاولة ٢")
    command("standings", "s.json", "-o", "standings.md")
    assert "\u2068الطاولة ٢\u2069" in printed()
    for page in (printed(), Path("standings.md").read_text()):
        assert page.count("علي") == page.count("\u2068علي\u2069") > 0


@pytest.mark.parametrize("language", ["en", "ar", "fa"])
def test_a_sheet_resumes_in_its_language_with_the_target_a_key_and_void_deals(language):
    typing("3/pass/0/7/7", "--save", "s.json", "--lang", language, "--set", "target=41")
    words = language_named(language)
    for shown in (typing("quit", "--resume", "s.json").stdout, printed()):
        assert words.number(41) in shown
        assert words.say("score.lines.key") in shown
        assert words.say("score.lines.void") in shown
        assert words.say("score.lines.total", total=7, gain=7) in shown
    assert "Void deal" in printed("--lang", "en")


def test_the_player_at_fault_is_named_and_read_back():
    sheet = sheet_of("3/revoke/huda/1/8/penalty kar/2/late/penalty/1/2/late", *NAMES)
    revoke, of_one, of_both = (it["text"] for it in sheet["lines"])
    assert "Revoke by Huda (Rana and Huda)" in revoke
    assert of_one == "Penalty against Karim (Samir and Karim): late"
    assert of_both == "Penalty against Samir and Karim: late"
    assert json.loads(from_csv(printed(suffix="csv")).stdout) == sheet


def test_an_impossible_deal_is_kept_as_written_and_the_standings_say_that_it_counts():
    told = typing("3/0/7/14/keep/time", "--save", "s.json", *NAMES).stdout
    assert "To keep it as it was written, type keep" in told
    assert "deal 1 is impossible by the rules, but" in command("standings", "s.json").stdout
