"""The command `compile`: writes the rules as a C library or an npm package."""

from __future__ import annotations

from collections.abc import Mapping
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
@click.option(
    "--target",
    type=click.Choice(["c", "js"]),
    default="c",
    show_default=True,
    help="A C library, or an npm package for Node and browsers.",
)
@options.json_flag
def command(ruleset: CompiledRuleset, output: str | None, target: str, as_json: bool) -> None:
    """Write the rules as a C library or an npm package, which need no Python."""
    from tarneeb_dsl.export import c_library, js_package

    if target == "js":
        name, files = js_package.package_name(ruleset.model), js_package.package_files(ruleset)
        next_step = f'Run `npm pack` there, install the tarball, and import from "{name}".'
    else:
        name, files = c_library.library_name(ruleset.model), c_library.library_files(ruleset)
        next_step = "Run `make` there, and then ./example."
    folder = Path(output or name)
    _write(files, folder)
    if as_json:
        options.print_json({"files": [str(folder / name) for name in files]})
    else:
        click.echo(f"Wrote {', '.join(files)} in {folder}.\n{next_step}")


def _write(files: Mapping[str, str], folder: Path) -> None:
    """Writes none of the files if any would replace one of the user's own."""
    from tarneeb_dsl.export.templating import MARK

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
