import re

import pytest

from tarneeb_dsl.app.choose.catalogue import catalogue, catalogue_game
from tarneeb_dsl.app.choose.listing import GameListing, Item
from tests.app.test_api import client
from tests.support import ROOT


def game_with(game, *names):
    items = tuple(Item(name, "house rule", name, "") for name in names)
    return catalogue_game(GameListing(Item(game, "game", game, ""), items), "en")


def test_rules_that_change_one_part_conflict():
    game = game_with("tarneeb", "defenders_score_nothing", "defenders_score_the_bid", "must_trump")
    [conflict] = game.conflicts
    assert (conflict.one, conflict.other) == ("defenders_score_nothing", "defenders_score_the_bid")


def test_a_tick_knows_what_it_includes_and_its_options():
    three, seven = game_with("hokm", "hokm_3p", "first_to_seven").ticks
    assert (three.includes, seven.includes) == ((), ("hokm_3p",))
    assert {"removed_card", "target"} <= set(seven.options)


def test_a_preview_tells_only_what_the_ticks_change():
    send = client()
    assert send("choose.preview", rules={"names": ["tarneeb"]})["changes"] == []
    [change] = send("choose.preview", rules={"names": ["tarneeb", "must_trump"]})["changes"]
    assert "must play a trump" in change


def test_a_preview_tells_of_another_table_and_refuses_a_module():
    send = client()
    preview = send("choose.preview", rules={"names": ["hokm", "hokm_3p"]})
    assert preview["seats"] == 3 and "three players" in preview["changes"][0]
    assert send("choose.preview", rules={"names": ["tricks"]})["kind"] == "failure"


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", "ar", "fa"])
def test_every_option_is_explained_in_a_line(language):
    options = [option for game in catalogue(language).games for option in game.options]
    assert [it.name for it in options if not it.summary] == []
    assert all(it.summary.isascii() == (language == "en") for it in options)


def test_any_title_survives_in_a_rules_file():
    send, title = client(), 'The "{best}" \\ club'
    file = send("choose.write", name="club", rules={"names": ["tarneeb"]}, title=title)
    rules = {"names": ["club.rules"], "texts": {"club.rules": file["text"]}}
    assert send("choose.preview", rules=rules)["title"] == title


@pytest.mark.long
def test_the_catalogue_foresees_every_pair_that_the_checker_refuses():
    table = (ROOT / "generated" / "house-rule-pairs.md").read_text(encoding="utf-8")
    refused = set(map(frozenset, re.findall(r"^\| `(\w+)`: .* \| `(\w+)`: ", table, re.MULTILINE)))
    games = catalogue("en").games
    assert refused
    assert refused <= {frozenset((it.one, it.other)) for game in games for it in game.conflicts}
