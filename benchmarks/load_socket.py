"""A WebSocket client for the load benchmark. It needs no task, and so little of the machine."""

import asyncio

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri


class Socket(asyncio.Protocol):
    """Calls `on_message` with the bytes of each message. The server sends each in one frame."""

    def __init__(self, uri, headers, on_message):
        self._protocol, self._headers, self._on_message = ClientProtocol(uri), headers, on_message
        self._opened, self._closed = asyncio.Event(), asyncio.Event()

    @classmethod
    async def open(cls, address, headers, on_message):
        uri = parse_uri(address)
        socket = cls(uri, headers, on_message)
        await asyncio.get_running_loop().create_connection(lambda: socket, uri.host, uri.port)
        await socket._opened.wait()
        return socket

    def send(self, text):
        self._protocol.send_text(text.encode())
        self._flush()

    async def fail_when_closed(self):
        await self._closed.wait()
        raise ConnectionError(f"the server closed a connection: {self._protocol.close_rcvd}")

    def close(self):
        self._transport.close()

    def connection_made(self, transport):
        self._transport = transport
        request = self._protocol.connect()
        request.headers.update(self._headers)
        self._protocol.send_request(request)
        self._flush()

    def data_received(self, data):
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self._opened.set()
            elif event.opcode is Opcode.TEXT:
                self._on_message(event.data)
        self._flush()  # The answers to the server's pings.

    def connection_lost(self, error):
        self._opened.set()
        self._closed.set()

    def _flush(self):
        if data := b"".join(self._protocol.data_to_send()):
            self._transport.write(data)
