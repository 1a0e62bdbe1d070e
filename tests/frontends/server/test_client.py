"""A browser that stops reading costs the server no more than its limit."""

import asyncio

from tarneeb_dsl.frontends.server.client import REFUSED, Client


class FakeSocket:
    def __init__(self):
        self.sent, self.closed_with = [], None

    async def send_text(self, text):
        self.sent.append(text)

    async def close(self, code, reason):
        self.closed_with = (code, reason)


def sent_after_queueing(texts):
    socket = FakeSocket()
    client = Client(socket, "ann", "en", unsent_bytes=10)
    for text in texts:
        client.send(text)
    client.close("replaced")
    asyncio.run(client.write_until_closed())
    return socket.sent, socket.closed_with


def test_one_message_may_pass_the_limit_and_all_go_out_before_the_close():
    assert sent_after_queueing(["a", "b" * 99]) == (["a", "b" * 99], (REFUSED, "replaced"))


def test_a_browser_that_has_fallen_behind_is_dropped():
    assert sent_after_queueing(["a" * 6] * 5) == ([], (REFUSED, "silent"))
