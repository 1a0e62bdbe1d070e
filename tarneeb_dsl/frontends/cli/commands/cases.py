"""The command `cases`: test cases for someone else's engine."""

from __future__ import annotations

import json

import click

from tarneeb_dsl.compiler.lower.move_cost import require_searchable
from tarneeb_dsl.disk.outputs import check_output
from tarneeb_dsl.disk.text import write_file
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.frontends.cli.search_options import hypothesis_at_home, progress_bar
from tarneeb_dsl.games.ruleset import CompiledRuleset


@click.command("cases")
@options.takes_rules
@click.option("-o", "--output", metavar="FILE.jsonl", help="Where to write.  [default: print]")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same cases.")
def command(ruleset: CompiledRuleset, output: str | None, seed: int) -> None:
    """Write a few records that exercise every rule and scoring case, one to a line.

    Each has the legal moves and the scores at every step, to test an engine of your own against.
    """
    from tarneeb_dsl.analysis.verify.cases import cases

    require_searchable(ruleset.model)
    if output:
        check_output(output, "cases")
    with hypothesis_at_home(), progress_bar() as progress:
        found = cases(ruleset, seed, progress)
    text = "".join(json.dumps(record) + "\n" for record in found.records)
    if output:
        write_file(output, text)
        count, steps = len(found.records), sum(len(it["steps"]) for it in found.records)
        noun = "records" if count > 1 else "record"
        click.echo(f"{output}: {count} {noun}, {steps:,} steps")
    else:
        click.echo(text, nl=False)
    for part in found.missing:
        click.echo(f"warning: no play was found that exercises {part}", err=True)
