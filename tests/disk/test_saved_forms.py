"""A rules file means the same however it was typed and saved."""

import re
import unicodedata

import pytest

from tarneeb_dsl import RulesError, load
from tarneeb_dsl.games.examples import run_examples
from tests.support import command, play_randomly

TEXT = """\
ruleset طاولتنا extends lebanese, forced_trump_lead
  en title "Café"

option أكبر_قفزة_ممكنة = 2 in 1..6

define كثير(مقعد: seat) = count(hand[مقعد] of H) >= 4

rule قيد_آخر on bid
  when contract exists and not كثير(player)
  must number - contract <= أكبر_قفزة_ممكنة
  ar "لا يزيد الطلب بأكثر من {أكبر_قفزة_ممكنة}."

example "مثال"
  hand 1: AS KS QS JS 10S 9S 8S 7S 6S 5S 4S
  after bid 7
  expect illegal bid 10, bid 11 by قيد_آخر
"""


def digits(alphabet):
    return lambda text: text.translate(str.maketrans("0123456789", alphabet)).encode()


def in_the_later_lines(change):
    return lambda text: (text[:200] + change(text[200:])).encode()


FORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian, no mark": lambda text: text.encode("utf-16-be"),
    "UTF-16 little-endian, no mark": lambda text: text.encode("utf-16-le"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "some non-breaking spaces": in_the_later_lines(lambda text: text.replace("  ", "\u00a0 ")),
    "curly quotes": lambda text: re.sub(r'"(.*)"', r"“\1”", text).encode(),
    "guillemets": lambda text: re.sub(r'"(.*)"', r"«\1»", text).encode(),
    "marks at line ends": lambda text: re.sub("(?m)^(.*)$", "\u200f\\1\u200e", text).encode(),
    "marks around words": lambda text: re.sub(r"\w+", "\u2067\\g<0>\u2069", text).encode(),
    "marks inside words": lambda text: re.sub(r"(?<=\w)(?=\w)", "\u200e", text).encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "partly decomposed": in_the_later_lines(lambda text: unicodedata.normalize("NFD", text)),
    "Arabic digits": digits("٠١٢٣٤٥٦٧٨٩"),
    "Persian digits": digits("۰۱۲۳۴۵۶۷۸۹"),
    "Arabic comma": lambda text: text.replace(",", "،").encode(),
    "Persian yeh and kaf": in_the_later_lines(
        lambda text: text.replace("ي", "ی").replace("ك", "ک")
    ),
    "a dash for minus": lambda text: text.replace(" - ", " – ").encode(),
    "an ellipsis for a range": lambda text: text.replace("..", "…").encode(),
    "suit signs": lambda text: (
        re.sub(r"(?<=[\dAKQJ])S\b", "♠️", text).replace("of H", "of ♥").encode()
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form(form, tmp_path):
    folder = tmp_path / "قواعد النادي"
    folder.mkdir()
    (folder / "plain.rules").write_text(TEXT)
    (folder / "our table.rules").write_bytes(FORMS[form](TEXT))
    plain, saved = (load(folder / name) for name in ("plain.rules", "our table.rules"))
    assert [it for trial in run_examples(saved._ruleset) for it in trial.failures] == []
    games = [play_randomly(rules.new_game(seed=1), 130) for rules in (plain, saved)]
    assert games[0].record()["deals"] == games[1].record()["deals"]
    assert command("fmt", folder).exit_code == command("fmt", "--check", folder).exit_code == 0
    assert load(folder / "our table.rules").options == plain.options


def test_an_old_code_page_is_named(tmp_path):
    (tmp_path / "ours.rules").write_bytes(TEXT.encode("cp1256"))
    with pytest.raises(RulesError, match=r"ours.rules:1:9: .*Windows-1256(.|\n)*UTF-8"):
        load(tmp_path / "ours.rules")


def test_a_parent_is_found_under_either_spelling_of_its_name(tmp_path):
    (tmp_path / "کلی.rules").write_text("ruleset کلی extends tarneeb\nreplace option target = 51")
    (tmp_path / "ours.rules").write_text("ruleset ours extends كلي")
    assert load(tmp_path / "ours.rules").options["target"] == 51
