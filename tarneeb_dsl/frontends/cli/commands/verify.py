"""The command `verify`: searches a ruleset, or the combinations of a family, for faults."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from tarneeb_dsl.disk.outputs import check_output
from tarneeb_dsl.disk.text import write_file
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.frontends.cli.search_options import (
    above_zero,
    hypothesis_at_home,
    progress_bar,
    seconds_option,
)
from tarneeb_dsl.loading import load_ruleset

if TYPE_CHECKING:
    from tarneeb_dsl.app.jobs.verify import FamilyVerification


@click.command("verify")
@click.argument("rules")
@click.argument("family", nargs=-1, metavar="[VARIANT]...")
@options.variant_options
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same report.")
@seconds_option
@click.option(
    "--effort",
    type=float,
    callback=above_zero,
    help="Scale the search.  [default: 1, or 0.25 for each combination]",
)
@click.option("--record", "record_path", metavar="FILE", help="Save the counterexample as JSON.")
@click.option(
    "--engine",
    type=click.Choice(["auto", "native", "wasm", "reference"]),
    default="auto",
    help="What plays matches in bulk. By default wasm, or else native.",
)
@options.language_option
@options.json_flag
def command(
    rules: str,
    family: Sequence[str],
    variants: Sequence[str],
    settings: dict[str, str],
    seed: int,
    seconds: float | None,
    effort: float | None,
    record_path: str | None,
    engine: str,
    language: str,
    as_json: bool,
) -> None:
    """Search RULES for faults, and show the shortest play that leads to one.

    Name VARIANTs after RULES to learn which of them work together: every combination of up to
    five, or every pair of more. To verify just one game with variants, use --with.
    """
    from tarneeb_dsl.app.jobs.verify import family_job, verify_job

    if record_path:
        check_output(record_path, "record")
    with hypothesis_at_home(), progress_bar() as progress:
        if family:
            job = family_job(
                load_ruleset,
                [rules, *variants],
                family,
                settings,
                seed,
                effort,
                seconds,
                language=language,
                engine=engine,
            )
            tried = job.run(progress)
            result, text = _family_json(tried, language), _family_text(tried, language)
            record = next((it.record for it in tried.broken if it.record), None)
        else:
            ruleset = load_ruleset(rules, *variants, options=settings).playable()
            search = verify_job(ruleset, seed, effort, seconds, language=language, engine=engine)
            found = search.run(progress)
            result, text, record = found.to_json(language), found.text(language), found.record
    click.echo(json.dumps(result) if as_json else text)
    if record_path and record:
        write_file(record_path, json.dumps(record) + "\n")
        click.echo(f"The counterexample is saved in {record_path}.", err=True)
    elif record_path:
        click.echo(f"No play leads to a fault, so {record_path} was not written.", err=True)
    raise click.exceptions.Exit(0 if result["ok"] else 1)


def _family_json(tried: FamilyVerification, language: str) -> dict[str, Any]:
    return {
        "ok": tried.ok,
        "seed": tried.seed,
        "cut_short": tried.cut_short,
        "combinations": [it.to_json(language) for it in tried.pairings],
    }


def _family_text(tried: FamilyVerification, language: str) -> str:
    from tarneeb_dsl.analysis.verify.fault_text import fault_text
    from tarneeb_dsl.words.language import language_named
    from tarneeb_dsl.words.translator import Translator

    def say(key: str, **values: object) -> str:
        return language_named(language).say(f"verify.family.{key}", **values)

    pairings = tried.pairings
    width = max(len(it.name) for it in pairings)
    lines = [say("heading", rules=" + ".join(tried.base)), ""]
    for it in pairings:
        lines.append(
            f"{it.name:<{width}}  {say(it.status):<8}  {it.told_reason(language)}".rstrip()
        )
    if broken := tried.broken:
        lines += ["", say("first_to_break", rules=" + ".join(broken[0].model.names)), ""]
        lines.append(fault_text(broken[0].faults[0], Translator(broken[0].model, language)))
    tally = Counter(it.status for it in pairings)
    counts = {status: tally[status] for status in ("works", "conflict", "breaks")}
    key = "cut_short" if tried.cut_short else "whole"
    return "\n".join([*lines, "", say(key, count=len(pairings), seed=tried.seed, **counts)])
