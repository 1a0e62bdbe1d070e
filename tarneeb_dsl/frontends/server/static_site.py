"""Serves the built web app, with the headers that keep it safe and quick to load again."""

from __future__ import annotations

import re
from pathlib import Path

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

_NAMED_BY_CONTENT = ("assets", "engine")
_POLICY_IN_PAGE = re.compile(r'http-equiv="Content-Security-Policy"\s+content="([^"]+)"')
# Python takes types from the system, and some Windows machines call JavaScript plain text.
_SCRIPTS = (".js", ".mjs")


class _Files(StaticFiles):
    """The files of the site. The page's own security policy is sent for its workers as well."""

    def __init__(self, site: Path) -> None:
        super().__init__(directory=site, html=True)
        [policy] = _POLICY_IN_PAGE.findall((site / "index.html").read_text(encoding="utf-8"))
        self._headers = {
            "Content-Security-Policy": f"{' '.join(policy.split())}; frame-ancestors 'none'",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
        }

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(self._headers)
        never_changes = path.startswith(_NAMED_BY_CONTENT)
        response.headers["Cache-Control"] = (
            "public, max-age=31536000, immutable" if never_changes else "no-cache"
        )
        if path.endswith(_SCRIPTS):
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


def static_site(site: Path) -> ASGIApp:
    """An application that serves the folder, and compresses what is not compressed already."""
    plain = _Files(site)
    compressing = GZipMiddleware(plain, compresslevel=6)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        elif scope["path"].endswith((".gzip", ".woff2", ".png")):
            await plain(scope, receive, send)
        else:
            await compressing(scope, receive, send)

    return serve
