"""The command `compile`: writes the rules as a standalone C library."""

from __future__ import annotations

from pathlib import Path

import click

from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.disk.text import write_file
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.games.ruleset import CompiledRuleset


@click.command("compile")
@options.takes_rules
@click.option(
    "-o",
    "--output",
    metavar="DIRECTORY",
    help="Where to write it.  [default: a folder named after the rules]",
)
@options.json_flag
def command(ruleset: CompiledRuleset, output: str | None, as_json: bool) -> None:
    """Write the rules as a C library that needs no Python."""
    from tarneeb_dsl.export.c_library import MARK, library_name, standalone_files

    seen = [ruleset.visibility(seat).slots for seat in range(ruleset.table.seats)]
    files = standalone_files(ruleset.model, ruleset.machine, ruleset.moves.spellings, seen)
    folder = Path(output or library_name(ruleset.model))
    try:
        for path in (folder / name for name in files):
            if path.exists() and MARK.encode() not in path.read_bytes()[:200]:
                problem = f"{path} is not one that `compile` wrote, so it is left as it is"
                raise UsageError([Diagnostic(problem, None, "Move it, or choose another `-o`.")])
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
        raise UsageError([Diagnostic(f"cannot write in {folder}: {reason}")]) from None
    for name, text in files.items():
        write_file(folder / name, text)
    if as_json:
        options.print_json({"files": [str(folder / name) for name in files]})
    else:
        click.echo(f"Wrote {', '.join(files)} in {folder}.\nRun `make` there, and then ./example.")
