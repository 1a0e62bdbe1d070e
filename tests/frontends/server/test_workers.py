"""What the workers do within their budgets."""

import asyncio
from unittest.mock import AsyncMock, Mock

import pytest

from tarneeb_dsl.app.friends.match_setup import MadeMove, MatchSetup, Shuffle
from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.frontends.server.limits import Limits
from tarneeb_dsl.frontends.server.match_host import MatchHost
from tarneeb_dsl.frontends.server.remote_match import RemoteMatch
from tarneeb_dsl.frontends.server.worker_pool import WorkerPool
from tests.frontends.server.browsers import ONE_DEAL

RULES = RulesChoice(("ours.rules",), texts={"ours.rules": ONE_DEAL})
SETUP = MatchSetup(1, Shuffle("00" * 32), ("",) * 4, "search")


@pytest.mark.long
@pytest.mark.parametrize("is_private", [False, True])
def test_the_search_bot_chooses_within_a_workers_memory(is_private):
    """At a table, the basic bot would hide its failure."""

    async def first_move():
        pool = WorkerPool(Limits(), shared_workers=0)
        worker = pool.worker_for(RULES) if is_private else pool.search_worker()
        try:
            await worker.call(MatchHost.open, 0, RULES, SETUP, [], cpu_seconds=30)
            return await worker.call(MatchHost.search, 0, cpu_seconds=30)
        finally:
            await pool.close()

    assert asyncio.run(first_move()) in ["pass", *(f"bid {it}" for it in range(7, 14))]


def test_written_rules_may_take_as_long_to_be_rebuilt_as_their_moves_were_allowed():
    worker = Mock(call=AsyncMock())
    pool = Mock(limits=Limits(load_cpu_seconds=7, move_cpu_seconds=3), worker_for=lambda _: worker)
    asyncio.run(RemoteMatch(pool, RULES, SETUP, [MadeMove(0, "pass")] * 20).show([]))
    rebuilding = worker.call.call_args_list[0]
    assert (rebuilding.args[0], rebuilding.kwargs) == (MatchHost.open, {"cpu_seconds": 7 + 3 * 20})
