"""The command `lsp`: the language server."""

from __future__ import annotations

import sys
from importlib.util import find_spec

import click

from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.terminal.streams import unfiltered


@click.command("lsp")
@click.option(
    "--stdio", is_flag=True, hidden=True, help="Some editors pass this. It is the only way."
)
def command(stdio: bool) -> None:
    """Serve an editor, over standard input and output."""
    if find_spec("pygls") is None:
        hint = 'Install it with `pip install ".[lsp]"` in a clone of the project.'
        raise UsageError([Diagnostic("the language server needs the extra `lsp`", hint=hint)])
    from tarneeb_dsl.frontends.lsp.server import server

    sys.stdout = unfiltered(sys.stdout)
    server.start_io()
