"""A table that browsers are connected to. Every change is stored first, and only then told."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import attrs

from tarneeb_dsl.app.friends import protocol as friends
from tarneeb_dsl.app.friends.hosted_match import Viewer
from tarneeb_dsl.app.friends.match_setup import MadeMove, MatchSetup, Shuffle
from tarneeb_dsl.app.friends.protocol import Ending, Refusal
from tarneeb_dsl.app.friends.table import FriendsTable
from tarneeb_dsl.app.play import protocol as play
from tarneeb_dsl.frontends.server.audience import Audience
from tarneeb_dsl.frontends.server.client import Client
from tarneeb_dsl.frontends.server.database import (
    Database,
    StoredTable,
    inserting_move,
    updating_table,
)
from tarneeb_dsl.frontends.server.remote_match import RemoteMatch, TooCostly
from tarneeb_dsl.frontends.server.worker import RulesFailed
from tarneeb_dsl.frontends.server.worker_pool import WorkerPool
from tarneeb_dsl.words.language import FALLBACK

_RETRY_SECONDS = 2


@attrs.frozen
class Services:
    """What all the tables of a server share."""

    database: Database
    pool: WorkerPool
    new_shuffle: Callable[[], Shuffle] = Shuffle


class LiveTable:
    """One table in memory. Its lock lets one change through at a time."""

    def __init__(
        self, table_id: str, stored: StoredTable, moves: list[MadeMove], services: Services
    ) -> None:
        self._id, self._table, self._stored = table_id, stored.table, stored
        self._services, self._limits = services, services.pool.limits
        self._audience = Audience(self._limits)
        self._match = self._remote(self._table.match, moves) if self._table.match else None
        self._lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self._users, self._last_used = 0, time.monotonic()

    def is_unused_for(self, seconds: float) -> bool:
        return not (self._users or self._bots) and time.monotonic() - self._last_used >= seconds

    def close(self) -> None:
        if self._bots:
            self._bots.cancel()
        if self._match:
            self._match.close()

    @asynccontextmanager
    async def joined_by(self, client: Client) -> AsyncIterator[None]:
        """Shows the table to a browser, and keeps it informed. Raises `Refusal` if it is full."""
        self._users += 1
        try:
            async with self._lock:
                await self._join(client)
            yield
        finally:
            async with self._lock:
                with suppress(Refusal):
                    await self._leave(client)
            self._users, self._last_used = self._users - 1, time.monotonic()

    async def answer(self, client: Client, request: friends.Request) -> friends.Reply | str:
        """Carries out a request, and gives its reply or the JSON text of that."""
        async with self._lock:
            try:
                return await self._carry_out(client, request) or friends.Done()
            except Refusal as refusal:
                return refusal.reply
            finally:
                self._wake_bots()

    async def _join(self, client: Client) -> None:
        self._audience.admit(client, self._table)
        summaries = self._stored.summaries
        client.send(summaries.get(client.language, summaries[FALLBACK]))
        await self._adopt(self._table.welcome_back(client.person))
        await self._show_match([client])
        self._wake_bots()

    async def _leave(self, client: Client) -> None:
        if self._audience.remove(client):
            self._audience.tell_status(self._table)
            await self._start_agreed_rematch()
            self._wake_bots()

    async def _carry_out(
        self, client: Client, request: friends.Request
    ) -> friends.Reply | str | None:
        table, person = self._table, client.person
        match request:
            case friends.MakeMove():
                return await self._make_persons_move(client, request)
            case friends.TakeSeat():
                await self._adopt(table.take_seat(person, request.seat, request.name))
            case friends.FreeSeat():
                await self._adopt(table.free_seat(person, request.seat))
                await self._start_agreed_rematch()
            case friends.StartMatch():
                await self._start(table.start(person, request.bot, self._services.new_shuffle()))
            case friends.AskStandIn():
                await self._adopt(table.add_stand_in(person, request.seat, self._audience.present))
            case friends.EndMatch():
                await self._adopt(table.end_early(person, request.match))
            case friends.AskRematch():
                await self._adopt(table.ask_rematch(person))
                await self._start_agreed_rematch()
            case friends.AskRecord() | friends.AskReview():
                return await self._look_back(client, request)
        return None

    async def _adopt(self, table: FriendsTable) -> None:
        if table != self._table:
            await self._services.database.write(updating_table(self._id, table))
            self._table = table
        self._audience.tell_status(table)

    async def _start_agreed_rematch(self) -> None:
        if self._table.is_rematch_agreed(self._audience.present):
            await self._start(self._table.start_rematch(self._services.new_shuffle()))

    async def _start(self, table: FriendsTable) -> None:
        """A match for which there is no worker is refused before anything is stored."""
        assert table.match
        if self._match:
            self._match.close()
        match, updates = self._remote(table.match, []), {}
        try:
            updates = await match.show(self._audience.viewers(table))
        except (RulesFailed, TooCostly) as failure:
            table = table.end(_ending_for(failure))
        else:
            table = table.end(Ending("finished")) if match.turn is None else table
        try:
            await self._adopt(table)
        except Refusal:
            match.close()
            raise
        self._match = match
        self._audience.tell_updates(table, updates)

    async def _show_match(self, clients: list[Client]) -> None:
        match = self._table.match
        if self._match and match and (not match.ending or match.ending.reason == "finished"):
            async with self._ending_the_match_on_failure():
                updates = await self._match.show(self._audience.viewers(self._table, clients))
                self._audience.tell_updates(self._table, updates, clients)

    async def _make_persons_move(
        self, client: Client, request: friends.MakeMove
    ) -> play.Refused | None:
        match, viewer = self._match, self._audience.viewer(self._table, client)
        if viewer.seat is None:
            raise Refusal("not_allowed", "you have no seat at this table")
        if match and match.setup.number == request.match:
            if request.position == len(match.moves) and self._table.is_in_play:
                async with self._ending_the_match_on_failure():
                    return await self._make_move(match, viewer, request.move)
                raise Refusal("bad_rules", "the rules failed, and the match has ended")
            is_made = 0 <= request.position < len(match.moves)
            if is_made and match.moves[request.position] == (viewer.seat, request.move):
                return None  # It was sent again, because its answer was lost.
        raise Refusal("late", "the match is not at that position")

    async def _make_move(self, match: RemoteMatch, mover: Viewer, move: str) -> play.Refused | None:
        played = await match.play(mover, move, self._audience.viewers(self._table))
        if isinstance(played, play.Refused):
            return played
        table, position = self._table, len(match.moves)
        statements = inserting_move(self._id, match.setup.number, position, played.made)
        if played.turn is None or position + 1 >= self._limits.moves_per_match:
            table = table.end(Ending("finished" if played.turn is None else "too_long"))
            statements += updating_table(self._id, table)
        try:
            await self._services.database.write(statements)
        except Refusal:
            match.close()  # The worker is one move ahead of the disk.
            raise
        match.confirm(played)
        self._audience.tell_updates(table, played.updates)
        if table is not self._table:
            self._table = table
            self._audience.tell_status(table)
        return None

    @asynccontextmanager
    async def _ending_the_match_on_failure(self) -> AsyncIterator[None]:
        try:
            yield
        except (RulesFailed, TooCostly) as failure:
            assert self._match
            self._match.close()
            if self._table.is_in_play:
                await self._adopt(self._table.end(_ending_for(failure)))

    def _wake_bots(self) -> None:
        if self._bots is None and self._is_bots_turn():
            self._bots = asyncio.create_task(self._run_bots())

    def _is_bots_turn(self) -> bool:
        turn = self._match.turn if self._match else None
        return self._table.is_bots_turn(turn, self._audience.present)

    async def _run_bots(self) -> None:
        try:
            while self._is_bots_turn():
                try:
                    async with self._lock, self._ending_the_match_on_failure():
                        await self._make_bots_move()
                except Refusal:
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._bots = None

    async def _make_bots_move(self) -> None:
        if self._match and self._is_bots_turn():
            move = await self._match.bot_choice()
            refused = await self._make_move(self._match, Viewer(self._match.turn, FALLBACK), move)
            if refused:
                raise RulesFailed(f"a bot's move was refused: {refused.words}")

    async def _look_back(
        self, client: Client, request: friends.AskRecord | friends.AskReview
    ) -> str:
        """Only a match that is over may be seen face up."""
        latest = self._match.setup.number if self._match else 0
        number = request.match if isinstance(request, friends.AskRecord) else latest
        setup = self._table.ended_match(number)
        if self._match and number == latest:
            match = self._match
        else:
            match = self._remote(setup, await self._services.database.read_moves(self._id, number))
        try:
            if isinstance(request, friends.AskRecord):
                return await match.record()
            return await match.review(self._audience.viewer(self._table, client), request.deal)
        except RulesFailed as failure:
            raise Refusal("bad_rules", str(failure)) from None
        except TooCostly:
            raise Refusal("too_costly", "the rules overran their budget") from None
        finally:
            if match is not self._match:
                match.close()

    def _remote(self, setup: MatchSetup, moves: list[MadeMove]) -> RemoteMatch:
        return RemoteMatch(self._services.pool, self._stored.rules, setup, moves)


def _ending_for(failure: RulesFailed | TooCostly) -> Ending:
    return Ending("too_costly") if isinstance(failure, TooCostly) else Ending("fault", str(failure))
