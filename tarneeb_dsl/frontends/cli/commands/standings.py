"""The command `standings`: ranks pairs or players over many score sheets."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Literal

import click

from tarneeb_dsl.frontends.cli import options


@click.command("standings")
@click.argument("sheets", metavar="SHEET...", nargs=-1, required=True)
@click.option(
    "--by",
    type=click.Choice(["pairs", "players"]),
    default="pairs",
    help="Rank partners together (the default), or each player alone.",
)
@click.option(
    "-o", "--output", metavar="FILE", help="Also write a .html, .pdf, .md, .csv or .xlsx."
)
@options.language_option
@options.json_flag
def command(
    sheets: Sequence[str],
    by: Literal["pairs", "players"],
    output: str | None,
    language: str,
    as_json: bool,
) -> None:
    """Rank the pairs or players of many score sheets.

    Each SHEET is a file that `score` has saved, with the players' names. The order is by matches
    won, then by wins between those who are level, then by points difference. An unfinished match
    is not counted.

    \b
      tarneeb-dsl standings table1.json table2.json table3.json -o standings.html
    """
    from tarneeb_dsl import limits
    from tarneeb_dsl.app.json_messages import to_json
    from tarneeb_dsl.app.score.saving import Saved
    from tarneeb_dsl.app.standings.table import StandingsTable
    from tarneeb_dsl.disk.rulesets import DiskStore
    from tarneeb_dsl.disk.text import read_text
    from tarneeb_dsl.frontends.cli.printouts import check_printout, write_printout

    if output:
        check_printout(output, sheets)
    paths = {os.path.realpath(path): path for path in sheets}.values()  # each file counts once
    saved = (Saved.read(read_text(path, limits.FILE_BYTES), path) for path in paths)
    table = StandingsTable(saved, DiskStore(), by, language)
    if output:
        write_printout(output, table.printout())
    if as_json:
        options.print_json({"standings": list(map(to_json, table.standings)), "notes": table.notes})
    else:
        click.echo("\n".join(table.text()))
