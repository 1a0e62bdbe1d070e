"""How a server bears many tables. Run `python -m benchmarks.load`.

It starts `tarneeb-dsl serve` on loopback. Each table has four people, each on a connection of
their own, and makes one move a second. One more table plays the costliest rules that a server
accepts, as fast as it can. A move's time runs from when it was due until it is acknowledged.
"""

import argparse
import asyncio
import http.client
import json
import random
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from bisect import bisect_left
from contextlib import contextmanager, suppress

import msgspec
import psutil

from benchmarks.load_socket import Socket
from tarneeb_dsl import RulesError
from tarneeb_dsl.app.friends.rules import load_table_rules
from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.compiler.lower.move_cost import require_affordable_from_a_stranger
from tarneeb_dsl.frontends.server import event_loop
from tarneeb_dsl.frontends.server.process_budget import allow_open_files, collect_garbage_seldom

GAMES = ("tarneeb", "hokm", "trix", "baloot", "hearts", "spades")
LANGUAGES = ("ar", "fa", "en")
TARGET_SECONDS, TARGET_SHARE, TARGET_MEGABYTES = 0.1, 0.99, 500
COSTLY_RULES = """ruleset costly extends tarneeb

state size: int

effect spend after play
  size = 1000
  size = sum(sum(sum(a * b * c mod 7 for a in 1..size) for b in 1..{rounds}) for c in 1..4) mod 7
"""


def costliest_rules():
    """The rules with the most rounds that the estimate of a move's cost lets through."""

    def choice(rounds):
        text = COSTLY_RULES.format(rounds=rounds)
        return {"names": ["costly.rules"], "texts": {"costly.rules": text}}

    def is_refused(rounds):
        try:
            require_affordable_from_a_stranger(
                load_table_rules(RulesChoice(**choice(rounds))).model
            )
        except RulesError:
            return True
        return False

    return choice(bisect_left(range(1001), True, lo=1, key=is_refused) - 1)


class LegalMove(msgspec.Struct):
    move: str


class Update(msgspec.Struct):
    position: int
    legal_moves: list[LegalMove]
    result: str | None


class Message(msgspec.Struct):
    """What this program needs of a message. To spare the machine, the rest is skipped."""

    kind: str
    match: int = 0
    update: Update | None = None


MESSAGES = msgspec.json.Decoder(Message)


class Person:
    """One connection. It passes on the updates that call for a move or a rematch."""

    def __init__(self, turns):
        self._turns, self._replies = turns, asyncio.Queue()

    async def connect(self, address, headers, hello, group):
        self._socket = await Socket.open(address, headers, self._read)
        self._watching = group.create_task(self._socket.fail_when_closed())
        self._socket.send(json.dumps(hello))

    def leave(self):
        self._watching.cancel()
        self._socket.close()

    def _read(self, data):
        message = MESSAGES.decode(data)
        if message.update:
            if message.update.legal_moves or message.update.result:
                self._turns.put_nowait((self, message))
        elif message.kind not in ("friends.rules", "friends.status"):
            self._replies.put_nowait((message.kind, data))

    async def do(self, kind, **fields):
        self._socket.send(json.dumps({"kind": f"friends.{kind}", **fields}))
        reply_kind, reply = await self._replies.get()
        assert reply_kind == "friends.done", reply


class Table:
    """The people at one table. It comes from an address of its own, as if through a proxy."""

    def __init__(self, server, number, rules):
        self._server, self._rules, self._random = server, rules, random.Random(number)
        self._path, self._language = f"/tables/{secrets.token_hex(8)}", LANGUAGES[number // 6 % 3]
        self._headers = {"X-Forwarded-For": f"2001:db8:{number:x}::1"}
        self._people, self._turns = [], asyncio.Queue()

    def _put(self, secret):
        connection = http.client.HTTPConnection(self._server)
        body = json.dumps({"rules": self._rules, "secret": secret})
        connection.request("PUT", self._path, body, self._headers)
        response = connection.getresponse()
        assert response.status == 201, response.read()
        connection.close()

    async def start(self, people, group):
        seat_secrets = [secrets.token_hex(16) for _ in range(people)]
        await asyncio.to_thread(self._put, seat_secrets[0])
        for seat, secret in enumerate(seat_secrets):
            address = f"ws://{self._server}{self._path}/socket"
            person, hello = Person(self._turns), {"secret": secret, "language": self._language}
            await person.connect(address, self._headers, hello, group)
            await person.do("sit", seat=seat, name=f"Player {seat}")
            self._people.append(person)
        await self._people[0].do("start", bot="basic")

    async def move(self):
        """Makes a random legal move, after a rematch if need be. Gives its position."""
        person, message = await self._turns.get()
        while not message.update.legal_moves:
            await person.do("rematch")
            person, message = await self._turns.get()
        move = self._random.choice(message.update.legal_moves).move
        position = message.update.position
        await person.do("move", match=message.match, position=position, move=move)
        return position

    async def move_each_second(self, start, seconds, times):
        first = start + self._random.random()
        for due in (first + it for it in range(seconds)):
            await asyncio.sleep(due - time.monotonic())
            await self.move()
            times.append(time.monotonic() - due)

    async def keep_alive(self):
        """A page pings every 15 seconds, as this does on average."""
        while True:
            await asyncio.sleep(self._random.uniform(0, 30))
            for person in self._people:
                await person.do("ping")

    def stop(self):
        for person in self._people:
            person.leave()


@contextmanager
def running_server():
    with tempfile.TemporaryDirectory() as folder:
        serve = ["serve", "--no-site", "--port", "0", "--data", folder]
        command = [sys.executable, "-m", "tarneeb_dsl", *serve]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                address = re.search(r"http://(\S+)/", process.stdout.readline())[1]
                yield address, psutil.Process(process.pid)
            finally:
                process.terminate()


class Meter:
    """Watches the memory and processor time of a server and all its workers."""

    def __init__(self, server):
        self._server, self.peak_megabytes, self.lost_workers = server, 0, 0
        self._latest = {}
        self._read()
        self._at_start, self._own_start = dict(self._latest), time.process_time()
        self._costly = max(self._at_start, key=psutil.Process.create_time)

    def _read(self):
        """The server may kill a worker at any moment, and start another."""
        resident = 0
        for process in [self._server, *self._server.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                self._latest[process] = sum(process.cpu_times()[:2])
                resident += process.memory_info().rss
        self.peak_megabytes = max(self.peak_megabytes, resident / 1e6)
        self.lost_workers = sum(not it.is_running() for it in self._latest)

    async def watch(self):
        while True:
            await asyncio.sleep(1)
            await asyncio.to_thread(self._read)  # Or the tables would wait for it.

    def cpu_seconds(self):
        """Of the main process, of the shared workers, of the costly table, and of this program."""
        self._read()
        used = {it: total - self._at_start.get(it, 0) for it, total in self._latest.items()}
        main, costly = used.pop(self._server), used.pop(self._costly)
        return main, sum(used.values()), costly, time.process_time() - self._own_start


async def play_without_pause(table, positions):
    while True:
        positions.append(await table.move())


async def measure(address, server, count, seconds):
    tables = [Table(address, it, {"names": [GAMES[it % len(GAMES)]]}) for it in range(count)]
    costly, times, costly_positions = Table(address, count, costliest_rules()), [], [0]
    async with asyncio.TaskGroup() as group:
        background = []
        for first in range(0, count, 10):
            batch = tables[first : first + 10]
            await asyncio.gather(*(it.start(4, group) for it in batch))
            background += [group.create_task(it.keep_alive()) for it in batch]
        await costly.start(1, group)
        collect_garbage_seldom()
        meter, start = Meter(server), time.monotonic()
        background.append(group.create_task(meter.watch()))
        background.append(group.create_task(play_without_pause(costly, costly_positions)))
        await asyncio.gather(*(it.move_each_second(start, seconds, times) for it in tables))
        for task in background:
            task.cancel()
        is_met = report(count, times, meter, costly_positions[-1])
        for table in [*tables, costly]:
            table.stop()
        server.kill()  # It is quicker than to let it see each player out.
    return is_met


def report(count, times, meter, costly_moves):
    share = sum(it <= TARGET_SECONDS for it in times) / len(times)
    percentiles = statistics.quantiles(times, n=100)
    main, workers, costly, own = meter.cpu_seconds()
    print(f"| Tables, and their moves | {count}, {len(times):,} | |")
    print(f"| Answered within 100 ms | {share:.2%} | {TARGET_SHARE:.0%} |")
    listed = ", ".join(f"{1000 * it:.0f}" for it in (percentiles[49], percentiles[98], max(times)))
    print(f"| Median, 99th percentile and slowest | {listed} ms | |")
    print(
        f"| Memory of all its processes | {meter.peak_megabytes:.0f} MB | {TARGET_MEGABYTES} MB |"
    )
    for name, used in (("main process", main), ("workers", workers), ("load generator", own)):
        print(f"| Processor time for a move: {name} | {1000 * used / len(times):.2f} ms | |")
    print(f"| The costly table | {costly_moves} moves in {costly:.0f} s of processor time | |")
    print(f"| Workers that ended on the way | {meter.lost_workers} | |")
    return share >= TARGET_SHARE and meter.peak_megabytes < TARGET_MEGABYTES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=70)
    arguments = parser.parse_args()
    allow_open_files(5 * arguments.tables + 100)
    with running_server() as (address, server):
        is_met = event_loop.run(measure(address, server, arguments.tables, arguments.seconds))
    sys.exit(0 if is_met else "A target was missed.")


if __name__ == "__main__":
    main()
