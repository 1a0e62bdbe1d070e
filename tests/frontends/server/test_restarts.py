"""Nothing that was acknowledged is lost, whether the server, a worker or the disk fails."""

import json
import random
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from attrs import evolve
from websockets.exceptions import WebSocketException

from tarneeb_dsl.frontends.server.database import VERSION
from tests.frontends.server.browsers import (
    HOST,
    ONE_DEAL,
    PATIENCE_SECONDS,
    Browser,
    on_turn,
    open_table,
    start_match,
    who_sits_in,
)
from tests.frontends.server.servers import NO_RATES, server_in_a_thread, server_process
from tests.support import command

pytestmark = pytest.mark.long

KILLS = 20


class TableUnderTest:
    """A table whose people move as fast as they are answered, and note what was acknowledged."""

    def __init__(self, server, people, *rules):
        self.table, self.people = open_table(server, *rules), people
        self.acknowledged, self.events_seen = {}, []
        for browser in start_match(server, self.table, people):
            browser.close()

    def play_until_cut_off(self, server, has_moved):
        browsers = []
        with suppress(WebSocketException, OSError):
            for seat in range(self.people):
                browsers.append(Browser(server, self.table, who_sits_in(seat)).catch_up())
            assert browsers[0].update["position"] > max(self.acknowledged, default=-1)
            assert browsers[0].events[: len(self.events_seen)] == self.events_seen
            while True:
                mover = self._mover(browsers)
                move = mover.next_move()
                mover.do("move", **move)
                self.acknowledged[move["position"]] = move["move"]
                self.events_seen = list(browsers[0].events)
                has_moved.release()

    def _mover(self, browsers):
        """Each table has one person among bots, or no bots."""
        if len(browsers) == 1:
            return browsers[0].wait_until(lambda it: it.has_turn)
        turn = browsers[0].catch_up().update["table"]["turn"]
        return browsers[turn].catch_up()

    def recorded_moves(self, server):
        record = Browser(server, self.table, HOST).do("end", match=1).ask("ask_record", match=1)
        return [move for deal in json.loads(record["record"])["deals"] for move in deal["moves"]]


def workers_of(server):
    return psutil.Process(server.pid).children(recursive=True)


def wait_until_ended(processes):
    """An orphan that has ended stays a zombie where nothing reaps it, as in some containers."""
    for _ in range(10 * PATIENCE_SECONDS):
        with suppress(psutil.NoSuchProcess):
            _, processes = psutil.wait_procs(processes, 0.1)
            if all(it.status() == psutil.STATUS_ZOMBIE for it in processes):
                return
    pytest.fail(f"still running: {processes}")


def test_twenty_kills_lose_no_acknowledged_move_and_leave_no_worker(tmp_path):
    chooser, endless = random.Random(1), {"target": 1_000_000}
    with server_process(tmp_path) as server:
        tables = [TableUnderTest(server, people, ["tarneeb"], endless) for people in (4, 1)]
    for _ in range(KILLS):
        with ThreadPoolExecutor() as threads, server_process(tmp_path) as server:
            counters = [threading.Semaphore(0) for _ in tables]
            pairs = zip(tables, counters, strict=True)
            playing = [threads.submit(it.play_until_cut_off, server, moved) for it, moved in pairs]
            for moved in counters:
                assert moved.acquire(timeout=PATIENCE_SECONDS)
            workers = workers_of(server)
            threading.Event().wait(chooser.uniform(0, 0.1))  # Any moment will do.
            server.kill()
            for thread in playing:
                thread.result()
        wait_until_ended(workers)
    with server_process(tmp_path) as server:
        for table in tables:
            recorded = table.recorded_moves(server)
            assert len(table.acknowledged) >= KILLS
            assert {at: recorded[at] for at in table.acknowledged} == table.acknowledged


def test_the_tables_go_on_when_their_workers_are_killed(tmp_path):
    with server_process(tmp_path) as server:
        written = open_table(server, ["one_deal.rules"], texts={"one_deal.rules": ONE_DEAL})
        tables = [start_match(server, it, 4) for it in (open_table(server), written)]
        for players in tables:
            on_turn(players).move()
        forked = [it for it in workers_of(server) if it.ppid() != server.pid]
        assert len(forked) >= 2
        for worker in forked:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
        wait_until_ended(forked)
        for players in tables:
            assert on_turn(players).move().update["position"] == 2


def test_a_move_that_cannot_be_stored_is_not_made(server):
    def set_read_only(value):
        server.run(server.database._rows(f"PRAGMA query_only = {value}"))

    players = start_match(server, open_table(server), 4)
    mover = on_turn(players)
    set_read_only(True)
    assert mover.refusal("move", match=1, position=0, move="bid 9") == "not_saved"
    set_read_only(False)
    assert [it.catch_up().update["position"] for it in players] == [0] * 4
    assert mover.do("move", match=1, position=0, move="bid 7").update["position"] == 1


def test_a_backup_of_a_running_server_resumes_and_unused_tables_are_deleted(tmp_path):
    (backup := tmp_path / "backup").mkdir()
    with server_in_a_thread(tmp_path) as server:
        table, unused = open_table(server), open_table(server)
        on_turn(start_match(server, table, 4)).move()
        with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
            database.execute("VACUUM INTO ?", [str(backup / "tables.sqlite")])
    limits = evolve(NO_RATES, unused_table_seconds=-1, unload_seconds=0)
    with server_in_a_thread(backup, limits) as server:
        host = Browser(server, table, HOST).catch_up()
        server.run(server.tables.unload_unused())
        server.run(server.tables.delete_unused())
        assert host.catch_up().update["position"] == 1
        assert Browser(server, unused, HOST).close_reason() == (4000, "no_table")
        assert server.run(server.database.count_tables()) == 1


def test_serve_refuses_a_database_that_is_newer_damaged_or_in_use(tmp_path):
    def refusal():
        result = command("serve", "--no-site", "--port", 0, "--data", tmp_path)
        assert result.exit_code == 2
        return result.stderr

    with server_process(tmp_path) as server:
        assert server.address.startswith("127.0.0.1:")
        assert "another server keeps its tables in" in refusal()
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (VERSION,)
        database.execute(f"PRAGMA user_version = {VERSION + 1}")
    assert f"has version {VERSION + 1}" in refusal()
    (tmp_path / "tables.sqlite").write_text("not a database" * 100)
    assert "cannot open the database" in refusal()
    assert (tmp_path / "tables.sqlite").read_text() == "not a database" * 100


def test_a_database_of_version_1_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
        database.executescript(Path(__file__).with_name("tables_version_1.sql").read_text("utf-8"))
    with server_in_a_thread(tmp_path) as server:
        players = [Browser(server, "0123456789abcdef", who_sits_in(it)) for it in range(4)]
        assert on_turn(players).move().status["seat"] == 3
        host = players[0].catch_up()
        assert (host.status["title"], host.update["position"]) == ("Thursday", 6)
        hand = "QS 8S 7S 5S AH QH 7H 3H AC JC 5C 4C 2C"
        assert set(host.update["table"]["seats"][0]["cards"]) == set(hand.split())
