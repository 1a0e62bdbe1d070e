"""The command `score`: keeps the score of a game played with real cards."""

from __future__ import annotations

import datetime
from collections.abc import Sequence

import click
from click.core import ParameterSource

from tarneeb_dsl.frontends.cli import options


@click.command("score")
@click.argument("rules", required=False)
@options.variant_options
@click.option("--from", "source", metavar="FILE", help="Read the deals from a .csv or .xlsx file.")
@click.option("--keep-impossible", is_flag=True, help="With --from, keep and mark impossible rows.")
@click.option("--resume", metavar="FILE", help="Go on with a saved sheet. It needs no RULES.")
@click.option("--save", metavar="FILE", help="Save to this new file.  [default: RULES-score.json]")
@click.option("--names", metavar="A,B,…", help="The players, in the order of play from seat 0.")
@click.option("--dealer", metavar="SEAT", help="Who deals first, by seat number or name.")
@click.option("--label", metavar="TEXT", help='What the sheet is, such as "Table 2".')
@click.option("--date", metavar="YYYY-MM-DD", help="The day of the match.  [default: today]")
@click.option(
    "-o", "--output", metavar="FILE", help="Write the sheet as .html, .pdf, .md, .csv or .xlsx."
)
@click.option("--template", is_flag=True, help="Print the header row of a file for --from.")
@options.language_option
@options.json_flag
def command(
    rules: str | None,
    variants: Sequence[str],
    settings: dict[str, str],
    source: str | None,
    keep_impossible: bool,
    resume: str | None,
    save: str | None,
    names: str | None,
    dealer: str | None,
    label: str | None,
    date: str | None,
    output: str | None,
    template: bool,
    language: str,
    as_json: bool,
) -> None:
    """Keep the score of a game played with real cards.

    It asks for the outcome of each deal, and saves the sheet after every one. Keep one sheet
    for each match, and rank them with `standings`.

    \b
      tarneeb-dsl score tarneeb --names Rana,Samir,Huda,Karim --save table1.json
      tarneeb-dsl score --resume table1.json
      tarneeb-dsl score --resume table1.json -o table1.html

    \b
    When something goes wrong, type one of these at any question:
      revoke     the rules' penalty for a revoke (in Baloot: qaid)
      correct    enter an earlier deal again
      misdeal    no score, and the same player deals again
      penalty    points against a side, with a reason
      adjust     add or take away points, with a reason
      dealer     someone else deals
      time       time is up, and the leaders win
      remove     strike a line out of the sheet
      keep       keep an answer that was refused as impossible
    and also undo, sheet, help and quit.
    """
    from tarneeb_dsl.compiler.machine.faults import Fault
    from tarneeb_dsl.errors import RulesError
    from tarneeb_dsl.frontends.cli.printouts import check_printout
    from tarneeb_dsl.frontends.cli.score_io import ScoreCommand

    if not (rules or resume):
        raise click.UsageError("name the RULES of a new sheet, or give --resume FILE")
    if output:
        check_printout(output, [source, resume])
    if date is None and not (resume or source):
        date = datetime.date.today().isoformat()
    if resume and dealer:
        raise click.UsageError("a saved sheet already has its first dealer: leave out --dealer")
    source_of_language = click.get_current_context().get_parameter_source("language")
    chosen = None if source_of_language is ParameterSource.DEFAULT else language
    try:
        scoring = ScoreCommand(rules, variants, settings, resume, names, chosen, as_json)
        if template:
            scoring.print_template()
            return
        scoring.start(dealer, save)
        scoring.set_details(date, label)
        if source:
            scoring.read_spreadsheet(source, keep_impossible)
        elif resume and (date or label or (names and not as_json)):
            scoring.save()
        if not (source or (resume and (as_json or output))):
            scoring.converse()
        scoring.finish(output)
    except Fault as fault:
        raise RulesError([fault.diagnostic]) from None
