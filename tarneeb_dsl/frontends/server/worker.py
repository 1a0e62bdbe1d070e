"""The server's end of one worker process: it makes calls, and kills a worker that overruns."""

from __future__ import annotations

import asyncio
import multiprocessing
import pickle
import socket
import sys
from collections.abc import Callable
from functools import cache
from itertools import count
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, TypeVarTuple

from tarneeb_dsl.frontends.server import worker_process
from tarneeb_dsl.frontends.server.match_host import MatchHost
from tarneeb_dsl.frontends.server.worker_process import FRAME_HEADER, Answer, Call, Role, frame

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_SPARE_SECONDS = 30
_SLOWDOWN_WHEN_BUSY = 10
"""A call is given up after its processor time, times this, and the spare seconds."""


class WorkerLost(Exception):
    """The worker died, or was killed, before it answered."""


class RulesFailed(Exception):
    """The rules have a mistake, or one showed in play. The text says which."""


@cache
def _process_class() -> Callable[..., BaseProcess]:
    """Forked workers start at once, and share the memory of all that is imported."""
    if sys.platform == "win32":
        return multiprocessing.get_context("spawn").Process
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([worker_process.__name__])
    return context.Process


class Worker:
    """One process. It starts in the background, and calls wait until it has."""

    def __init__(self, role: Role, most_bytes: int) -> None:
        self.is_alive = True
        self._numbers = count()
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self._unsent: list[bytes] = []
        self._writer: asyncio.StreamWriter | None = None
        self._process: BaseProcess | None = None
        self.ended = asyncio.create_task(self._run(role, most_bytes))

    async def call(
        self,
        method: Callable[[MatchHost, *Arguments], T],
        *arguments: *Arguments,
        cpu_seconds: float,
    ) -> T:
        """The result of a method of the worker's `MatchHost`, or `RulesFailed` or `WorkerLost`."""
        if not self.is_alive:
            raise WorkerLost
        loop, number = asyncio.get_running_loop(), next(self._numbers)
        answer: asyncio.Future[T] = loop.create_future()
        self._waiting[number] = answer
        self._send(Call(number, method, arguments, cpu_seconds))
        deadline = loop.call_later(_SPARE_SECONDS + _SLOWDOWN_WHEN_BUSY * cpu_seconds, self.kill)
        try:
            return await answer
        finally:
            deadline.cancel()
            del self._waiting[number]

    def forget(self, handle: int) -> None:
        """Has the worker drop a match, and waits for nothing."""
        if self.is_alive:
            self._send(Call(next(self._numbers), MatchHost.close, (handle,), 0))

    def kill(self) -> None:
        """Ends the process, and fails every call that waits for it."""
        if self.is_alive and self._process:
            self._process.kill()
        self.is_alive = False
        for answer in self._waiting.values():
            if not answer.done():
                answer.set_exception(WorkerLost())

    def _send(self, call: Call) -> None:
        if self._writer:
            self._writer.write(frame(call))
        else:
            self._unsent.append(frame(call))

    async def _run(self, role: Role, most_bytes: int) -> None:
        try:
            ours = await asyncio.to_thread(self._start_process, role, most_bytes)
            reader, self._writer = await asyncio.open_connection(sock=ours)
            self._writer.write(b"".join(self._unsent))
            self._unsent.clear()
            while self.is_alive:
                header = await reader.readexactly(FRAME_HEADER.size)
                self._deliver(pickle.loads(await reader.readexactly(*FRAME_HEADER.unpack(header))))
        except (EOFError, OSError):
            pass
        finally:
            self.kill()
            if self._writer:
                self._writer.close()  # A worker ends when its channel does.

    def _start_process(self, role: Role, most_bytes: int) -> socket.socket:
        ours, theirs = socket.socketpair()
        with theirs:
            arguments = (theirs, role, most_bytes)
            process = _process_class()(target=worker_process.run, args=arguments, daemon=True)
            process.start()
        self._process = process
        return ours

    def _deliver(self, answer: Answer) -> None:
        waiting = self._waiting.get(answer.number)
        if waiting is None or waiting.done():
            return
        if answer.error is None:
            waiting.set_result(answer.result)
        else:
            waiting.set_exception(RulesFailed(answer.error))
