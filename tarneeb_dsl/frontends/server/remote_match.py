"""A match that lives in a worker process, and is rebuilt from its moves if that worker dies."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import count
from typing import TypeVar, TypeVarTuple

from tarneeb_dsl.app.friends.hosted_match import Viewer
from tarneeb_dsl.app.friends.match_setup import MadeMove, MatchSetup
from tarneeb_dsl.app.friends.protocol import BotName, Refusal
from tarneeb_dsl.app.play import protocol as play
from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.frontends.server.match_host import MatchHost, Played
from tarneeb_dsl.frontends.server.worker import RulesFailed, Worker, WorkerLost
from tarneeb_dsl.frontends.server.worker_pool import WorkerPool

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_CPU_SECONDS_TO_REPLAY_A_SHIPPED_MOVE = 0.1
_handles = count()


class TooCostly(Exception):
    """Written rules overran their budget twice in a row."""


class RemoteMatch:
    """One match. Make one call at a time. Any may raise `Refusal`, `RulesFailed` or `TooCostly`.

    `moves` are those on the disk. After `play`, the caller must either `confirm` or `close`.
    """

    def __init__(
        self, pool: WorkerPool, rules: RulesChoice, setup: MatchSetup, moves: list[MadeMove]
    ) -> None:
        self.setup, self.moves = setup, moves
        self.turn: int | None = None
        """The seat to move. It is None before the first call, and when the match is finished."""
        self._pool, self._rules, self._handle = pool, rules, next(_handles)
        self._worker: Worker | None = None
        self._search_worker: Worker | None = None
        self._can_search = True

    async def show(self, viewers: Collection[Viewer]) -> dict[Viewer, bytes]:
        """For each viewer, the update that holds the whole match so far."""
        return await self._call(MatchHost.show, viewers, is_whole_match=True)

    async def play(
        self, mover: Viewer, move: str, viewers: Collection[Viewer]
    ) -> Played | play.Refused:
        """Makes a move in the worker."""
        return await self._call(MatchHost.play, mover, move, viewers)

    def confirm(self, played: Played) -> None:
        """Notes that a move has been stored."""
        self.moves.append(played.made)
        self.turn = played.turn

    async def review(self, viewer: Viewer, deal: int) -> str:
        return await self._call(MatchHost.review, viewer, deal, is_whole_match=True)

    async def record(self) -> str:
        return await self._call(MatchHost.record, is_whole_match=True)

    async def bot_choice(self) -> str:
        """The move of the match's bot. Where the search bot is late or fails, the basic one's."""
        bot: BotName = self.setup.bot
        if bot == "search":
            bot = "basic"
            with suppress(TimeoutError, WorkerLost, RulesFailed):
                if self._can_search:
                    return await (self._search_alone() if self._rules.texts else self._search())
        return await self._call(MatchHost.choose, bot)

    def close(self) -> None:
        """Frees the workers. Another call would rebuild the match from `moves`."""
        for worker in filter(None, (self._worker, self._search_worker)):
            worker.forget(self._handle)
            self._pool.release(worker)
        self._worker = self._search_worker = None

    async def _search_alone(self) -> str:
        """In the table's own worker. A search that fails there is not tried again."""
        worker, seconds = await self._opened_worker(), self._pool.limits.thinking_seconds
        self._can_search = False
        move = await worker.call(MatchHost.search, self._handle, cpu_seconds=seconds)
        self._can_search = True
        return move

    async def _search(self) -> str:
        """In the search worker, which goes on with a search that the table has given up on."""
        pool = self._pool
        async with asyncio.timeout(pool.limits.thinking_queue_seconds):
            await pool.search_turn.acquire()
        search = asyncio.create_task(self._search_in(pool.search_worker()))
        search.add_done_callback(self._end_search)
        async with asyncio.timeout(pool.limits.thinking_seconds):
            return await asyncio.shield(search)

    async def _search_in(self, worker: Worker) -> str:
        self._search_worker = worker
        await self._open_in(worker)
        seconds = self._pool.limits.thinking_seconds
        return await worker.call(MatchHost.search, self._handle, cpu_seconds=seconds)

    def _end_search(self, search: asyncio.Task[str]) -> None:
        self._pool.search_turn.release()
        if not search.cancelled():
            search.exception()  # Nobody may be waiting for it any more.

    async def _call(
        self,
        method: Callable[[MatchHost, int, *Arguments], T],
        *arguments: *Arguments,
        is_whole_match: bool = False,
    ) -> T:
        seconds = self._replay_seconds() if is_whole_match else self._pool.limits.move_cpu_seconds
        for _ in range(2):
            with suppress(WorkerLost):
                worker = await self._opened_worker()
                return await worker.call(method, self._handle, *arguments, cpu_seconds=seconds)
        if self._rules.texts:
            raise TooCostly
        raise Refusal("busy", "the server's worker processes keep stopping")

    async def _opened_worker(self) -> Worker:
        if self._worker is None or not self._worker.is_alive:
            worker = self._pool.worker_for(self._rules)
            try:
                self.turn = await self._open_in(worker)
            except BaseException:
                self._pool.release(worker)
                raise
            self._worker = worker
        return self._worker

    async def _open_in(self, worker: Worker) -> int | None:
        arguments = (self._handle, self._rules, self.setup, self.moves)
        return await worker.call(MatchHost.open, *arguments, cpu_seconds=self._replay_seconds())

    def _replay_seconds(self) -> float:
        """A move of written rules may take as long again as it was allowed the first time."""
        limits, is_written = self._pool.limits, bool(self._rules.texts)
        each = limits.move_cpu_seconds if is_written else _CPU_SECONDS_TO_REPLAY_A_SHIPPED_MOVE
        return limits.load_cpu_seconds + each * len(self.moves)
