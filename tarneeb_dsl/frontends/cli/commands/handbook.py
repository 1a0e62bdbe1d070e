"""The command `handbook`: the rule book of a ruleset."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

import click

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.lower.move_cost import require_affordable
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.disk.outputs import check_output
from tarneeb_dsl.disk.text import read_text, write_file
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.words.language import language_named

_FORMATS: dict[str, Literal["md", "html", "typ"]] = {
    ".md": "md",
    ".markdown": "md",
    ".html": "html",
    ".htm": "html",
    ".pdf": "typ",
}


@click.command("handbook")
@options.takes_rules
@options.language_option
@click.option("-o", "--output", metavar="FILE", help="A .md, .html or .pdf file to write.")
@click.option("--card", is_flag=True, help="Only a one-page card for the table.")
@click.option("--sheet", is_flag=True, help="Only a blank score sheet.")
@click.option("--template", metavar="FILE", help="Your own Jinja template.")
def command(
    ruleset: CompiledRuleset,
    language: str,
    output: str | None,
    card: bool,
    sheet: bool,
    template: str | None,
) -> None:
    """Write the rule book. Without -o, print it as Markdown."""
    from tarneeb_dsl.handbook.assembly import write
    from tarneeb_dsl.handbook.pdf import typeset
    from tarneeb_dsl.handbook.rendering import render

    if card and sheet:
        raise click.UsageError("--card and --sheet are separate pages: ask for one at a time")
    format = _FORMATS.get(".md" if output is None else Path(output).suffix.lower())
    if format is None:
        raise click.BadParameter(f"{output!r} must end in .md, .html or .pdf", param_hint="-o")
    require_affordable(ruleset.model, limits.HANDBOOK_MOVE_STEPS, use="illustrate")
    if output is not None:
        check_output(output, "document", [template])
    own = Source(template, read_text(template)) if template else None
    document = write(ruleset, language, "card" if card else "sheet" if sheet else "handbook")
    for warning in (*ruleset.warnings, *document.warnings):
        click.echo(f"{warning}\n", err=True)
    text = render(document, format, own)
    if output is None:
        click.echo(text, nl=False)
    else:
        write_file(output, typeset(text, language_named(language)) if format == "typ" else text)
