"""Variants on the same deals, as a table and as a page."""

import re
from xml.etree import ElementTree

import pytest

from tests.analysis.simulation.studies import HIGH_CARD, simulate
from tests.support import command

QUICK = ("--engine", "reference", "--jobs", 1, "--seed", 5)


@pytest.fixture
def high_card(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "high_card.rules").write_text(HIGH_CARD)
    return "high_card.rules"


def test_each_variant_has_the_figures_that_it_has_alone():
    flags = ("--deals", 20, "--bots", "random", *QUICK)
    found = simulate("tarneeb", "lebanese+egyptian", "--set", "target=51", *flags, name="compare")
    alone = simulate("lebanese", "--with", "egyptian", "--set", "target=51", *flags)
    second = found["variants"][1]
    assert [it["name"] for it in found["variants"]] == ["tarneeb", "lebanese+egyptian"]
    assert all(second[key] == alone[key] for key in ("rules", "deals", "moves", "mean_score"))
    assert second["figures"]["moves"]["double"] == alone["figures"]["moves"]["double"]


def test_option_values_are_paired_deal_by_deal(high_card):
    found = simulate(high_card, "--set", "prize=1,2", "--deals", 400, *QUICK, name="compare")
    one, two = (it["figures"] for it in found["variants"])
    assert [it["name"] for it in found["variants"]] == ["prize=1", "prize=2"]
    assert two["deals"]["void"]["difference"] == {"value": 0, "low": 0, "high": 0}
    # Twice the prize adds the first prize again, so the difference is the first figure itself.
    for end in ("value", "low", "high"):
        assert two["roles"]["dealer"]["difference"][end] == pytest.approx(
            one["roles"]["dealer"][end]
        )


def test_the_table_names_the_bots_and_marks_a_clear_difference(high_card):
    said = command("compare", high_card, "--set", "prize=1,2,3,9", "--deals", 200, *QUICK).stdout
    assert "Bots: basic." in said
    dealers = [line.count("*") for line in said.splitlines() if line.startswith("  The dealer ")]
    assert dealers == [2, 1]
    assert not any("*" in line for line in said.splitlines() if "Void deals" in line)


def test_games_for_different_tables_say_that_the_hands_differ():
    said = command("compare", "hokm", "hokm_3p", "--deals", 3, *QUICK).stdout
    assert "the hands were not the same" in said


@pytest.mark.parametrize(("language", "direction"), [("en", "ltr"), ("ar", "rtl"), ("fa", "rtl")])
def test_the_page_stands_alone_and_escapes_the_rules_words(
    high_card, tmp_path, language, direction
):
    words = '  en "<script>alert(1)</script> & co"\n'
    (tmp_path / high_card).write_text(HIGH_CARD + words)
    flags = ("--set", "prize=1,2", "--matches", 30, "--lang", language, "-o", "out.html")
    assert command("compare", high_card, *flags, *QUICK).exit_code == 0
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert f'dir="{direction}">' in page
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|<link|src=|href=|url\(", page)
    charts = [
        ElementTree.fromstring(it) for it in re.findall('<svg[^>]*"img".*?</svg>', page, re.S)
    ]
    bars = [float(bar.get("height")) for bar in charts[0].iter("rect")]
    assert len(charts) == 4
    assert bars[1] > 1.5 * bars[0] > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tarneeb"], "two RULES or more"),
        (["tarneeb", "lebanse"], "lebanese"),
        (["tarneeb", "--set", "targt=31,41"], "target"),
        (["tarneeb", "--set", "target=31,many"], "many"),
        (["tarneeb", "lebanese", "-o", "report.pdf"], "report.html"),
        (["tarneeb", "lebanese", "-o", "nowhere/report.html"], "there is no folder"),
    ],
)
def test_a_wrong_call_is_explained_before_anything_is_played(arguments, message):
    result = command("compare", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
