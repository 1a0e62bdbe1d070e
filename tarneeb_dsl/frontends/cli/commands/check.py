"""The command `check`: static errors and warnings."""

from __future__ import annotations

from collections.abc import Sequence

import click

from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.words.warnings import word_warnings


@click.command("check")
@click.argument("rules", nargs=-1, required=True)
@options.variant_options
@options.json_flag
def command(
    rules: Sequence[str], variants: Sequence[str], settings: dict[str, str], as_json: bool
) -> None:
    """Report the mistakes in each of RULES, without playing."""
    found: dict[Diagnostic, None] = {}
    status = 0
    for name in rules:
        try:
            ruleset = load_ruleset(name, *variants, options=settings)
            diagnostics = (*ruleset.warnings, *word_warnings(ruleset.model))
            verdict = "ok"
        except RulesError as error:
            diagnostics = error.diagnostics
            errors = sum(it.severity == "error" for it in diagnostics)
            verdict = f"{errors} errors" if errors > 1 else f"{errors} error"
            status = max(status, 2 if isinstance(error, UsageError) else 1)
        if not as_json:
            for diagnostic in diagnostics:
                if diagnostic not in found:
                    click.echo(f"{diagnostic}\n", err=True)
            click.echo(f"{name}: {verdict}")
        found |= dict.fromkeys(diagnostics)
    if as_json:
        options.print_json({"ok": not status, "diagnostics": [it.to_json() for it in found]})
    raise click.exceptions.Exit(status)
