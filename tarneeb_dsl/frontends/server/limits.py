"""The limits that a server holds strangers to. `docs/guides/hosting.md` states each of them."""

from __future__ import annotations

from attrs import frozen

_DAY = 24 * 60 * 60


@frozen
class Rate:
    """So many at once, and after those, so many a second."""

    burst: int
    per_second: float


@frozen
class Limits:
    """All the limits of one server."""

    message_bytes: int = 2_000
    rules_bytes: int = 200_000
    """The size of the request that opens a table."""
    rules_names: int = 40
    messages: Rate = Rate(60, 20)
    """On one connection."""
    unsent_bytes: int = 1_000_000
    """A browser that falls this far behind in reading is disconnected."""

    new_connections: Rate = Rate(200, 2)
    new_tables: Rate = Rate(30, 1 / 60)
    connections_per_address: int = 200
    """This and the two rates above are for one network address."""
    connections: int = 5_000
    connections_per_person: int = 3
    visitors_per_table: int = 30
    """Connections of those who are neither seated nor the host."""

    tables: int = 10_000
    written_tables: int = 16
    """Tables with written rules that are in play at once. Each has a process of its own."""
    moves_per_match: int = 10_000

    hello_seconds: float = 20
    silent_seconds: float = 150
    unload_seconds: float = 30
    """How long a table stays in memory after the last browser has left."""
    unused_table_seconds: float = 7 * _DAY

    load_cpu_seconds: float = 10
    move_cpu_seconds: float = 10
    """Several times what the costliest move that the estimates allow takes on a slow machine."""
    worker_bytes: int = 500_000_000
    """This and the two above are for the process of a table with written rules."""
    thinking_queue_seconds: float = 0.5
    thinking_seconds: float = 3
    """If the search bot has not begun, or not chosen, by these times, the basic bot moves."""
