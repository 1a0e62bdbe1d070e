"""Which pages may speak to a server, and which address it gives for its guests."""

import pytest

from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.server import addresses
from tarneeb_dsl.frontends.server.addresses import (
    Addresses,
    checked_public_url,
    rate_limited_address,
)


@pytest.mark.parametrize(
    ("origin", "host", "is_allowed"),
    [
        ("http://127.0.0.1:8000", "127.0.0.1:8000", True),
        ("http://[::1]:8000", "[::1]:8000", True),
        ("http://192.168.1.5:8000", "192.168.1.5:8000", True),
        ("http://laptop.local:8000", "laptop.local:8000", True),
        ("https://cards.example.org", "127.0.0.1:8000", True),
        (None, "127.0.0.1:8000", True),
        ("http://cards.example.org", "cards.example.org", False),
        ("http://other.example", "127.0.0.1:8000", False),
        ("http://127.0.0.1:9000", "127.0.0.1:8000", False),
        ("http://rebound.example:8000", "rebound.example:8000", False),
        ("null", "", False),
    ],
)
def test_origins(origin, host, is_allowed):
    server = Addresses(public_url="https://Cards.example.org:443/play/")
    assert server.allows_origin(origin, host) == is_allowed


def test_a_host_at_the_servers_own_keyboard_is_given_the_address_for_the_room(monkeypatch):
    monkeypatch.setattr(addresses, "_network_addresses", lambda: ["192.168.1.5"])
    server = Addresses("0.0.0.0", 8000)
    assert server.own_url == "http://127.0.0.1:8000/"
    assert server.info("localhost:8000").address == "http://192.168.1.5:8000/"
    assert server.info("192.168.1.5:8000").address is None
    assert Addresses().info("127.0.0.1:8000").is_loopback_only


@pytest.mark.parametrize("url", ["cards.example.org", "ftp://x", "https://x/#/a", "http://["])
def test_a_public_url_must_be_a_web_address(url):
    with pytest.raises(UsageError, match="not the address of a web site"):
        checked_public_url(url)


def test_an_ipv6_network_counts_as_one_address():
    assert rate_limited_address("2001:db8::1") == rate_limited_address("2001:db8::2")
    assert rate_limited_address("::ffff:192.0.2.1") == "192.0.2.1"
