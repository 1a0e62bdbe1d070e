"""The command `replay`: referees a record, or a file of many."""

from __future__ import annotations

from collections.abc import Sequence

import click

from tarneeb_dsl.app.json_messages import to_json
from tarneeb_dsl.disk.records import record_text
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.words.language import language_named


@click.command("replay")
@click.argument("path", metavar="FILE")
@click.option("--rules", metavar="RULES", help="Judge by these rules, not by the record's own.")
@options.variant_options
@click.option(
    "--fingerprint",
    metavar="HEX",
    help="Confirm that the cards were dealt by the key that has this fingerprint.",
)
@click.option("--keep-going", is_flag=True, help="Go on past a faulty deal, and name every fault.")
@click.option("--verbose", is_flag=True, help="Tell every card; of many records, tell each.")
@options.language_option
@options.json_flag
def command(
    path: str,
    rules: str | None,
    variants: Sequence[str],
    settings: dict[str, str],
    fingerprint: str | None,
    keep_going: bool,
    verbose: bool,
    language: str,
    as_json: bool,
) -> None:
    """Referee a record: tell the match, or name its first illegal move.

    FILE is one record in JSON, or many in JSON Lines. `-` is standard input.
    """
    from tarneeb_dsl.app.referee.reading import read_records
    from tarneeb_dsl.app.referee.reports import report_on
    from tarneeb_dsl.app.saved_rules import SavedRules

    records, are_many = read_records(*record_text(path))
    recorded, words = (
        SavedRules(DiskStore(), path, rules, variants, settings),
        language_named(language),
    )
    results, warned, status = [], set(), 0
    for saved in records:
        report = report_on(saved, recorded, fingerprint, keep_going)
        if report.match and not as_json and (verbose or not are_many):
            click.echo("\n".join(report.told(language, verbose)))
        if fingerprint is not None and report.match and not as_json and not are_many:
            click.echo(words.say("keys.confirmed"))
        for changed in report.changed:
            if changed not in warned:
                click.echo(words.say("replay.changed", path=words.isolated(changed)), err=True)
                warned.add(changed)
        if error := report.error(language):
            click.echo(error if are_many else f"error: {error}", err=as_json or not are_many)
            status = max(
                status, 2 if isinstance(report.failure, UsageError) and not are_many else 1
            )
        results.append(
            ({"line": saved.number} if are_many else {}) | to_json(report.verdict(language))
        )
    faulty = sum(not result["legal"] for result in results)
    if as_json:
        summary = {"records": len(results), "faulty": faulty, "results": results}
        options.print_json(summary if are_many else results[0])
    elif are_many:
        legal = len(results) - faulty
        click.echo(words.say("replay.summary", records=len(results), legal=legal, faulty=faulty))
    click.get_current_context().exit(status)
