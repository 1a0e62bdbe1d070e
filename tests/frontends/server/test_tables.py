"""Friends at a table, through a real server."""

import hashlib
import json

import pytest

from tests.frontends.server.browsers import (
    HOST,
    ONE_DEAL,
    Browser,
    on_turn,
    open_table,
    put_table,
    start_match,
    who_sits_in,
)
from tests.support import command

pytestmark = pytest.mark.long


def one_deal_table(server):
    return open_table(server, ["one_deal.rules"], texts={"one_deal.rules": ONE_DEAL})


def test_each_guest_reads_the_differences_and_the_table_in_their_own_language(server):
    table = open_table(server, ["tarneeb", "must_trump"], {"target": 61})
    [host] = start_match(server, table, 1)
    watchers = [Browser(server, table, f"watcher-{it}", it).catch_up() for it in ("ar", "fa")]
    assert host.rules["teams"] == [0, 1, 0, 1]
    assert "Tarneeb" in host.rules["heading"]
    for browser, target in zip([host, *watchers], ["61", "61", "۶۱"], strict=True):
        assert len(browser.rules["differences"]) == 2
        assert target in browser.rules["differences"][1]
    assert [it.update["info"]["language"] for it in watchers] == ["ar", "fa"]
    assert len({it.events[0]["words"] for it in [host, *watchers]}) == 3
    assert [seat["cards"] for seat in watchers[0].update["table"]["seats"]] == [None] * 4


def test_a_finished_match_gives_a_record_that_its_fingerprint_confirms_and_a_rematch(
    server, tmp_path
):
    [host] = start_match(server, one_deal_table(server), 1)
    [match] = host.status["matches"]
    assert match["key"] is None
    assert host.refusal("ask_record", match=1) == host.refusal("review", deal=1) == "not_allowed"
    host.play_to_the_end()
    assert host.ending["reason"] == "finished"
    key = host.status["matches"][0]["key"]
    assert hashlib.sha256(bytes.fromhex(key)).hexdigest() == match["fingerprint"]
    assert all(it["cards"] for it in host.ask("review", deal=1)["steps"][0]["table"]["seats"])
    assert host.refusal("review", deal=999) == "bad_rules"

    host.do("rematch")
    assert (host.match, host.update["first_event"], host.ending) == (2, 0, None)
    assert host.status["matches"][1]["fingerprint"] != match["fingerprint"]
    assert host.refusal("ask_record", match=2) == "not_allowed"
    saved = host.ask("ask_record", match=1)
    for name, text in {"match.json": saved["record"], **saved["files"]}.items():
        (tmp_path / name).write_text(text)
    replayed = command("replay", tmp_path / "match.json", "--fingerprint", match["fingerprint"])
    assert "The fingerprint matches" in replayed.output


def test_a_move_that_is_sent_twice_or_late_is_made_once(server):
    players = start_match(server, open_table(server), 4)
    mover = on_turn(players)
    bid = {"match": 1, "position": 0, "move": "bid 7"}
    mover.do("move", **bid).do("move", **bid)
    assert mover.refusal("move", **bid | {"move": "bid 8"}) == "late"
    following = on_turn(players)
    assert following.refusal("move", **bid) == "late"
    for wrong in ({"position": 2}, {"position": -1}, {"match": 2}):
        assert following.refusal("move", **following.next_move() | wrong) == "late"
    assert [it.catch_up().update["position"] for it in players] == [1] * 4


def test_a_bot_stands_in_for_a_player_who_is_away_until_they_return(server):
    table = open_table(server)
    players = start_match(server, table, 4)
    leaver = on_turn(players)
    seat, hand = leaver.status["seat"], leaver.update["table"]["seats"]
    other = players[(seat + 1) % 4]
    assert other.refusal("stand_in", seat=seat) == "late"
    leaver.close()
    other.wait_until(lambda it: it.status["seats"][seat]["is_away"]).do("stand_in", seat=seat)
    other.wait_until(lambda it: it.has_turn)

    back = Browser(server, table, who_sits_in(seat)).catch_up()
    assert (back.status["seat"], back.update["position"]) == (seat, 1)
    assert back.update["table"]["seats"][seat]["cards"] == hand[seat]["cards"]
    assert back.events[: len(leaver.events)] == leaver.events
    told = other.catch_up().status["seats"][seat]
    assert (told["is_away"], told["has_stand_in"]) == (False, False)


def test_the_host_ends_a_match_so_that_a_latecomer_can_sit(server):
    table = open_table(server)
    [host] = start_match(server, table, 1)
    late = Browser(server, table, "late")
    assert late.refusal("sit", seat=1, name="Late") == "late"
    host.do("end", match=1)
    assert json.loads(late.ask("ask_record", match=1)["record"])["seed"]
    late.do("sit", seat=1, name="Late").do("rematch")
    assert late.ending["reason"] == "ended_by_host"
    host.do("rematch")
    assert (late.catch_up().match, late.update["seat"]) == (2, 1)
    assert late.update["info"]["names"][:2] == ["Player 0", "Late"]


def test_opening_may_be_repeated_but_takes_nobodys_table(server):
    table = open_table(server)
    assert put_table(server, table, ["tarneeb"])[0] == 201
    assert put_table(server, table, ["tarneeb"], host="another")[0] == 409
    assert Browser(server, table, HOST).catch_up().status["is_host"]
    assert not Browser(server, table, "another").catch_up().status["is_host"]
