"""Keeps the tables in SQLite. A write is on the disk by the time that it returns."""

from __future__ import annotations

import asyncio
import json
import logging
import sqlite3
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from attrs import frozen

from tarneeb_dsl.app.friends.match_setup import MadeMove
from tarneeb_dsl.app.friends.protocol import Refusal, RulesSummary
from tarneeb_dsl.app.friends.table import FriendsTable
from tarneeb_dsl.app.json_messages import from_json_text, to_json
from tarneeb_dsl.app.rules_choice import RulesChoice
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.server.encoding import to_json_text

VERSION = 1
"""Kept in `PRAGMA user_version`. It covers the JSON in the columns, too."""

_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (id TEXT PRIMARY KEY, last_used REAL NOT NULL, state TEXT NOT NULL);
CREATE TABLE rules (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    choice TEXT NOT NULL,
    summaries TEXT NOT NULL
);
CREATE TABLE moves (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    match_number INTEGER NOT NULL,
    position INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (table_id, match_number, position)
) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""

T = TypeVar("T")
Statement = tuple[str, Sequence[object]]
_log = logging.getLogger(__name__)


@frozen
class StoredTable:
    """A table with its rules, and their summary in each language."""

    table: FriendsTable
    rules: RulesChoice
    summaries: dict[str, RulesSummary]


def inserting_table(table_id: str, stored: StoredTable) -> list[Statement]:
    """The statements that store a new table."""
    summaries = json.dumps({language: to_json(it) for language, it in stored.summaries.items()})
    choice = json.dumps(to_json(stored.rules))
    return [
        (
            "INSERT INTO tables VALUES (?, ?, ?)",
            (table_id, time.time(), to_json_text(stored.table)),
        ),
        ("INSERT INTO rules VALUES (?, ?, ?)", (table_id, choice, summaries)),
    ]


def updating_table(table_id: str, table: FriendsTable) -> list[Statement]:
    """The statements that store a table's state, and drop the matches that it no longer keeps."""
    oldest = table.matches[0].number if table.matches else 0
    return [
        ("UPDATE tables SET state = ? WHERE id = ?", (to_json_text(table), table_id)),
        ("DELETE FROM moves WHERE table_id = ? AND match_number < ?", (table_id, oldest)),
    ]


def inserting_move(table_id: str, match: int, position: int, made: MadeMove) -> list[Statement]:
    """The statement that stores one move."""
    return [("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", (table_id, match, position, *made))]


class Database:
    """One SQLite file, worked by one thread, so that the event loop never waits for the disk."""

    def __init__(self, path: Path) -> None:
        self._connection = _connect(path)
        self._thread = ThreadPoolExecutor(1, "database")
        self._unwritten: list[tuple[list[Statement], asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    def close(self) -> None:
        self._thread.shutdown()
        self._connection.close()

    async def write(self, statements: list[Statement]) -> None:
        """Commits all the statements, or none of them and raises `Refusal`."""
        written = asyncio.get_running_loop().create_future()
        self._unwritten.append((statements, written))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_batches())
        await written

    async def _write_batches(self) -> None:
        """Whatever comes in during one commit shares the next, and so its wait for the disk."""
        while batch := self._unwritten:
            self._unwritten = []
            writes = [statements for statements, _ in batch]
            outcomes = await self._in_thread(self._commit_each, writes)
            for (_, written), is_saved in zip(batch, outcomes, strict=True):
                if written.cancelled():
                    continue
                if is_saved:
                    written.set_result(None)
                else:
                    written.set_exception(Refusal("not_saved", "the server cannot write to disk"))
        self._writer = None

    def _commit_each(self, writes: list[list[Statement]]) -> list[bool]:
        """Says which were saved. If they fail together, each is tried alone."""
        try:
            with self._connection:
                for statements in writes:
                    for sql, values in statements:
                        self._connection.execute(sql, values)
        except sqlite3.Error as error:
            if len(writes) > 1:
                return [self._commit_each([it])[0] for it in writes]
            _log.error("cannot write to the database: %s", error)
            return [False]
        return [True] * len(writes)

    async def read_table(self, table_id: str) -> StoredTable | None:
        sql = "SELECT state, choice, summaries FROM tables JOIN rules ON id = table_id WHERE id = ?"
        for state, choice, summaries in await self._rows(sql, table_id):
            return StoredTable(
                from_json_text(state, FriendsTable),
                from_json_text(choice, RulesChoice),
                from_json_text(summaries, dict[str, RulesSummary]),
            )
        return None

    async def read_moves(self, table_id: str, match: int) -> list[MadeMove]:
        sql = (
            "SELECT seat, move FROM moves WHERE table_id = ? AND match_number = ? ORDER BY position"
        )
        return [MadeMove(*row) for row in await self._rows(sql, table_id, match)]

    async def count_tables(self) -> int:
        [(count,)] = await self._rows("SELECT count(*) FROM tables")
        return int(count)

    async def note_use(self, table_ids: Collection[str]) -> None:
        """Restarts the time for which these tables are kept."""
        sql = "UPDATE tables SET last_used = ? WHERE id = ?"
        await self.write([(sql, (time.time(), it)) for it in table_ids])

    async def delete_unused(self, seconds: float, in_use: Collection[str]) -> None:
        """Deletes the tables that nobody has used for so long."""
        sql = (
            "DELETE FROM tables WHERE last_used < ? AND id NOT IN (SELECT value FROM json_each(?))"
        )
        await self.write([(sql, (time.time() - seconds, json.dumps(list(in_use))))])

    async def _rows(self, sql: str, *values: object) -> list[Any]:
        return await self._in_thread(lambda: self._connection.execute(sql, values).fetchall())

    async def _in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)


def _connect(path: Path) -> sqlite3.Connection:
    try:
        path.touch(mode=0o600)  # It holds the keys of matches in play.
        connection = sqlite3.connect(path, check_same_thread=False)
        [(version,)] = connection.execute("PRAGMA user_version")
        if version > VERSION:
            connection.close()
            problem = f"{path} has version {version}, and this release reads up to {VERSION}"
            raise UsageError.saying(problem, "Upgrade tarneeb-dsl, or choose another --data.")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        if version == 0:
            connection.executescript(_SCHEMA)
    except (OSError, sqlite3.Error) as error:
        hint = "Put a backup in its place, or choose another --data."
        raise UsageError.saying(f"cannot open the database {path}: {error}", hint) from None
    return connection
