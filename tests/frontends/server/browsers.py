"""Speaks to a test's own server as a page would."""

import http.client
import json
import secrets

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE_SECONDS = 120
PUSHES = ("friends.rules", "friends.status", "friends.update")
HOST = "host"
ONE_DEAL = """ruleset one_deal extends tarneeb
  en title "One deal"
  en summary "The first deal that is scored wins the match."

replace define winners: seats = only(best(t in teams where score[t] > 0 by score[t]))
"""


def secret_of(who):
    return f"{who:-<32}"


def http_request(server, method, path, body=None, headers=()):
    """The status and the JSON of the answer."""
    connection = http.client.HTTPConnection(server.address, timeout=PATIENCE_SECONDS)
    try:
        connection.request(method, path, body, dict(headers))
        response = connection.getresponse()
        return response.status, json.load(response)
    finally:
        connection.close()


def put_table(server, table, names, options=(), texts=(), host=HOST, headers=(), **fields):
    rules = {"names": names, "options": dict(options), "texts": dict(texts)}
    body = json.dumps({"rules": rules, "secret": secret_of(host), **fields})
    return http_request(server, "PUT", f"/tables/{table}", body, headers)


def open_table(server, names=("tarneeb",), options=(), texts=()):
    """The id of a new table."""
    table = secrets.token_hex(8)
    assert put_table(server, table, names, options, texts) == (201, {"kind": "friends.done"})
    return table


class Browser:
    """One connection. `received` has the text of all that it was sent."""

    def __init__(self, server, table, who, language="en", **connecting):
        self.received, self.rules, self.status, self.update = [], None, None, None
        self.match, self.events = None, []
        self._connecting = connect(
            f"ws://{server.address}/tables/{table}/socket",
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
            max_size=None,
            max_queue=None,
            **connecting,
        )
        self.socket = self._connecting.__enter__()
        self.send_text(json.dumps({"secret": secret_of(who), "language": language}))

    def close(self):
        self._connecting.__exit__(None, None, None)

    def send_text(self, text):
        """If the server has closed the connection, the next `receive` says why."""
        try:
            self.socket.send(text)
        except ConnectionClosed:
            return

    def receive(self):
        self.received.append(self.socket.recv(PATIENCE_SECONDS))
        message = json.loads(self.received[-1])
        if message["kind"] == "friends.rules":
            self.rules = message
        elif message["kind"] == "friends.status":
            self.status = message
        elif message["kind"] == "friends.update":
            self.match, self.update = message["match"], message["update"]
            self.events[self.update["first_event"] :] = self.update["events"]
        return message

    def reply(self):
        while (message := self.receive())["kind"] in PUSHES:
            pass
        return message

    def ask(self, kind, **fields):
        self.send_text(json.dumps({"kind": f"friends.{kind}", **fields}))
        return self.reply()

    def do(self, kind, **fields):
        assert self.ask(kind, **fields) == {"kind": "friends.done"}
        return self

    def refusal(self, kind, **fields):
        return self.ask(kind, **fields).get("reason")

    def catch_up(self):
        """Reads all that the server has queued for it."""
        return self.do("ping")

    def wait_until(self, condition):
        while not (self.status and condition(self)):
            self.receive()
        return self

    def close_reason(self):
        """Reads on until the server closes the connection, and gives its code and reason."""
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                self.receive()
        return closed.value.rcvd and (closed.value.rcvd.code, closed.value.rcvd.reason)

    @property
    def has_turn(self):
        return bool(self.update and self.update["legal_moves"])

    @property
    def ending(self):
        return self.status["matches"] and self.status["matches"][-1]["ending"]

    def next_move(self):
        """The fields of a legal move. The last on offer is a high bid, so matches are short."""
        moves = [it["move"] for it in self.update["legal_moves"]]
        move = next((it for it in reversed(moves) if it != "pass"), "pass")
        return {"match": self.match, "position": self.update["position"], "move": move}

    def move(self):
        return self.do("move", **self.next_move())

    def play_to_the_end(self):
        """Plays its own turns, among bots."""
        while not self.wait_until(lambda it: it.has_turn or it.ending).ending:
            self.move()


def start_match(server, table, people, bot="basic"):
    """Seats so many people from seat 0 on, the host first, and starts. Gives their browsers."""
    browsers = [
        Browser(server, table, who_sits_in(seat)).do("sit", seat=seat, name=f"Player {seat}")
        for seat in range(people)
    ]
    browsers[0].do("start", bot=bot)
    return [it.catch_up() for it in browsers]


def who_sits_in(seat):
    return f"guest{seat}" if seat else HOST


def on_turn(browsers):
    """The browser that is to move, at a table with no bots."""
    return next(it for it in [it.catch_up() for it in browsers] if it.has_turn)
