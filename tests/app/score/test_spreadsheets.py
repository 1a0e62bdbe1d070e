import json
from pathlib import Path

import pytest

from tests.support import command

PLAIN = "dealer,who_bid,bid_made,tricks_taken\n3,0,8,9\n0,none,,\n0,1,10,8\n"
TOTALS = [14, -10, 14, -10]
"""9 for a made bid; a void deal; then 10 lost by the bidders and 5 tricks to the defenders."""


def score(content, *arguments, rules="tarneeb"):
    path = Path("سهرة الخميس.csv")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return command("score", rules, "--from", path, *arguments)


def totals(content, *arguments, rules="tarneeb"):
    told = score(content, "--json", *arguments, rules=rules)
    assert told.exit_code == 0, told.stderr
    return json.loads(told.stdout)["scores"]


def in_digits(digits):
    return PLAIN.translate(str.maketrans("0123456789", digits))


SAVED_AS = {
    "plain": PLAIN,
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "UTF-16 with tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": PLAIN.encode("utf-16-be"),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "no final newline": PLAIN.strip(),
    "semicolons": PLAIN.replace(",", ";"),
    "a separator line": "sep=;\n" + PLAIN.replace(",", ";"),
    "Arabic digits and commas": in_digits("٠١٢٣٤٥٦٧٨٩").replace(",", "،"),
    "Persian digits": in_digits("۰۱۲۳۴۵۶۷۸۹").replace(",", "؛"),
    "a title": "Thursday, at Sami's; table 2\n\n" + PLAIN,
    "empty rows": PLAIN.replace("\n", "\n,,,\n\n"),
    "a margin": "".join(f",{line},\n" for line in PLAIN.split()),
    "quotes": "".join('"' + line.replace(",", '", "') + '"\n' for line in PLAIN.split()),
    "curly quotes": PLAIN.replace("none", "“none”"),
    "spaces and direction marks": PLAIN.replace(",", "\u00a0\u200f, "),
    "decimals": PLAIN.replace(",", ";").replace("8;9", "8,0;9.00"),
    "exponents": PLAIN.replace("10,8", "1.00E+01,8E+00"),
    "short rows": PLAIN.replace("none,,", "-"),
    "a blank for nobody": "deal,who_bid,bid_made,tricks_taken\n1,0,8,9\n2,,0,0\n3,1,10,8\n4,,,\n",
    "a header on each page": PLAIN.replace("0,1,10", PLAIN.split()[0] + "\n0,1,10"),
    "other headings": "Tricks Taken,Notes,BID MADE,Who won the auction?\n"
    '9,"tea,\nthen ""cake""",8,Seat 0\n,,,لا أحد\n8,,10,1\n',
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_reads_alike_however_it_was_saved(form):
    assert totals(SAVED_AS[form]) == TOTALS


def test_players_are_named_in_any_script():
    sheet = "الموزع,صاحب الطلب,bid_made,tricks_taken\nDana,علي,8,9\n"
    assert totals(sheet, "--names", "علی،Basil،Cyrus،Dana") == [9, 0, 9, 0]


def test_the_report_gives_the_rule_the_totals_and_the_next_dealer():
    told = score(PLAIN).stdout
    assert "Seats 1 and 3: -10 (failed)\n    Bidders who fail" in told
    assert told.endswith("Seat 1 deals next.\n")
    assert [path.suffix for path in Path().iterdir()] == [".csv"]


def test_json_names_the_rule_behind_each_score():
    sheet = json.loads(score(PLAIN, "--json").stdout)["sheet"]
    assert [row["void"] for row in sheet] == [False, True, False]
    assert sheet[2]["points"] == [5, -10, 5, -10]
    reasons = [(it["seats"], it["case"], it["points"]) for it in sheet[2]["reasons"]]
    assert reasons == [([1, 3], "failed", -10), ([0, 2], "set", 5)]


HEADER = "who_bid,bid_made,tricks_taken\n"
BALOOT = "buyer,contract,level,card_points,kaboot,project_team,project_points,baloot_team\n"


@pytest.mark.parametrize(
    ("rules", "content", "line", "words"),
    [
        ("tarneeb", HEADER + "0,6,9", 2, "`bid_made`: 6 is impossible"),
        ("tarneeb", "Title\n\n" + HEADER + "\n0,7,14", 5, "can be 0 to 13"),
        ("tarneeb", HEADER + "4,7,9", 2, "can be 0, 1, 2, 3 or nobody"),
        ("tarneeb", HEADER + "0,7,", 2, "`tricks_taken`: This question needs an answer"),
        ("tarneeb", HEADER + "0,7,8.5", 2, "`8.5` is not an answer"),
        ("tarneeb", HEADER + "0,7,1.000", 2, "`1.000` is not an answer"),
        ("tarneeb", HEADER + "0,7,8,5", 2, "4 cells, but the header has 3"),
        ("tarneeb", HEADER + ",7,8", 2, "`7` does not fit the rest of the row"),
        ("tarneeb", HEADER + "0,13,13\n0,7,7\n0,7,7", 4, "already won in deal 2"),
        ("tarneeb", "who_bid,bid_made,trick\n0,7,8", 2, "needs a column `tricks_taken`"),
        ("tarneeb", "who_bid,Who bid\n0,1", 1, "`Who bid` is there twice"),
        ("tarneeb", "a,b\n1,2", 1, "deal,dealer,who_bid,bid_made,tricks_taken"),
        ("tarneeb", "", 1, "no row names the columns"),
        ("tarneeb", f'{HEADER[:-1]},note\n0,7,8,"tea\n1,7,8,\n', 2, "never closed"),
        ("tarneeb", f"deal,{HEADER}1,0,7,8\n2,,,\n3,0,7,8", 4, "it is deal 2"),
        ("tarneeb", f"dealer,{HEADER}1,0,7,8\n3,0,7,8", 3, "by the rules it is seat 2"),
        ("tarneeb", f"dealer,{HEADER}Sam,0,7,8", 2, "`Sam` is not a player"),
        ("hokm", "tricks_taken 0,tricks_taken 1\n7,0", 1, "depends on who dealt first"),
        ("hokm", "tricks_taken 0,tricks_taken 1\n5,6", 2, "The answer can be 7."),
        ("hokm", "tricks_taken 0,tricks_taken 1\n8,2", 2, "`tricks_taken 0`: 8 is impossible"),
        ("baloot", BALOOT + "0,sun,,129,,,,", 2, "No card is worth 1"),
        ("baloot", BALOOT + "0,sun,2,70,,,,", 2, "`level`: `2` does not fit"),
        ("baloot", BALOOT + "0,sun,,70,,,,1", 2, "`baloot_team`: `1` does not fit"),
        ("baloot", BALOOT + "0,hokm,1,70,yes,,,", 2, "`kaboot`: `yes` does not fit"),
        ("baloot", BALOOT + "0,hokm,1,70,,0,3,", 2, "Two hands cannot hold"),
        ("shelem", "hakem,bid,points\n0,102,120", 2, "100 to 165 in steps of 5"),
        ("trix", "first_owner,contract,out 1,out 2\n0,trix,2,2", 2, "can be 0, 1 or 3"),
        ("trix", "first_owner,contract,taker KH,doubler KH\n0,king,1,\n,king,1,", 3, "impossible"),
    ],
)
def test_what_cannot_be_so_is_refused_with_its_line_and_the_reason(rules, content, line, words):
    told = score(content, rules=rules)
    assert (told.exit_code, told.stdout) == (1, "")
    assert f".csv:{line}: " in told.stderr
    assert words in told.stderr


def test_a_file_of_endless_void_deals_is_refused():
    told = score(HEADER + "none\n" * 5000, "--dealer", 0)
    assert (told.exit_code, ".csv:1002: " in told.stderr) == (1, True)


def test_a_kot_depends_on_the_dealer():
    kot = "tricks_taken 0,tricks_taken 1\n7,0"
    assert totals(kot, "--dealer", 3, rules="hokm") == [2, 0, 2, 0]
    assert totals(kot, "--dealer", 0, rules="hokm") == [3, 0, 3, 0]


@pytest.mark.parametrize(
    ("row", "points"),
    [
        ("0,Hokm,1,105,,,,", [10, 6]),
        ("0,صن,1,66,no,1,10,none", [0, 36]),
        ("2,hokm,2,76,,2,2,", [36, 0]),
        ("0,hokm,1,162,yes,0,5,0", [32, 0]),
    ],
)
def test_the_worked_scores_of_baloot(row, points):
    assert totals(BALOOT + row, rules="baloot")[:2] == points


def test_an_answer_that_is_forced_may_be_left_out():
    sheet = "first_owner,contract,out 1,out 2,out 3\n0,trix,2,0,3"
    assert totals(sheet, rules="trix") == [150, 50, 200, 100]


def test_a_file_that_cannot_be_read_is_a_wrong_call():
    told = score(("طرنيب\n" + PLAIN).encode("cp1256"))
    assert (told.exit_code, "code page" in told.stderr) == (2, True)
    assert command("score", "tarneeb", "--from", "missing.csv").exit_code == 2
    assert "Save it as .xlsx" in command("score", "tarneeb", "--from", "match.ods").stderr
