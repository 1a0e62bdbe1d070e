"""The command `show`: the merged rules."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

import click

from tarneeb_dsl.compiler.syntax.excerpts import source_without_words
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.model.rules import parts as p


@click.command("show")
@click.argument("rules")
@options.variant_options
def command(rules: str, variants: Sequence[str], settings: dict[str, str]) -> None:
    """Print the merged rules, with the file that each part came from."""
    ruleset = load_ruleset(rules, *variants, options=settings)
    written = {
        it.declaration.span: it.declaration for it in ruleset.definitions.names.merged.entries
    }
    shown = set()
    for part in ruleset.model.parts:
        if part.span in shown or part.kind in ("term", "note", "tell"):
            continue
        shown.add(part.span)
        lines = source_without_words(written[part.span])
        origin = f"{part.origin}.rules"
        if part.origin != part.first_origin:
            origin += f", in place of the one in {part.first_origin}.rules"
        if isinstance(part, p.Option) and part.value != part.default:
            origin += f"; set to {ruleset.table.spell(part.value, part.type)}"
        lines[0] = f"{lines[0]:<70}  # {origin}"
        indent = "  " if isinstance(part, p.Case) and part.kind == "case" else ""
        click.echo(
            ("\n" if len(shown) > 1 and not indent else "")
            + textwrap.indent("\n".join(lines), indent)
        )
    for part in ruleset.model.removed:
        click.echo(f"\n# {part.origin}.rules removes {part}")
