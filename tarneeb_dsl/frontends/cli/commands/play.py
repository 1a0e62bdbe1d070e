"""The command `play`: a person against bots."""

from __future__ import annotations

from typing import Any

import click
from click.core import ParameterSource

from tarneeb_dsl.frontends.cli import options


@click.command("play")
@click.argument("rules", required=False)
@options.variant_options
@click.option("--seat", type=int, help="Your seat, from 0.  [default: 0]")
@options.seed_option
@click.option(
    "--bots",
    help="basic, random, search, search:PLAYOUTS or FILE.py; one for all, or a comma list by seat."
    "  [default: search:3000]",
)
@click.option("--resume", metavar="FILE", help="Go on with a saved match. RULES may be left out.")
@click.option(
    "--save", metavar="FILE", help="Where to save.  [default: RULES.json, or RULES-SEED.json]"
)
@options.language_option
@click.pass_context
def command(context: click.Context, /, resume: str | None, **given: Any) -> None:
    """Play a match against bots. It is saved after every move."""
    from tarneeb_dsl.frontends.terminal import start

    if not (given["rules"] or resume):
        raise click.UsageError("Name the RULES, or a saved match with --resume FILE.")
    if context.get_parameter_source("language") is ParameterSource.DEFAULT:
        given["language"] = None
    chosen = start.PlayOptions(**given)
    (start.resume(resume, chosen) if resume else start.begin(chosen)).run()
