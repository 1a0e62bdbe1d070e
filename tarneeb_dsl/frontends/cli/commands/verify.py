"""`verify`: searches a ruleset, or the combinations of a family, for faults."""

from __future__ import annotations

import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import click

from tarneeb_dsl.disk.text import write_file
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.frontends.cli.search_options import hypothesis_at_home, progress_bar
from tarneeb_dsl.loading import load_ruleset

_FAMILY_EFFORT = 0.25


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
    help=f"Scale the search.  [default: 1, or {_FAMILY_EFFORT} for each combination]",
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
    from tarneeb_dsl.analysis.verify.search import verify

    with hypothesis_at_home(), progress_bar() as progress:
        if family:
            result, text, record = _verify_family(
                [rules, *variants], family, settings, seed, effort, seconds, progress
            )
        else:
            ruleset = load_ruleset(rules, *variants, options=settings).playable()
            found = verify(ruleset, seed, effort or 1, seconds=seconds, progress=progress)
            result, text, record = found.to_json(), str(found), found.record
    click.echo(json.dumps(result) if as_json else text)
    if record_path and record:
        write_file(record_path, json.dumps(record) + "\n")
        click.echo(f"The counterexample is saved in {record_path}.", err=True)
    elif record_path:
        click.echo(f"No play leads to a fault, so {record_path} was not written.", err=True)
    raise click.exceptions.Exit(0 if result["ok"] else 1)


def _verify_family(
    base: Sequence[str],
    family: Sequence[str],
    settings: dict[str, str],
    seed: int,
    effort: float | None,
    seconds: float | None,
    progress: Callable[[str, float], None] | None,
) -> tuple[dict[str, Any], str, dict[str, Any] | None]:
    from tarneeb_dsl.analysis.verify import combinations

    combinations.require_options(base, family, settings)
    chosen, pairings = combinations.combinations(family), []
    started = time.monotonic()
    for number, variants in enumerate(chosen):
        if progress:
            progress(f"combination {number + 1} of {len(chosen)}", number / len(chosen))
        left = seconds and (seconds + started - time.monotonic()) / (len(chosen) - number)
        pairings.append(
            combinations.try_together(
                base, variants, seed, effort or _FAMILY_EFFORT, settings, left
            )
        )
    width = max(len(it.name) for it in pairings)
    lines = [f"{' + '.join(base)}, combined with:", ""]
    lines += [f"{it.name:<{width}}  {it.status:<8}  {it.reason}".rstrip() for it in pairings]
    results = [it.verification for it in pairings if it.verification]
    broken = [result for result in results if not result.ok]
    if broken:
        lines += ["", f"The first to break, {' + '.join(broken[0].names)}:", ""]
        lines.append(str(broken[0].faults[0]))
    tally = Counter(it.status for it in pairings)
    cut = ", cut short by the time limit" * any(result.cut_short for result in results)
    lines += [
        "",
        f"{len(pairings)} combinations: {tally['works']} work, {tally['conflict']} conflict, "
        f"{tally['breaks']} break (sampled, seed {seed}{cut})",
    ]
    result = {
        "ok": not tally["breaks"],
        "seed": seed,
        "combinations": [it.to_json() for it in pairings],
    }
    return result, "\n".join(lines), next((it.record for it in broken if it.record), None)
