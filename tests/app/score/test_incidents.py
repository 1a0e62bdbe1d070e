"""What goes wrong at a table: penalties, misdeals, corrections and impossible deals."""

import json
from pathlib import Path

import pytest

from tarneeb_dsl.loading import load_ruleset
from tests.app.score.test_dialogue import SAVED, resumed, typing
from tests.support import HOUSE_RULES, command

NAMES = ("--names", "Rana,Samir,Huda,Karim")


def sheet_of(answers, *arguments, rules="tarneeb"):
    typing(answers, "--save", "s.json", *arguments, rules=rules)
    return json.loads(command("score", "--resume", "s.json", "--json").stdout)


@pytest.mark.parametrize(
    ("rules", "answers", "scores", "deals", "dealer"),
    [
        ("tarneeb", "3/revoke/1/0/8", [8, -8], 1, 0),
        ("tarneeb", "3/0/9/revoke 0", [-9, 9], 1, 0),
        ("tarneeb", "3/revoke/1/nobody/undo/0/7/7", [7, 0], 1, 0),
        ("hokm", "3/revoke/1", [1, 0], 1, 3),
        ("hokm", "3/revoke/0", [0, 1], 1, 0),
        ("tarneeb", "3/0/misdeal/exposed card/1/7/7", [0, 7], 1, 0),
        ("tarneeb", "3/0/penalty/1/5/late/8/8", [8, -5], 1, 0),
        ("hearts", "3/penalty/1/5/late", [0, 5], 0, 3),
        ("tarneeb", "3/0/7/7/adjust/0/-2/miscounted", [5, 0], 1, 0),
        ("tarneeb", "3/0/7/7/adjust/0/24/carried over", [31, 0], 1, None),
        ("tarneeb", "3/dealer/1/0/7/7", [7, 0], 1, 2),
        ("tarneeb", "3/0/7/7/1/7/8/correct 1/miscounted///9", [9, 8], 2, 1),
        ("tarneeb", "3/0/7/7/1/7/8/remove/1", [0, 8], 1, 0),
        ("tarneeb", "3/0/7/7/1/7/8/remove/1/undo", [7, 8], 2, 1),
        ("tarneeb", "3/0/6/keep/6", [6, 0], 1, 0),
        ("tarneeb", "3/pass/0/eight/9 tricks", [9, 0], 2, 0),
    ],
)
def test_an_incident_is_scored_and_saved(rules, answers, scores, deals, dealer):
    sheet = sheet_of(answers, rules=rules)
    assert (sheet["scores"][:2], sheet["deals"], sheet["next_dealer"]) == (scores, deals, dealer)


def test_on_time_the_leaders_win_and_a_level_score_means_one_more_deal():
    sheet = sheet_of("3/0/7/7/1/7/7/time/1/7/8")
    assert (sheet["winners"], sheet["on_time"], sheet["deals"]) == ([1, 3], True, 3)


def test_a_deal_that_a_correction_puts_after_the_win_is_kept_and_not_counted():
    sheet = sheet_of("3/0/13/13/1/7/7/1/7/8/correct 2//0//")
    assert (sheet["scores"][:2], sheet["winners"], sheet["deals"]) == ([33, 0], [0, 2], 3)
    assert [bool(deal["mark"]) for deal in sheet["sheet"]] == [False, False, True]


def test_an_auction_that_the_rules_of_play_forbid_is_refused_with_the_rule():
    told = typing("3/nobody", rules="dealer_forced_bid").stdout
    assert "the dealer may not pass" in told
    assert not list(Path().glob("*.json"))
    # A dealer with a long suit may pass after all, and nobody knows the hands.
    assert sheet_of("3/nobody", "--with", "long_suit", rules="dealer_forced_bid")["deals"] == 1


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ("0/5/nobody/6", "winning bid"),
        ("0/5/nobody/4/3/1", "13"),
        ("0/5/1/2/0", "two"),
        # Seat 3 estimates first, but is asked last.
        ("2/5/nobody/6", "winning bid"),
    ],
)
def test_estimates_are_held_to_the_rules_of_play(answers, words):
    told = typing(f"3/{answers}", rules="estimation").stdout
    assert words in told.split("No legal calls lead to it.")[1].split("The answer can be")[0]


def test_a_rule_that_a_variant_removes_no_longer_binds_the_sheet():
    rules = Path("ours.rules")
    rules.write_text("ruleset ours extends estimation\nremove rule over_or_under\n")
    sheet = sheet_of("3/0/5/nobody/4/3/1/5/4/2", rules=rules)
    assert sheet["scores"] == [10 + 5 + 10, 10 + 4, -1, -1]


@pytest.mark.parametrize("rules", ["baloot", "saudi_baloot"])
def test_a_baloot_match_with_all_that_goes_wrong_is_entered_whole(rules):
    deals = {
        "0/hokm/1/105/nobody/nobody": [10, 6],
        "pass": [0, 0],
        "misdeal/a card fell/0/sun/qaid/1/0/10": [26 + 10, 0],
        "dealer/0/1/hokm/2/qaid/1/nobody": [2 * 16, 0],
        "2/sun/130/yes/nobody": [44, 0],
        "1/sun/1/40/0/4": [26 + 4, 0],
    }
    sheet = sheet_of("3/" + "/".join(deals), rules=rules)
    assert [deal["points"][:2] for deal in sheet["sheet"]] == list(deals.values())
    assert (sheet["scores"][:2], sheet["winners"]) == ([152, 6], [0, 2])


def test_kout_takes_a_penalty_against_a_team_of_three():
    sheet = sheet_of("5/0/7/yes/penalty/3/5/talking/time", rules="kout")
    assert (sheet["scores"], sheet["winners"]) == ([7, -5] * 3, [0, 2, 4])


def test_an_old_sheet_with_such_an_auction_opens_with_the_deal_marked():
    typing("3/nobody/0/7/7")
    SAVED.write_text(SAVED.read_text().replace('"tarneeb"', '"dealer_forced_bid"'))
    sheet = resumed(rules="dealer_forced_bid")
    assert [bool(deal["mark"]) for deal in sheet["sheet"]] == [True, False]
    assert sheet["scores"] == [7, 0, 7, 0]


def test_earlier_deals_take_the_neutral_answer_to_a_new_question():
    rules = Path("ours.rules")
    rules.write_text("ruleset ours extends tarneeb\n")
    sheet_of("3/0/8/9", rules=rules)
    rules.write_text(rules.read_text() + "state aces: int\nquestion aces: aces in 0..4\n")
    told = command("score", "--resume", "s.json", "--json")
    assert json.loads(told.stdout)["sheet"][0]["answers"]["aces"] == 0
    assert "no answer to “aces”" in told.stderr


def test_a_name_may_end_in_heh_for_teh_marbuta():
    assert sheet_of("3/فاطمه/7/7", "--names", "فاطمة,B,C,D")["scores"] == [7, 0, 7, 0]


def test_a_name_in_another_script_keeps_its_place_in_a_line():
    [line] = sheet_of("3/0/7/7", "--names", "فاطمة,B,C,D")["lines"]
    assert line["text"].startswith("Bidder: \u2068فاطمة\u2069, bid: 7")


def test_what_a_deal_prints_does_not_grow_with_the_match():
    deals = typing("3" + "/pass" * 40).stdout.split("dealt by")
    assert deals[20].count("\n") == deals[39].count("\n")


def test_a_penalty_has_its_section_in_the_handbook():
    section = command("handbook", "hokm").stdout.split("## Penalties")[1]
    assert "Ruling: We found no published penalty" in section


@pytest.mark.long
@pytest.mark.parametrize("name", [*HOUSE_RULES, "hokm_2p", "hokm_3p", "egyptian"])
def test_a_revoke_is_scored_under_each_house_rule_that_has_one(name):
    if "revoke" in typing("quit", rules=name).stdout:
        bidder_and_bid = "/0/8" if "tarneeb" in load_ruleset(name).model.lineage else ""
        told = typing(f"0/revoke/1{bidder_and_bid}/quit", "--json", rules=name)
        sheet = json.loads(told.stdout)
        assert sheet["sheet"][0]["points"][0] > sheet["sheet"][0]["points"][1]
        assert not sheet["winners"]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_exported_sheet_keeps_names_as_text_and_reads_back(suffix):
    answers = "3/0/6/keep/7/misdeal/=A1/revoke/1/1/8/penalty/0/2/late/dealer/3/pass/time"
    sheet = sheet_of(answers, "--names", "=SUM(A1),@b,1/2,D", "--label", "+Table 1")
    assert sheet["scores"][:2] == [13, -8]
    assert command("score", "--resume", "s.json", "-o", f"s.{suffix}").exit_code == 0
    if suffix == "csv":
        assert "players,'=SUM(A1),'@b,'1/2,D" in Path("s.csv").read_text()
    else:
        import openpyxl

        rows = openpyxl.load_workbook("s.xlsx").active.iter_rows()
        assert {it.data_type for row in rows for it in row if it.value == "=SUM(A1)"} == {"s"}
    told = command("score", "tarneeb", "--from", f"s.{suffix}", "--json")
    assert json.loads(told.stdout) == sheet


def from_csv(text, *arguments):
    Path("m.csv").write_text(text)
    return command("score", "tarneeb", "--from", "m.csv", "--json", *arguments)


def test_no_row_that_holds_something_is_skipped_in_silence():
    rows = (
        "deal,dealer,who_bid,bid_made,Tricks\n1,3,0,8,9\n2;0;1;10;8\n3;1;2;7;7\nTotal,,,,24\ntea\n"
    )
    told = from_csv(rows)
    assert json.loads(told.stdout)["scores"][:2] == [21, -10]
    assert "left out: 6." in told.stderr


def test_a_date_or_a_row_of_players_that_will_not_do_is_named():
    told = from_csv("date,1/2/2026\nplayers,A,B,C\nwho_bid,bid_made,tricks_taken\n0,8,9\n")
    assert "`1/2/2026` is left out" in told.stderr
    assert "needs 4 different names" in told.stderr


def test_a_file_with_names_or_an_impossible_row_says_which_flag_reads_it():
    rows = "dealer,who_bid,bid_made,tricks_taken\nKarim,Rana,6,9\n"
    assert "--names" in from_csv(rows).stderr
    assert json.loads(from_csv(rows, *NAMES, "--keep-impossible").stdout)["scores"][0] == 9


def test_standings_go_by_wins_then_the_match_between_equals_then_difference():
    matches = [("A,C,B,D", "1/7/7"), ("b,E,a,F", "0/13/13"), ("E,G,F,H", "1/7/8")]
    for number, (names, deal) in enumerate(matches):
        typing(f"3/{deal}/time", "--names", names, "--save", f"{number}.json")
    typing("3/0/7/7", "--names", "E,G,F,H", "--save", "3.json")
    told = json.loads(command("standings", *(f"{n}.json" for n in range(4)), "--json").stdout)
    assert [("".join(it["names"]), it["played"], it["won"]) for it in told["standings"]] == [
        ("CD", 1, 1),
        ("AB", 2, 1),
        ("GH", 1, 1),
        ("EF", 2, 0),
    ]
    assert "3.json: the match is unfinished" in told["notes"][0]
