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
from tarneeb_dsl.frontends.cli.search_options import hypothesis_at_home, progress_bar
from tarneeb_dsl.loading import load_ruleset

if TYPE_CHECKING:
    from tarneeb_dsl.app.jobs.verify import FamilyVerification


def _finite(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and not 0 < value < float("inf"):
        raise click.BadParameter("it is a number above 0")
    return value


@click.command("verify")
@click.argument("rules")
@click.argument("family", nargs=-1, metavar="[VARIANT]...")
@options.variant_options
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same report.")
@click.option("--seconds", type=float, callback=_finite, help="Stop after this long.")
@click.option(
    "--effort",
    type=float,
    callback=_finite,
    help="Scale the search.  [default: 1, or 0.25 for each combination]",
)
@click.option("--record", "record_path", metavar="FILE", help="Save the counterexample as JSON.")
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
                load_ruleset, [rules, *variants], family, settings, seed, effort, seconds
            )
            tried = job.run(progress)
            result, text = _family_json(tried), _family_text(tried)
            record = next((it.record for it in tried.broken if it.record), None)
        else:
            ruleset = load_ruleset(rules, *variants, options=settings).playable()
            found = verify_job(ruleset, seed, effort, seconds).run(progress)
            result, text, record = found.to_json(), str(found), found.record
    click.echo(json.dumps(result) if as_json else text)
    if record_path and record:
        write_file(record_path, json.dumps(record) + "\n")
        click.echo(f"The counterexample is saved in {record_path}.", err=True)
    elif record_path:
        click.echo(f"No play leads to a fault, so {record_path} was not written.", err=True)
    raise click.exceptions.Exit(0 if result["ok"] else 1)


def _family_json(tried: FamilyVerification) -> dict[str, Any]:
    combinations = [it.to_json() for it in tried.pairings]
    return {"ok": tried.ok, "seed": tried.seed, "combinations": combinations}


def _family_text(tried: FamilyVerification) -> str:
    from tarneeb_dsl.analysis.verify.fault_text import fault_text

    pairings = tried.pairings
    width = max(len(it.name) for it in pairings)
    lines = [f"{' + '.join(tried.base)}, combined with:", ""]
    lines += [f"{it.name:<{width}}  {it.status:<8}  {it.reason}".rstrip() for it in pairings]
    if broken := tried.broken:
        lines += ["", f"The first to break, {' + '.join(broken[0].names)}:", ""]
        lines.append(fault_text(broken[0].faults[0]))
    tally = Counter(it.status for it in pairings)
    cut = ", cut short by the time limit" if tried.cut_short else ""
    lines += [
        "",
        f"{len(pairings)} combinations: {tally['works']} work, {tally['conflict']} conflict, "
        f"{tally['breaks']} break (sampled, seed {tried.seed}{cut})",
    ]
    return "\n".join(lines)
