"""The browsers that are connected to one table, and which view each of them is sent."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tarneeb_dsl.app.friends.hosted_match import Viewer
from tarneeb_dsl.app.friends.protocol import Refusal, TableStatus
from tarneeb_dsl.app.friends.table import FriendsTable
from tarneeb_dsl.frontends.server.client import Client
from tarneeb_dsl.frontends.server.limits import Limits


class Audience:
    """Where a method takes `clients`, None means all of them."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._last_told: dict[Client, TableStatus | None] = {}

    @property
    def present(self) -> set[str]:
        """The people who are connected."""
        return {client.person for client in self._last_told}

    def admit(self, client: Client, table: FriendsTable) -> None:
        """There is always room for the players and the host. Raises `Refusal` for another."""

        def is_visitor(it: Client) -> bool:
            return it.person != table.host and table.seat_of(it.person) is None

        own = [it for it in self._last_told if it.person == client.person]
        if len(own) >= self._limits.connections_per_person:
            own[0].close("replaced")
            self.remove(own[0])
        visitors = sum(map(is_visitor, self._last_told))
        if is_visitor(client) and visitors >= self._limits.visitors_per_table:
            raise Refusal("too_many", f"this table has {visitors} spectators already")
        self._last_told[client] = None

    def remove(self, client: Client) -> bool:
        """Says whether it was here."""
        was_here = client in self._last_told
        self._last_told.pop(client, None)
        return was_here

    def viewer(self, table: FriendsTable, client: Client) -> Viewer:
        """The one view that a browser may be sent: that of the seat which its secret holds."""
        return Viewer(table.seat_of(client.person), client.language)

    def viewers(self, table: FriendsTable, clients: Sequence[Client] | None = None) -> set[Viewer]:
        return {self.viewer(table, client) for client in clients or self._last_told}

    def tell_updates(
        self,
        table: FriendsTable,
        updates: Mapping[Viewer, bytes],
        clients: Sequence[Client] | None = None,
    ) -> None:
        for client in clients or self._last_told:
            if update := updates.get(self.viewer(table, client)):
                client.send(update.decode())

    def tell_status(self, table: FriendsTable) -> None:
        """Sends each browser the table's status, if that has changed for it."""
        present = self.present
        for client, last_told in self._last_told.items():
            if (status := table.status(client.person, present)) != last_told:
                self._last_told[client] = status
                client.send(status)
