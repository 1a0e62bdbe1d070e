"""All the tables of a server: it opens new ones, loads them when wanted, and drops unused ones."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress

from tarneeb_dsl.app.friends.people import LONGEST_TITLE, person_of, printable
from tarneeb_dsl.app.friends.protocol import OpenTable, Refusal
from tarneeb_dsl.app.friends.table import FriendsTable
from tarneeb_dsl.frontends.server.database import StoredTable, inserting_table
from tarneeb_dsl.frontends.server.live_table import LiveTable, Services
from tarneeb_dsl.words.language import FALLBACK

_SECONDS_BETWEEN_UNLOADS = 5
_SECONDS_BETWEEN_DELETIONS = 60 * 60


class Tables:
    """The disk has every table. Memory has only those that are in use."""

    def __init__(self, services: Services) -> None:
        self._services, self._database = services, services.database
        self._limits = services.pool.limits
        self._live: dict[str, LiveTable] = {}

    async def open(self, table_id: str, request: OpenTable) -> None:
        """Stores a new table, or raises `Refusal`. The same request may be sent again."""
        host, rules, limits = person_of(request.secret), request.rules, self._limits
        if stored := await self._database.read_table(table_id):
            if (stored.table.host, stored.rules) == (host, rules):
                return
            raise Refusal("not_allowed", "there is a table at this address already")
        if rules.texts and not limits.written_tables:
            raise Refusal("bad_rules", "this server hosts only the shipped games and house rules")
        if max(len(rules.names), len(rules.texts)) > limits.rules_names:
            raise Refusal("too_large", f"a table's rules have at most {limits.rules_names} files")
        if await self._database.count_tables() >= limits.tables:
            raise Refusal("busy", f"this server has its limit of {limits.tables:,} tables")
        summaries = await self._services.pool.summarise(rules)
        title, seats = printable(request.title)[:LONGEST_TITLE], len(summaries[FALLBACK].teams)
        stored = StoredTable(FriendsTable(title, host, (None,) * seats), rules, summaries)
        await self._database.write(inserting_table(table_id, stored))

    async def find(self, table_id: str) -> LiveTable:
        """The table, from the disk if need be. Raises `Refusal` if there is none."""
        if table_id not in self._live:
            stored = await self._database.read_table(table_id)
            if stored is None:
                raise Refusal("no_table", "there is no such table, or it is no longer kept")
            match = stored.table.match
            moves = await self._database.read_moves(table_id, match.number) if match else []
            with suppress(Refusal):  # A full disk need not keep anyone from looking.
                await self._database.note_use([table_id])
            self._live.setdefault(table_id, LiveTable(table_id, stored, moves, self._services))
        return self._live[table_id]

    async def tidy_for_ever(self) -> None:
        """Unloads and deletes tables as the limits say. Deleting waits an hour from the start,
        so that those who come back to a server that was off find their tables."""
        last_deletion = time.monotonic()
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_UNLOADS)
            with suppress(Refusal):
                await self.unload_unused()
                if time.monotonic() - last_deletion >= _SECONDS_BETWEEN_DELETIONS:
                    last_deletion = time.monotonic()
                    await self.delete_unused()

    async def unload_unused(self) -> None:
        seconds = self._limits.unload_seconds
        unused = [table_id for table_id, it in self._live.items() if it.is_unused_for(seconds)]
        for table_id in unused:
            self._live.pop(table_id).close()
        if unused:
            await self._database.note_use(unused)

    async def delete_unused(self) -> None:
        await self._database.delete_unused(self._limits.unused_table_seconds, self._live)

    def close(self) -> None:
        for table in self._live.values():
            table.close()
