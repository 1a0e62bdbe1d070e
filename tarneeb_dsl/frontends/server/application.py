"""Puts the server's routes together."""

from __future__ import annotations

from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import Mount

from tarneeb_dsl.frontends.server.static_site import static_site


def application(site: Path) -> Starlette:
    """The server of the web app that is built in the folder `site`."""
    return Starlette(routes=[Mount("/", static_site(site))])
