"""The command `serve`: the web app, from this machine."""

from __future__ import annotations

import socket
from importlib.util import find_spec

import click

from tarneeb_dsl.errors import UsageError


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets in the phones on your network.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def command(host: str, port: int) -> None:
    """Serve the web app. The first run builds it, which needs Node.js."""
    if not (find_spec("starlette") and find_spec("uvicorn")):
        hint = 'Install it with `pip install ".[web]"` in a clone of the project.'
        raise UsageError.saying("the server needs the extra `web`", hint)
    import uvicorn

    from tarneeb_dsl.frontends.server.application import application
    from tarneeb_dsl.frontends.site.build import built_site

    with _listening(host, port) as listener:
        site = built_site(lambda step: click.echo(step, err=True))
        name = f"[{host}]" if listener.family == socket.AF_INET6 else host
        click.echo(f"The app is at http://{name}:{listener.getsockname()[1]}/ (Ctrl+C stops it).")
        uvicorn.Server(uvicorn.Config(application(site), log_level="warning")).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        problem = f"cannot listen on {host}, port {port}: {error.strerror or error}"
        raise UsageError.saying(problem, "Choose another with --port or --host.") from None
