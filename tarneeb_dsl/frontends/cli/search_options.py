"""What the commands that search the rules share."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from tarneeb_dsl import resources
from tarneeb_dsl.frontends.terminal.streams import unfiltered


def above_zero(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    """Refuses an option that is not a finite number above 0."""
    if value is not None and not 0 < value < float("inf"):
        raise click.BadParameter("it is a number above 0")
    return value


seconds_option = click.option(
    "--seconds", type=float, callback=above_zero, help="Stop after this long."
)


@contextmanager
def hypothesis_at_home() -> Iterator[None]:
    """Keeps Hypothesis from leaving a folder of its own wherever the command is run."""
    from hypothesis.configuration import set_hypothesis_home_dir

    with tempfile.TemporaryDirectory() as spare:
        set_hypothesis_home_dir(f"{resources.cache() or spare}/hypothesis")
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None] | None]:
    """Gives a function that shows progress, or None if there is no terminal to show it on."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = (BarColumn(), TaskProgressColumn(), TextColumn("{task.description}"))
    with Progress(*columns, console=Console(file=unfiltered(sys.stderr)), transient=True) as bar:
        task, shown = bar.add_task("", total=100), ("", -1)

        def update(doing: str, share: float) -> None:
            nonlocal shown
            if (doing, int(100 * share)) != shown:
                shown = (doing, int(100 * share))
                bar.update(task, description=doing, completed=shown[1])

        yield update
