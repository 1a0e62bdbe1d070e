"""Servers for the tests, on loopback: one in a thread, and `tarneeb-dsl serve` as a process."""

import asyncio
import re
import socket
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

from attrs import evolve, frozen

from tarneeb_dsl.frontends.server import event_loop
from tarneeb_dsl.frontends.server.application import ServerSettings, running_tables, web_server
from tarneeb_dsl.frontends.server.database import Database
from tarneeb_dsl.frontends.server.limits import Limits, Rate
from tests.support import ROOT

UNLIMITED = Rate(1_000_000, 1_000_000)
NO_RATES = Limits(messages=UNLIMITED, new_tables=UNLIMITED, new_connections=UNLIMITED)


@frozen
class ThreadServer:
    address: str
    tables: object
    database: Database
    loop: asyncio.AbstractEventLoop

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()


@contextmanager
def server_in_a_thread(folder, limits=NO_RATES, **settings):
    """A server with no web app, whose database is in the folder."""
    settings = evolve(ServerSettings(None, limits=limits), **settings)
    started, found = threading.Event(), {}

    async def serve(listener, database):
        async with running_tables(database, settings) as tables:
            found.update(tables=tables, web=web_server(tables, settings))
            found["loop"] = asyncio.get_running_loop()
            started.set()
            await found["web"].serve([listener])

    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        closing(Database(folder / "tables.sqlite")) as database,
    ):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=event_loop.run, args=[serve(listener, database)])
        thread.start()
        assert started.wait(60)
        try:
            yield ThreadServer(address, found["tables"], database, found["loop"])
        finally:
            found["web"].should_exit = True
            thread.join()


@contextmanager
def server_process(folder, *arguments, env=None):
    """The process, with its `address` and the `lines` that it printed. It is killed afterwards."""
    command = [sys.executable, "-m", "tarneeb_dsl", "serve", "--no-site", "--port", "0"]
    command += ["--data", str(folder), *arguments]
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.lines = [process.stdout.readline() for _ in range(3)]
            process.address = re.search(r"http://(\S+)/", process.lines[0])[1]
            yield process
        finally:
            process.kill()
