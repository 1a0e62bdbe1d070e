"""The command `diff`: what differs between two rulesets."""

from __future__ import annotations

from collections.abc import Sequence

import click

from tarneeb_dsl.disk.rulesets import source_named
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.frontends.cli.search_options import progress_bar, seconds_option
from tarneeb_dsl.loading import load_ruleset


@click.command("diff")
@click.argument("a")
@click.argument("b", required=False)
@options.variant_options
@click.option(
    "--deals",
    type=click.IntRange(min=1),
    default=400,
    show_default=True,
    help="Give up looking for a position after about this many deals.",
)
@seconds_option
@options.seed_option
@options.language_option
@options.json_flag
def command(
    a: str,
    b: str | None,
    variants: Sequence[str],
    settings: dict[str, str],
    deals: int,
    seconds: float | None,
    seed: int | None,
    language: str,
    as_json: bool,
) -> None:
    """Say how rulesets A and B differ, with a position that shows each difference.

    Given two rulesets, --with and --set apply to both. Given one, or the same one twice, they
    apply only to B, so that you see what they change.

    \b
      diff tarneeb lebanese                    two games
      diff tarneeb lebanese --with long_suit   both with long_suit
      diff lebanese --with long_suit           without it (A) and with it (B)
    """
    from tarneeb_dsl.analysis.diff import report
    from tarneeb_dsl.app.jobs.diff import diff_job

    if b is None and not variants and not settings:
        raise click.UsageError("name a second ruleset, or a change with --with or --set")
    is_one = b is None or source_named(a) == source_named(b)
    first = load_ruleset(a) if is_one else load_ruleset(a, *variants, options=settings)
    second = load_ruleset(b or a, *variants, options=settings)
    with progress_bar() as progress:
        comparison = diff_job(first, second, seed or 0, deals, seconds).run(progress)
    if as_json:
        options.print_json(report.as_json(comparison, language))
    else:
        click.echo("\n".join(report.as_lines(comparison, language)))
