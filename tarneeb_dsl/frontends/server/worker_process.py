"""The inside of a worker process: it answers calls on a `MatchHost` until the server goes."""

from __future__ import annotations

import logging
import os
import pickle
import signal
import socket
import struct
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal, NamedTuple

from tarneeb_dsl import resources
from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import RecordError, RulesError
from tarneeb_dsl.frontends.server import process_budget
from tarneeb_dsl.frontends.server.match_host import SLOW_METHODS, MatchHost

Role = Literal["shared", "search", "private"]
"""For the tables with shipped rules, for those tables' search bots, or for one written ruleset."""

FRAME_HEADER = struct.Struct("!I")
_LARGEST_ANSWER_BYTES = 20_000_000
_log = logging.getLogger(__name__)


class Call(NamedTuple):
    """A method of `MatchHost` to call. A private worker dies if it takes over `cpu_seconds`."""

    number: int
    method: Callable[..., Any]
    arguments: tuple[Any, ...]
    cpu_seconds: float


class Answer(NamedTuple):
    """The result of the call with this number, or what went wrong in it."""

    number: int
    result: Any
    error: str | None = None


def frame(message: Call | Answer) -> bytes:
    """A message as it goes between the server and its worker: its length, then its pickle."""
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return FRAME_HEADER.pack(len(data)) + data


def run(channel: socket.socket, role: Role, most_bytes: int) -> None:
    """The main function of a worker."""
    os.environ["TARNEEB_DSL_NO_COMPILER"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to act on.
    process_budget.collect_garbage_seldom()
    # A move that waits behind a slow call gets the interpreter within this time.
    sys.setswitchinterval(0.001)
    if role == "search":
        process_budget.lower_priority()
    if role == "private":
        process_budget.limit_memory(most_bytes)
    process_budget.start_watching(lowers_priority_if_costly=role == "private")
    channel.setblocking(True)
    try:
        _CallLoop(channel, role).run()
    finally:
        os._exit(0)


class _CallLoop:
    """Reads calls and writes their answers."""

    def __init__(self, channel: socket.socket, role: Role) -> None:
        self._channel, self._role = channel, role
        self._host, self._sending = MatchHost(), threading.Lock()

    def run(self) -> None:
        incoming, side_thread = self._channel.makefile("rb"), ThreadPoolExecutor(1)
        while header := incoming.read(FRAME_HEADER.size):
            call: Call = pickle.loads(incoming.read(*FRAME_HEADER.unpack(header)))
            if self._role == "private":
                with process_budget.dying_after(call.cpu_seconds):
                    self._answer(call)
            elif self._role == "shared" and call.method in SLOW_METHODS:
                side_thread.submit(self._answer, call)
            else:
                self._answer(call)

    def _answer(self, call: Call) -> None:
        try:
            data = frame(Answer(call.number, call.method(self._host, *call.arguments)))
            if len(data) > _LARGEST_ANSWER_BYTES:
                data = frame(Answer(call.number, None, "these rules show too much to be sent"))
        except Exception as error:
            data = frame(Answer(call.number, None, _described(error)))
        with self._sending:
            self._channel.sendall(data)


def _described(error: Exception) -> str:
    """The text of an error, without the server's own folders or the record of the match."""
    if isinstance(error, Fault):
        error = RulesError([error.diagnostic])
    if isinstance(error, RulesError | RecordError):
        return str(error).replace(str(resources.shipped("rulesets")), "rulesets")
    if isinstance(error, MemoryError | RecursionError):
        return "these rules need more memory than a table may have"
    _log.error("a worker failed", exc_info=error)
    return "the server failed, and its log says why"
