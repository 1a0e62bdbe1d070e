"""The command `score`: keeps the score of a game played with real cards."""

from __future__ import annotations

from collections.abc import Sequence

import click

from tarneeb_dsl.frontends.cli import options


@click.command("score")
@click.argument("rules")
@options.variant_options
@click.option("--from", "source", metavar="FILE.csv", help="Read the deals from a spreadsheet.")
@click.option("--resume", metavar="FILE", help="Go on with a saved sheet.")
@click.option("--save", metavar="FILE", help="Save to this new file.  [default: RULES-score.json]")
@click.option("--names", metavar="A,B,…", help="The players, in the order of play from seat 0.")
@click.option("--dealer", metavar="SEAT", help="Who deals first, by seat number or name.")
@click.option("--template", is_flag=True, help="Print the header row of a file for --from.")
@options.language_option
@options.json_flag
def command(
    rules: str,
    variants: Sequence[str],
    settings: dict[str, str],
    source: str | None,
    resume: str | None,
    save: str | None,
    names: str | None,
    dealer: str | None,
    template: bool,
    language: str,
    as_json: bool,
) -> None:
    """Keep the score of a game played with real cards.

    It asks for the outcome of each deal, and saves the sheet after every one.
    """
    from tarneeb_dsl.compiler.machine.faults import Fault
    from tarneeb_dsl.errors import RulesError
    from tarneeb_dsl.frontends.cli.score_io import ScoreCommand

    if resume and dealer:
        raise click.UsageError("a saved sheet already has its first dealer: leave out --dealer")
    try:
        scoring = ScoreCommand(rules, variants, settings, resume, names, language, as_json)
        if template:
            scoring.print_template()
            return
        scoring.start(dealer, save)
        if source:
            scoring.read_spreadsheet(source)
        elif not (resume and as_json):
            scoring.converse()
        scoring.finish()
    except Fault as fault:
        raise RulesError([fault.diagnostic]) from None
