import json
import subprocess
import sys

import pytest

from tarneeb_dsl.app.api import Application
from tests.support import ROOT

BOT, PERSON = {"kind": "bot"}, {"kind": "person"}


def client():
    application = Application()
    return lambda kind, **fields: json.loads(
        application.handle_json(json.dumps({"kind": kind, **fields}))
    )


def play_a_match(send):
    rules = {"names": ["short"], "texts": {"short.rules": "ruleset short extends hokm_2p\n"}}
    rules["options"] = {"target": 1}
    reply = send("play.start", session="a", rules=rules, players=[PERSON, BOT], seed=4)
    events = []
    while True:
        [update] = reply["updates"]
        assert update["first_event"] == len(events)
        events += update["events"]
        if update["result"]:
            break
        if reply["is_bots_turn"]:
            reply = send("play.bot", session="a")
        else:
            reply = send("play.move", session="a", seat=0, move=update["legal_moves"][0]["move"])
    assert send("play.catch_up", session="a", seat=0)["updates"][0]["events"] == events
    record = send("play.save", session="a")["record"]
    [judged] = send("referee.judge", text=record, rules=rules)["records"]
    assert judged["verdict"]["legal"] and judged["verdict"]["winners"] == update["winners"] != []


def keep_a_score(send):
    """Seat 0 bids 7 and takes 9 tricks, which score one point each."""
    send("score.start", session="a", rules={"names": ["tarneeb"]})
    for answer in ("3", "0", "7", "9"):
        reply = send("score.answer", session="a", text=answer)
    assert json.loads(reply["saved"])["deals"][0]["scores"] == [9, 0, 9, 0]


WITHOUT_THE_DISK = """
import os, sys
import babel.dates  # It reads the system's time zone when it is imported.
from tests.app.test_api import client, keep_a_score, play_a_match
from tarneeb_dsl import pipeline, resources
pipeline.parser()  # Its tables are in the package's own cache.
root = str(resources.shipped("rulesets").parent)
shipped = (root + "/tarneeb_dsl", root + "/rulesets", sys.prefix, sys.base_prefix)
def guard(event, arguments):
    if event in ("open", "os.scandir", "os.listdir"):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        assert not writes and str(arguments[0]).startswith(shipped), (event, arguments)
sys.addaudithook(guard)
play_a_match(client())
keep_a_score(client())
"""


def test_a_match_is_played_and_a_score_kept_by_json_with_the_disk_out_of_reach():
    subprocess.run([sys.executable, "-B", "-c", WITHOUT_THE_DISK], cwd=ROOT, check=True)


def test_each_viewer_sees_their_own_hand_in_their_own_language_and_moves_in_turn():
    send, players = client(), [{**PERSON, "name": "Rima"}, {**PERSON, "language": "ar"}] * 2
    start = {"rules": {"names": ["tarneeb"]}, "players": players, "seed": 1, "spectator": "en"}
    updates = send("play.start", session="a", **start)["updates"]
    for update in updates:
        seen = [at for at, it in enumerate(update["table"]["seats"]) if it["cards"]]
        dealt = [it["seat"] for it in update["events"] if it["cards"]]
        assert set(seen) == set(dealt) == {update["seat"]} - {None}
    assert "الجولة" in updates[1]["events"][0]["words"]
    turn = updates[0]["table"]["turn"]
    move = {"session": "a", "seat": turn, "move": "bid 8", "position": 0}
    assert len(send("play.move", **move)["updates"][0]["events"]) == 1
    assert send("play.move", **move)["reason"] == "out_of_turn"
    assert send("play.move", session="a", seat=(turn + 1) % 4, move="7")["rules"] == ["bids_rise"]
    assert send("play.undo", session="a", seat=turn)["updates"][0]["position"] == 0
    start["players"] = [{**BOT, "bot": "mine.py"}] * 4
    assert "there is no bot called" in send("play.start", session="b", **start)["message"]


@pytest.mark.long
def test_a_choice_says_what_conflicts_with_it_and_becomes_a_file():
    send, rules = client(), {"names": ["lebanese"], "options": {"target": 41}}
    additions = {it["item"]["name"]: it for it in send("choose.describe", rules=rules)["additions"]}
    assert additions["open_auction"]["conflicts_with"] == ["lebanese"]
    assert additions["must_trump"]["fits"]
    assert "option target = 41" in send("choose.write", name="club", rules=rules)["text"]
