"""Decides which worker process runs which rules, so that no table can stall another.

Shipped rules are known to be cheap, and their tables share a few workers. Written rules get a
process of their own. The search bots of the shared tables think in one more, at a low priority.
"""

from __future__ import annotations

import asyncio
from itertools import count

from tarneeb_dsl.app.friends.protocol import Refusal, RulesSummary
from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.frontends.server.limits import Limits
from tarneeb_dsl.frontends.server.match_host import MatchHost
from tarneeb_dsl.frontends.server.worker import RulesFailed, Worker, WorkerLost
from tarneeb_dsl.frontends.server.worker_process import Role


class WorkerPool:
    """All the workers of a server. One that has died is replaced when it is next wanted."""

    def __init__(self, limits: Limits, shared_workers: int) -> None:
        self.limits = limits
        self.search_turn = asyncio.Lock()
        """Held while the search worker thinks, so that a table can give up waiting for it."""
        self._running: dict[Worker, Role] = {}
        self._shared = [self._start("shared") for _ in range(shared_workers)]
        self._search: Worker | None = None
        self._next_shared = count()

    def worker_for(self, rules: RulesChoice) -> Worker:
        """A worker for these rules, to be given back to `release`. Raises `Refusal` if busy."""
        if rules.texts:
            private = [it for it, role in self._running.items() if role == "private"]
            if sum(it.is_alive for it in private) >= self.limits.written_tables:
                raise Refusal("busy", "too many tables with written rules are in play")
            return self._start("private")
        at = next(self._next_shared) % len(self._shared)
        if not self._shared[at].is_alive:
            self._shared[at] = self._start("shared")
        return self._shared[at]

    def release(self, worker: Worker) -> None:
        """Ends a worker if it was for one table alone."""
        if self._running.get(worker) == "private":
            worker.kill()

    def search_worker(self) -> Worker:
        if self._search is None or not self._search.is_alive:
            self._search = self._start("search")
        return self._search

    async def summarise(self, rules: RulesChoice) -> dict[str, RulesSummary]:
        """Checks rules, and sums them up in each language. Raises `Refusal` if they won't do."""
        worker, seconds = self.worker_for(rules), self.limits.load_cpu_seconds
        try:
            return await worker.call(MatchHost.summarise, rules, cpu_seconds=seconds)
        except RulesFailed as error:
            raise Refusal("bad_rules", str(error)) from None
        except WorkerLost:
            raise Refusal("too_costly", f"the rules did not load in {seconds:g} seconds") from None
        finally:
            self.release(worker)

    async def close(self) -> None:
        workers = list(self._running)
        for worker in workers:
            worker.kill()
        await asyncio.gather(*(it.ended for it in workers))

    def _start(self, role: Role) -> Worker:
        worker = Worker(role, self.limits.worker_bytes)
        self._running[worker] = role
        worker.ended.add_done_callback(lambda _: self._running.pop(worker))
        return worker
