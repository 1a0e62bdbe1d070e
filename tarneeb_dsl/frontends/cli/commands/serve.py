"""The command `serve`: the web app and its tables of friends, from this machine."""

from __future__ import annotations

import socket
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.server.limits import Limits
from tarneeb_dsl.frontends.server.process_budget import allow_open_files, collect_garbage_seldom

if TYPE_CHECKING:
    from tarneeb_dsl.frontends.server.addresses import Addresses

_LIBRARIES = ("starlette", "uvicorn", "websockets", "msgspec", "psutil")
_MOST_SHARED_WORKERS = 4
"""More would only wait for the one process that has the sockets."""
_SPARE_FILES = 1_000


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets in the phones on your network.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option(
    "--data",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to keep the tables.  [default: tarneeb-dsl in your folder for data]",
)
@click.option("--url", metavar="URL", help="The address that players use, behind a proxy.")
@click.option(
    "--written-tables",
    type=click.IntRange(0),
    default=Limits().written_tables,
    show_default=True,
    help="How many tables with written rules may play at once. Each takes a process.",
)
@click.option("--no-site", is_flag=True, help="Serve only the tables. A proxy serves the app.")
def command(
    host: str, port: int, data: Path | None, url: str | None, written_tables: int, no_site: bool
) -> None:
    """Serve the web app, and host tables that friends join from a link.

    The first run builds the app, which needs Node.js.
    """
    if not all(map(find_spec, _LIBRARIES)):
        hint = 'Install it with `pip install ".[web]"` in a clone of the project.'
        raise UsageError.saying("the server needs the extra `web`", hint)
    from tarneeb_dsl.analysis.simulation.process_pool import usable_cores
    from tarneeb_dsl.frontends.server import event_loop
    from tarneeb_dsl.frontends.server.addresses import Addresses, checked_public_url
    from tarneeb_dsl.frontends.server.application import ServerSettings, serve
    from tarneeb_dsl.frontends.server.data_folder import DATABASE_FILE, locked_folder
    from tarneeb_dsl.frontends.server.database import Database

    public_url = checked_public_url(url) if url else None
    limits = Limits(written_tables=written_tables)
    allow_open_files(limits.connections + _SPARE_FILES)
    with _listening(host, port) as listener:
        addresses = Addresses(host, listener.getsockname()[1], public_url)
        with (
            locked_folder(data, addresses.port) as folder,
            closing(Database(folder / DATABASE_FILE)) as database,
        ):
            workers = min(usable_cores(), _MOST_SHARED_WORKERS)
            settings = ServerSettings(None if no_site else _site(), addresses, limits, workers)
            _announce(addresses, folder)
            collect_garbage_seldom()
            with suppress(KeyboardInterrupt):
                event_loop.run(serve(listener, database, settings))


def _site() -> Path:
    from tarneeb_dsl.frontends.site.build import built_site

    return built_site(lambda step: click.echo(step, err=True))


def _announce(addresses: Addresses, folder: Path) -> None:
    click.echo(f"The app is at {addresses.own_url} (Ctrl+C stops it).")
    if urls := addresses.room_urls():
        click.echo(f"Other devices reach it at {' or '.join(urls)}")
    else:
        click.echo("Only this machine can reach it. --host 0.0.0.0 lets in your network's phones.")
    click.echo(f"The tables are kept in {folder}")


def _listening(host: str, port: int) -> socket.socket:
    try:
        if ":" not in host:
            return socket.create_server((host, port))
        is_both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=is_both)
    except OSError as error:
        problem = f"cannot listen on {host}, port {port}: {error.strerror or error}"
        raise UsageError.saying(problem, "Choose another with --port or --host.") from None
