"""Where the server can be reached, and which pages may speak to it."""

from __future__ import annotations

import socket
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from attrs import frozen

from tarneeb_dsl.app.friends.protocol import ServerInfo
from tarneeb_dsl.errors import UsageError

_LOCAL_NAME_ENDINGS = (".local", ".localhost", ".home.arpa", ".internal")
_LOOPBACK_FOR_ANY = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


@frozen
class Addresses:
    """The `host` and `port` that the server listens on, and its `public_url` behind a proxy."""

    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None

    @property
    def own_url(self) -> str:
        """For a browser on this machine."""
        return self._url(_LOOPBACK_FOR_ANY.get(self.host, self.host))

    def room_urls(self) -> list[str]:
        """For other devices, the likeliest first. There are none if it listens on loopback."""
        if self.public_url:
            return [self.public_url]
        if _is_loopback(self.host):
            return []
        hosts = _network_addresses() if self.host in _LOOPBACK_FOR_ANY else [self.host]
        return [self._url(host) for host in hosts]

    def info(self, host_header: str) -> ServerInfo:
        """What to tell a page. One that came by loopback needs another address for its guests."""
        if not _is_loopback(_host_name(host_header)):
            return ServerInfo(None, is_loopback_only=False)
        address = next(iter(self.room_urls()), None)
        return ServerInfo(address, is_loopback_only=address is None)

    def allows_origin(self, origin: str | None, host_header: str) -> bool:
        """Whether a page from `origin` is one of ours. Only a browser sends an origin.

        A public name must be the `public_url`, since anyone can point their own at this machine.
        """
        if origin is None or (self.public_url and origin == _origin_of(self.public_url)):
            return True
        is_same_host = origin.partition("://")[2] == host_header
        return is_same_host and _is_local_name(_host_name(host_header))

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"


def checked_public_url(url: str) -> str:
    """The address with a slash at its end. Raises `UsageError` unless it is one for the web."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _DEFAULT_PORTS and parts.hostname and not parts.query + parts.fragment:
            return url.rstrip("/") + "/"
    hint = "Write it as a browser shows it, such as https://cards.example.org/."
    raise UsageError.saying(f"{url!r} is not the address of a web site", hint)


def rate_limited_address(host: str) -> str:
    """What counts as one address for the limits. An IPv6 subscriber has a whole /64."""
    with suppress(ValueError):
        if isinstance(address := ip_address(host), IPv6Address):
            return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return host


def _origin_of(url: str) -> str:
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc.removesuffix(_DEFAULT_PORTS[parts.scheme])}"


def _host_name(host_header: str) -> str:
    try:
        return urlsplit(f"//{host_header}").hostname or ""
    except ValueError:
        return ""


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_local_name(host: str) -> bool:
    """Whether it is a number, or a name that nobody outside this network can register."""
    try:
        ip_address(host)
    except ValueError:
        return bool(host) and ("." not in host or host.endswith(_LOCAL_NAME_ENDINGS))
    return True


def _network_addresses() -> list[str]:
    """This machine's IPv4 addresses on the networks that are up. Home routers give out 192.168."""
    import psutil

    is_up = {name for name, it in psutil.net_if_stats().items() if it.isup}
    found = [
        it.address
        for name, listed in psutil.net_if_addrs().items()
        for it in listed
        if name in is_up and it.family == socket.AF_INET
    ]
    usable = (it for it in found if not (_is_loopback(it) or ip_address(it).is_link_local))
    return sorted(usable, key=lambda it: (not it.startswith("192.168."), not it.startswith("10.")))
