"""The HTTP and WebSocket endpoints of the tables, with the checks on whatever comes in."""

from __future__ import annotations

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import attrs
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from tarneeb_dsl.app.friends import protocol as friends
from tarneeb_dsl.app.friends.people import person_of
from tarneeb_dsl.app.friends.protocol import Refusal
from tarneeb_dsl.app.json_messages import BadMessage, from_json_text
from tarneeb_dsl.frontends.server.addresses import Addresses, rate_limited_address
from tarneeb_dsl.frontends.server.client import REFUSED, Client
from tarneeb_dsl.frontends.server.encoding import to_json_text
from tarneeb_dsl.frontends.server.limits import Limits
from tarneeb_dsl.frontends.server.live_table import LiveTable
from tarneeb_dsl.frontends.server.rate_limit import BucketsByAddress, TokenBucket
from tarneeb_dsl.frontends.server.tables import Tables
from tarneeb_dsl.words.language import language_codes

_TABLE_ID = re.compile("[0-9a-z]{16,40}")
_COST_OF_LOOKING_BACK = 15
"""A record or a review counts as so many messages."""
_CLOSING_SECONDS = 5
_HTTP_STATUS: dict[friends.Reason, int] = {
    "bad_origin": 403,
    "no_table": 404,
    "silent": 408,
    "not_allowed": 409,
    "too_large": 413,
    "bad_rules": 422,
    "too_costly": 422,
    "too_fast": 429,
    "busy": 503,
    "not_saved": 507,
}


class Endpoints:
    """The handlers of `/tables`."""

    def __init__(self, tables: Tables, addresses: Addresses, limits: Limits) -> None:
        self._tables, self._addresses, self._limits = tables, addresses, limits
        self._languages = language_codes()
        self._new_tables = BucketsByAddress(limits.new_tables)
        self._new_connections = BucketsByAddress(limits.new_connections)
        self._connections: Counter[str] = Counter()

    async def server_info(self, request: Request) -> Response:
        """`GET /tables`. It lists none, since a table's address is its invitation."""
        return _response(self._addresses.info(request.headers.get("host", "")))

    async def open_table(self, request: Request) -> Response:
        """`PUT /tables/ID`. The page chooses the id, so that a proxy can route this by it too."""
        try:
            self._check_origin(request)
            if not self._new_tables.allows(_address_of(request)):
                raise Refusal("too_fast", "too many tables were opened from your address")
            opening = _parsed(await self._read_body(request), friends.OpenTable)
            await self._tables.open(_table_id(request), opening)
        except Refusal as refusal:
            return _response(refusal.reply, _HTTP_STATUS.get(refusal.reply.reason, 400))
        return _response(friends.Done(), 201)

    async def connect(self, socket: WebSocket) -> None:
        """The WebSocket at `/tables/ID/socket`. A refusal closes it, and gives the reason."""
        await socket.accept()
        try:
            self._check_origin(socket)
            with self._counting(_address_of(socket)):
                hello = _parsed(await _receive(socket, self._limits.hello_seconds), friends.Hello)
                client = self._client_for(socket, hello)
                await self._serve(socket, client, await self._tables.find(_table_id(socket)))
        except Refusal as refusal:
            with suppress(WebSocketDisconnect, RuntimeError):
                await socket.close(REFUSED, refusal.reply.reason)
        except WebSocketDisconnect:
            pass

    def _client_for(self, socket: WebSocket, hello: friends.Hello) -> Client:
        if hello.language not in self._languages:
            raise Refusal("bad_message", f"the languages are {', '.join(self._languages)}")
        return Client(socket, person_of(hello.secret), hello.language, self._limits.unsent_bytes)

    async def _serve(self, socket: WebSocket, client: Client, table: LiveTable) -> None:
        writer = asyncio.create_task(client.write_until_closed())
        try:
            async with table.joined_by(client):
                await self._answer_requests(socket, client, table)
        except Refusal as refusal:
            client.close(refusal.reply.reason)
        finally:
            if client.close_reason:
                await asyncio.wait([writer], timeout=_CLOSING_SECONDS)
            writer.cancel()

    async def _answer_requests(self, socket: WebSocket, client: Client, table: LiveTable) -> None:
        bucket = TokenBucket(self._limits.messages)
        too_fast = Refusal("too_fast", "too many messages")
        while not client.close_reason:
            text = await _receive(socket, self._limits.silent_seconds)
            if client.close_reason:
                return
            if not bucket.allows():
                raise too_fast
            try:
                request = _parsed(text, friends.Request)
            except Refusal as refusal:
                client.send(refusal.reply)
                continue
            is_costly = isinstance(request, friends.AskRecord | friends.AskReview)
            if is_costly and not bucket.allows(_COST_OF_LOOKING_BACK):
                client.send(too_fast.reply)
            else:
                client.send(await table.answer(client, request))

    def _check_origin(self, connection: HTTPConnection) -> None:
        origin, host = connection.headers.get("origin"), connection.headers.get("host", "")
        if not self._addresses.allows_origin(origin, host):
            raise Refusal("bad_origin", f"the server was not started with --url {origin!s:.100}")

    @contextmanager
    def _counting(self, address: str) -> Iterator[None]:
        """Counts a connection for as long as it is open, or refuses it."""
        if not self._new_connections.allows(address):
            raise Refusal("too_fast", "too many connections were opened from your address")
        if self._connections[address] >= self._limits.connections_per_address:
            raise Refusal("too_many", "too many connections are open from your address")
        if self._connections.total() >= self._limits.connections:
            raise Refusal("busy", "too many connections are open")
        self._connections[address] += 1
        try:
            yield
        finally:
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    async def _read_body(self, request: Request) -> bytes:
        body, most = b"", self._limits.rules_bytes
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                async for piece in request.stream():
                    body += piece
                    if len(body) > most:
                        raise Refusal("too_large", f"a table's rules have at most {most:,} bytes")
        except (TimeoutError, ClientDisconnect):
            raise Refusal("silent", "the request did not arrive whole") from None
        return body


async def _receive(socket: WebSocket, seconds: float) -> str | bytes:
    try:
        async with asyncio.timeout(seconds):
            event = await socket.receive()
    except TimeoutError:
        raise Refusal("silent", f"nothing came for {seconds:g} seconds") from None
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return event.get("text") or event.get("bytes") or ""


def _parsed(text: str | bytes, wanted: Any) -> Any:
    try:
        return from_json_text(text, wanted)
    except BadMessage as error:
        raise Refusal("bad_message", str(error)) from None


def _table_id(connection: HTTPConnection) -> str:
    table_id: str = connection.path_params["table_id"]
    if not _TABLE_ID.fullmatch(table_id):
        raise Refusal("no_table", "the id of a table is 16 to 40 digits and small letters")
    return table_id


def _address_of(connection: HTTPConnection) -> str:
    return rate_limited_address(connection.client.host if connection.client else "")


def _response(message: attrs.AttrsInstance, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return Response(to_json_text(message), status, headers, "application/json")
