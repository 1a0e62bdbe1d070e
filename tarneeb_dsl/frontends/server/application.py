"""Puts the server together: its routes, its database and workers, and uvicorn's settings."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from attrs import Factory, frozen
from starlette.applications import Starlette
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute

from tarneeb_dsl.app.friends.match_setup import Shuffle
from tarneeb_dsl.frontends.server.addresses import Addresses
from tarneeb_dsl.frontends.server.database import Database
from tarneeb_dsl.frontends.server.endpoints import Endpoints
from tarneeb_dsl.frontends.server.limits import Limits
from tarneeb_dsl.frontends.server.live_table import Services
from tarneeb_dsl.frontends.server.static_site import static_site
from tarneeb_dsl.frontends.server.tables import Tables
from tarneeb_dsl.frontends.server.worker_pool import WorkerPool

_PING_SECONDS, _PONG_SECONDS = 10, 20
"""A phone that has gone silent is shown as away within the sum of these."""
_SHUTDOWN_SECONDS = 5


@frozen
class ServerSettings:
    """How to run a server. `site` is the folder of the built web app, if that is to be served."""

    site: Path | None
    addresses: Addresses = Factory(Addresses)
    limits: Limits = Factory(Limits)
    shared_workers: int = 1
    new_shuffle: Callable[[], Shuffle] = Shuffle


@asynccontextmanager
async def running_tables(database: Database, settings: ServerSettings) -> AsyncIterator[Tables]:
    """The tables of a database, with their workers."""
    pool = WorkerPool(settings.limits, settings.shared_workers)
    tables = Tables(Services(database, pool, settings.new_shuffle))
    tidying = asyncio.create_task(tables.tidy_for_ever())
    try:
        yield tables
    finally:
        tidying.cancel()
        tables.close()
        await pool.close()


def web_server(tables: Tables, settings: ServerSettings) -> uvicorn.Server:
    """A server for these tables, which has yet to be given a socket."""
    endpoints = Endpoints(tables, settings.addresses, settings.limits)
    routes: list[BaseRoute] = [
        Route("/tables", endpoints.server_info),
        Route("/tables/{table_id}", endpoints.open_table, methods=["PUT"]),
        WebSocketRoute("/tables/{table_id}/socket", endpoints.connect),
    ]
    if settings.site:
        routes.append(Mount("/", static_site(settings.site)))
    config = uvicorn.Config(
        Starlette(routes=routes),
        log_level="warning",
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=settings.limits.message_bytes,
        ws_per_message_deflate=False,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PONG_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)


async def serve(listener: socket.socket, database: Database, settings: ServerSettings) -> None:
    """Serves until the process is interrupted."""
    # Otherwise the second of two messages in a row waits for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    async with running_tables(database, settings) as tables:
        await web_server(tables, settings).serve([listener])
