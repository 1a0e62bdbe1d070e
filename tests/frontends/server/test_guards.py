"""Bad requests are refused, and the table goes on."""

import json
import os

import pytest
from attrs import evolve

from tarneeb_dsl.frontends.server.limits import Limits, Rate
from tests.frontends.server.browsers import (
    HOST,
    ONE_DEAL,
    Browser,
    http_request,
    on_turn,
    open_table,
    put_table,
    start_match,
    who_sits_in,
)
from tests.frontends.server.servers import NO_RATES, server_in_a_thread, server_process

pytestmark = pytest.mark.long

FREE_ID = "0123456789abcdef"
HIDDEN_COST = """ruleset ours extends tarneeb

state size: int

effect grow after bid
  size = {size}

effect spend after pass
  size = {spend}
"""
ENDLESS_DEALS = """ruleset ours extends tarneeb

match state size: int

state spent: int

effect stop after pass
  size = 1000
  void deal

effect spend after dealing
  if size > 0
    spent = sum(sum(a * b mod 7 for a in 1..size) for b in 1..size)
    void deal
"""
"""One pass sets off 1,000 costly deals in which nobody moves. No estimate counts those."""


def written(text):
    return {"names": ["ours.rules"], "texts": {"ours.rules": text}}


def assert_goes_on(players):
    position = players[0].catch_up().update["position"]
    on_turn(players).move()
    assert [it.catch_up().update["position"] for it in players] == [position + 1] * len(players)


def test_nobody_moves_for_another_seat(server):
    table = open_table(server)
    players = start_match(server, table, 4)
    mover = on_turn(players)
    move, seat = mover.next_move(), mover.status["seat"]
    other = players[seat - 1]
    assert other.refusal("move", **move) == "out_of_turn"
    assert other.refusal("move", **move, seat=seat) == "bad_message"
    assert Browser(server, table, "watcher").refusal("move", **move) == "not_allowed"
    assert mover.refusal("move", **move | {"move": "bid 99"}) in ("illegal", "unreadable")
    assert mover.catch_up().update["position"] == 0
    assert_goes_on(players)


def test_broken_messages_are_refused_one_by_one(server):
    players = start_match(server, open_table(server), 4)
    mover = on_turn(players)
    for text in [
        "",
        "{",
        "null",
        "[" * 1500,
        b"\xff\xfe\x00",
        '{"kind": "play.save", "session": "x"}',
        '{"kind": "friends.start", "bot": "evil.py"}',
        '{"kind": "friends.start", "bot": "search:10000000"}',
        '{"kind": "friends.move", "match": 1, "position": true, "move": "pass"}',
        '{"kind": "friends.move", "match": 1, "position": 1e999, "move": "pass"}',
        '{"kind": "friends.ping", "\\ud800": 1}',
    ]:
        mover.send_text(text)
        assert mover.reply()["reason"] == "bad_message", text
    assert mover.refusal("move", match=1, position=0, move="\ud800\x00<b>") == "unreadable"
    assert mover.refusal("move", match=1, position=10**100, move="pass") == "late"
    assert_goes_on(players)


def test_an_oversized_message_closes_its_connection_only(server):
    table = open_table(server)
    players = start_match(server, table, 4)
    players[1].send_text(" " * (Limits().message_bytes + 1))
    assert players[1].close_reason()[0] == 1009
    players[1] = Browser(server, table, who_sits_in(1))
    assert_goes_on(players)


def test_markup_in_a_name_is_passed_on_as_it_is(server):
    table, name = open_table(server), "<b>{seat}&amp;</b>"
    host = Browser(server, table, HOST).do("sit", seat=0, name=name).do("start")
    assert host.status["seats"][0]["name"] == host.update["info"]["names"][0] == name
    assert any(name in it["words"] for it in host.events)


def test_a_page_from_elsewhere_is_refused(server):
    table, elsewhere = open_table(server), "http://other.example"
    assert Browser(server, table, HOST, origin=elsewhere).close_reason() == (4000, "bad_origin")
    assert put_table(server, FREE_ID, ["tarneeb"], headers={"Origin": elsewhere})[0] == 403
    assert Browser(server, table, HOST, origin=f"http://{server.address}").catch_up().status


def test_a_bad_hello_or_address_is_refused(server):
    assert Browser(server, FREE_ID, HOST).close_reason() == (4000, "no_table")
    assert Browser(server, "x", HOST).close_reason() == (4000, "no_table")
    assert Browser(server, open_table(server), HOST, "../en").close_reason()[1] == "bad_message"
    assert http_request(server, "PUT", f"/tables/{FREE_ID}", "{")[0] == 400


def test_rules_that_cannot_be_hosted_are_refused_with_their_place(server, tmp_path):
    def refusal(**rules):
        status, reply = put_table(server, FREE_ID, **rules)
        return f"{status} {reply['detail']}"

    (own := tmp_path / "own.rules").write_text(ONE_DEAL)
    assert "422 error: there is no file" in refusal(names=[str(own)])
    assert "422 ours.rules:1" in refusal(**written(f'ruleset ours extends "{own}"'))
    assert "422 ours.rules:2" in refusal(**written("ruleset ours extends tarneeb\nrule"))
    assert "is a module" in refusal(names=["tricks"])
    assert "cannot be '-1'" in refusal(names=["tarneeb"], options={"target": -1})
    nested = "sum(sum(sum(a * b * c for a in 1..size) for b in 1..size) for c in 1..3)"
    assert "too costly to host" in refusal(**written(HIDDEN_COST.format(size=1, spend=nested)))
    assert refusal(**written("#" * Limits().rules_bytes)).startswith("413")
    assert refusal(names=["tarneeb"] * 41).startswith("413")


def bid_then_pass(players):
    on_turn(players).do("move", match=1, position=0, move="bid 7")
    passer = on_turn(players)
    passer.send_text(json.dumps({"kind": "friends.move", **passer.next_move(), "move": "pass"}))
    return passer


def test_a_fault_in_play_ends_the_match_and_says_where(server):
    table = open_table(server, **written(HIDDEN_COST.format(size=0, spend="1 mod size")))
    passer = bid_then_pass(start_match(server, table, 4))
    assert passer.reply()["reason"] == "bad_rules"
    assert passer.ending["reason"] == "fault"
    assert "ours.rules:9" in passer.ending["detail"]
    assert json.loads(passer.ask("ask_record", match=1)["record"])["deals"][0]["moves"] == ["bid 7"]


def test_rules_that_overrun_their_budget_are_stopped_and_stall_no_other_table(tmp_path):
    with server_in_a_thread(tmp_path, evolve(NO_RATES, move_cpu_seconds=1)) as server:
        others = start_match(server, open_table(server), 4)
        table = open_table(server, **written(ENDLESS_DEALS))
        passer = bid_then_pass(start_match(server, table, 4))
        assert_goes_on(others)
        assert passer.reply()["reason"] == "bad_rules"
        assert passer.ending["reason"] == "too_costly"
        assert_goes_on(others)


def test_the_basic_bot_moves_for_a_search_bot_that_is_late(tmp_path):
    with server_in_a_thread(tmp_path, evolve(NO_RATES, thinking_seconds=0.001)) as server:
        for rules in ({}, written(ONE_DEAL)):
            [host] = start_match(server, open_table(server, **rules), 1, "search")
            for _ in range(2):
                host.wait_until(lambda it: it.has_turn).move()
            assert host.update["position"] >= 2 and not host.ending


def test_the_search_bot_plays_without_the_c_compiler(tmp_path):
    compiler = tmp_path / "cc"
    compiler.write_text(f"#!/bin/sh\ntouch {tmp_path}/compiler-ran\nexit 1\n")
    compiler.chmod(0o755)
    env = os.environ | {"CC": str(compiler), "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    with server_process(tmp_path, env=env) as server:
        for rules in ({}, written(ONE_DEAL)):
            [host] = start_match(server, open_table(server, **rules), 1, "search")
            for _ in range(2):
                host.wait_until(lambda it: it.has_turn).move()
            assert not host.ending
    assert not (tmp_path / "compiler-ran").exists()


def test_floods_are_cut_off(tmp_path):
    never = 1e-9
    limits = Limits(
        messages=Rate(20, never), new_tables=Rate(2, never), new_connections=Rate(7, never)
    )
    with server_in_a_thread(tmp_path, limits) as server:
        table = open_table(server)
        players = start_match(server, table, 4)
        flooder = Browser(server, table, "flooder")
        for _ in range(500):
            flooder.send_text('{"kind": "friends.ping"}')
        assert flooder.close_reason() == (4000, "too_fast")
        assert flooder.received.count('{"kind":"friends.done"}') == 20

        open_table(server)
        assert put_table(server, FREE_ID, ["tarneeb"])[0] == 429
        for _ in range(2):
            Browser(server, table, "watcher").catch_up()
        assert Browser(server, table, "watcher").close_reason() == (4000, "too_fast")
        assert_goes_on(players)


def test_a_full_table_still_lets_its_players_back_and_a_full_server_says_so(tmp_path):
    limits = evolve(
        NO_RATES,
        tables=3,
        written_tables=1,
        visitors_per_table=1,
        connections_per_person=1,
        moves_per_match=2,
    )
    with server_in_a_thread(tmp_path, limits) as server:
        first, second = (open_table(server, **written(ONE_DEAL)) for _ in range(2))
        host, *guests = start_match(server, first, 4)
        waiting = Browser(server, second, HOST).do("sit", seat=0, name="Waiting")
        assert waiting.refusal("start") == "busy"
        assert put_table(server, FREE_ID, **written(ONE_DEAL))[0] == 503
        open_table(server)
        assert "limit of 3 tables" in put_table(server, FREE_ID, ["hokm"])[1]["detail"]

        Browser(server, first, "watcher").catch_up()
        assert Browser(server, first, "another").close_reason() == (4000, "too_many")
        again = Browser(server, first, HOST).catch_up()
        assert host.close_reason() == (4000, "replaced")
        for _ in range(2):
            assert not again.ending
            assert_goes_on([again, *guests])
        assert again.ending["reason"] == "too_long"


def test_connections_are_limited_and_silent_ones_are_closed(tmp_path):
    with server_in_a_thread(tmp_path, evolve(NO_RATES, connections_per_address=1)) as server:
        table = open_table(server)
        Browser(server, table, HOST).catch_up()
        assert Browser(server, table, "another").close_reason() == (4000, "too_many")
    limits = evolve(NO_RATES, silent_seconds=0.01, written_tables=0)
    with server_in_a_thread(tmp_path, limits) as server:
        assert "only the shipped" in put_table(server, FREE_ID, **written(ONE_DEAL))[1]["detail"]
        assert Browser(server, table, HOST).close_reason() == (4000, "silent")
