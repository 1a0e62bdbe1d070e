"""One browser's connection to a table, with the messages that wait to go out on it."""

from __future__ import annotations

import asyncio
from collections import deque

import attrs
from starlette.websockets import WebSocket, WebSocketDisconnect

from tarneeb_dsl.app.friends.protocol import Reason
from tarneeb_dsl.frontends.server.encoding import to_json_text

REFUSED = 4000
"""The code with which the server closes a connection. The close frame's text is a `Reason`."""


class Client:
    """Sending never waits, so a browser that reads slowly holds nobody else up."""

    def __init__(self, socket: WebSocket, person: str, language: str, unsent_bytes: int) -> None:
        self.person, self.language = person, language
        self.close_reason: Reason | None = None
        self._socket, self._room = socket, unsent_bytes
        self._unsent: deque[str] = deque()
        self._has_news = asyncio.Event()

    def send(self, message: attrs.AttrsInstance | str) -> None:
        """Queues a message, or its JSON text."""
        if self.close_reason:
            return
        if self._room < 0:
            self._unsent.clear()
            self.close("silent")
            return
        text = message if isinstance(message, str) else to_json_text(message)
        self._room -= len(text)
        self._unsent.append(text)
        self._has_news.set()

    def close(self, reason: Reason) -> None:
        """Closes the connection after what is queued."""
        self.close_reason = self.close_reason or reason
        self._has_news.set()

    async def write_until_closed(self) -> None:
        """Sends what is queued, as it comes."""
        try:
            while self._unsent or not self.close_reason:
                if self._unsent:
                    text = self._unsent.popleft()
                    self._room += len(text)
                    await self._socket.send_text(text)
                else:
                    self._has_news.clear()
                    await self._has_news.wait()
            await self._socket.close(REFUSED, self.close_reason)
        except (WebSocketDisconnect, RuntimeError):
            pass  # The connection has closed already, and its reader sees to the rest.
