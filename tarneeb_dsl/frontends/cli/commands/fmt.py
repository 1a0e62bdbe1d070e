"""The command `fmt`: the one layout."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from tarneeb_dsl.disk.rulesets import read_source
from tarneeb_dsl.disk.text import write_file
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.pipeline import format_source
from tarneeb_dsl.resources import RULES_SUFFIX


@click.command("fmt")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file would change.")
def command(files: Sequence[Path], check: bool) -> None:
    """Lay out rules files, or those in a folder, in the standard way.

    Comments and meaning are kept. A file that does not parse is left alone.
    """
    status = 0
    for given in files:
        for path in sorted(given.rglob(f"*{RULES_SUFFIX}")) if given.is_dir() else [given]:
            try:
                source = read_source(path)
                if (text := format_source(source)) == source.text:
                    continue
                if check:
                    status = max(status, 1)
                else:
                    write_file(path, text)
                click.echo(f"{path}: {'would change' if check else 'formatted'}")
            except RulesError as error:
                click.echo(f"{error}\n", err=True)
                status = max(status, 2 if isinstance(error, UsageError) else 1)
    raise click.exceptions.Exit(status)
