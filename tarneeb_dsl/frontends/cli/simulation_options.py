"""What `simulate` and `compare` share: their flags, the progress bar and the printed report."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import click

from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.disk.user_bots import UserBot
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.frontends.terminal.streams import print_heading, unfiltered
from tarneeb_dsl.games.bots import registry
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import random_seed

if TYPE_CHECKING:
    from tarneeb_dsl.analysis.simulation.report import SimulationReport
    from tarneeb_dsl.analysis.simulation.running import Sums
    from tarneeb_dsl.analysis.simulation.study import Study

_MATCHES = 1000
_INTERRUPTED = 130
_MOST_TRIALS = 10**15
_TRIALS = click.IntRange(min=1)
_FLAGS = (
    click.option("--deals", type=_TRIALS, metavar="N", help="Play N deals, each from no score."),
    click.option(
        "--matches", type=_TRIALS, metavar="N", help=f"Play N matches.  [default: {_MATCHES}]"
    ),
    click.option(
        "--max-deals",
        type=click.IntRange(1, 100_000),
        metavar="N",
        default=200,
        help="Give a match up after N deals.  [default: 200]",
    ),
    click.option("--bots", default="basic", show_default=True, help=registry.HELP),
    options.seed_option,
    click.option(
        "--engine",
        type=click.Choice(["auto", "native", "wasm", "reference"]),
        default="auto",
        help="By default, native if a C compiler works, or else wasm.",
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Use N processes.  [default: one for each core]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."),
    options.language_option,
    options.json_flag,
)


def study_options(command: options.Command) -> options.Command:
    """Adds the flags, as the keyword arguments of `conduct`."""
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def conduct(
    rulesets: Sequence[CompiledRuleset],
    names: Sequence[str],
    *,
    deals: int | None,
    matches: int | None,
    max_deals: int,
    bots: str,
    seed: int | None,
    engine: str,
    jobs: int | None,
    scheduler: str | None,
    language: str,
    as_json: bool,
    keep: Callable[[SimulationReport], None] = lambda report: None,
) -> None:
    """Runs the study and prints it, even if it was cut short. `keep` gets the report as well."""
    from tarneeb_dsl.analysis.simulation.cluster import cluster_workers
    from tarneeb_dsl.analysis.simulation.process_pool import local_workers, usable_cores
    from tarneeb_dsl.analysis.simulation.report import SimulationReport
    from tarneeb_dsl.app.jobs.simulate import plan_study, simulation_job

    if deals and matches:
        raise click.UsageError("give --deals or --matches, not both")
    if (deals or matches or 0) > _MOST_TRIALS:
        raise click.UsageError(f"at most {_MOST_TRIALS:,} deals or matches can be played")
    study = plan_study(
        rulesets,
        bots,
        random_seed() if seed is None else seed,
        deals or matches or _MATCHES,
        whole_matches=not deals,
        max_deals=max_deals,
        engine=engine,
        load_bot=partial(UserBot, run=os.urandom(8).hex()),
    )
    if scheduler is None:
        workers = local_workers(study, jobs or usable_cores())
    else:
        workers = cluster_workers(study, scheduler, _note)
    with _watching(study) as watch:
        sums = simulation_job(study, workers, watch).run()
    if sums.trials:
        report = SimulationReport(sums, names, language)
        try:
            keep(report)
        finally:
            _show(report, as_json)
    if sums.lost and not sums.trials:
        raise UsageError([Diagnostic(sums.lost)])
    if sums.lost:
        click.echo(f"error: {sums.lost}", err=True)
        sys.exit(2)
    if not sums.trials:
        click.echo("Stopped before anything was finished.", err=True)
        if as_json:
            options.print_json({"complete": False, "deals": 0, "moves": 0, "seed": study.seed})
    if not sums.is_whole:
        sys.exit(_INTERRUPTED)


def _note(text: str) -> None:
    click.echo(f"note: {text}", file=sys.stderr)


@contextmanager
def _watching(study: Study) -> Iterator[Callable[[Sums], None]]:
    """Shows progress on a terminal, and says once if the engine fell back."""
    said: set[str] = set()

    def tell(sums: Sums) -> None:
        if sums.fallback and not said:
            said.add(sums.fallback)
            _note(f"{sums.fallback}; falling back to the slower reference interpreter")

    if not sys.stderr.isatty():
        yield tell
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.BarColumn(bar_width=12),
        rich.TextColumn("{task.completed:,} of {task.total:,} {task.description}"),
        rich.TimeRemainingColumn(),
        rich.TextColumn("Ctrl-C for results", style="dim"),
    )
    # It draws without a thread of its own, since the jobs are forked while it stands.
    bar = rich.Progress(
        *columns, console=Console(file=unfiltered(sys.stderr)), transient=True, auto_refresh=False
    )
    task = bar.add_task("matches" if study.whole_matches else "deals", total=study.trials)
    drawn = 0.0

    def watch(sums: Sums) -> None:
        nonlocal drawn
        tell(sums)
        if time.monotonic() > drawn + 0.2:
            drawn = time.monotonic()
            bar.update(task, completed=sums.trials, refresh=True)

    with bar:
        yield watch


def _show(report: SimulationReport, as_json: bool) -> None:
    from tarneeb_dsl.analysis.simulation.wording import SimulationWording
    from tarneeb_dsl.frontends.cli.tables import print_grid

    if as_json:
        options.print_json(report.to_json())
        return
    wording, is_alone = SimulationWording(report), len(report.names) == 1
    print_heading(
        report.translator.title() if is_alone else report.translator.say("sim_comparison"),
    )
    click.echo("\n".join(wording.heading()))
    for grid in wording.grids():
        click.echo()
        print_grid(grid, "<" + ">" * (len(grid[0]) - 1))
    click.echo()
    if not is_alone:
        click.echo(report.translator.say("sim_table_key", first=report.names[0]))
    click.echo(wording.speed())
