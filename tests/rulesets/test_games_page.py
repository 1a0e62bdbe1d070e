"""docs/reference/games.md, and the line counts, say what the shipped rulesets say."""

import re

import pytest

from tarneeb_dsl.loading import load_ruleset
from tests.rulesets.advised_play import NAMES
from tests.support import GAMES, ROOT
from tools.line_counts import PAGE as FIGURES
from tools.line_counts import page_with_true_counts, rule_lines

PAGE = ROOT / "docs/reference/games.md"
TEXT = PAGE.read_text(encoding="utf-8")


def section_on(game):
    anchor = re.search(rf"^\| \[.*?\]\(#(.*?)\).*`{game}`", TEXT, re.MULTILINE)
    assert anchor, f"add `{game}` to the first table of {PAGE.name}"
    sections = {it.split("\n")[0].lower().replace(" ", "-"): it for it in TEXT.split("\n## ")}
    return sections[anchor[1]]


@pytest.mark.long
def test_the_line_counts_are_true():
    stated = FIGURES.read_text(encoding="utf-8")
    assert page_with_true_counts() == stated, "run `python -m tools.line_counts`"


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_every_move_and_option_is_listed(game):
    ruleset, section = load_ruleset(game), section_on(game)
    for move in ruleset.model.moves:
        assert re.search(f"`{move}[ `]", section), move
    for option, default in ruleset.identity()["options"].items():
        assert re.search(rf"(?i)\| `{option}` \|[^|]* {default}[ ,]", section), option


@pytest.mark.parametrize("game", NAMES)
def test_a_game_takes_a_hundred_lines_at_most(game):
    assert rule_lines(game) <= 100


def test_only_lines_of_rules_are_counted(tmp_path):
    path = tmp_path / "ours.rules"
    path.write_text(
        """ruleset ours extends tarneeb  # 1
  en title "Ours"

# A comment.
note clockwise
term rubber
  en term "rubber", "rubbers"
define bonus: int =  # 2
    5  # 3
  en "A bonus."
  case none_at_first when deal_number == 1: 0  # 4
    en "But not at first."
tell dealt after dealing
  when bonus > 0
  en "Dealt."
advice be_quiet on pass
  worth 1
words for rule bids_rise
  en "Higher."
rule no_pass on pass  # 5
  never  # 6
example "Nobody passes"
  expect illegal pass
""",
        encoding="utf-8",
    )
    assert rule_lines(path) == 6


@pytest.mark.parametrize("game", ["estimation", "kout", "saudi_baloot"])
def test_a_game_of_disputed_rules_is_short_and_names_its_reading(game):
    assert rule_lines(game) <= 100
    reading = load_ruleset(game).model.part("reading", "note")
    assert all(reading.words_in(language, "note") for language in ("en", "ar", "fa"))
