"""The command `compare`: variants or option values on the same deals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.disk.outputs import check_output
from tarneeb_dsl.disk.text import write_file
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.cli import options, simulation_options
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.loading import load_ruleset

if TYPE_CHECKING:
    from tarneeb_dsl.analysis.simulation.report import SimulationReport

_MOST_COLUMNS = 32


def _columns(
    rules: Sequence[str], variants: Sequence[str], settings: Mapping[str, str]
) -> list[tuple[str, CompiledRuleset]]:
    """One for each of the rules with each choice of values. An option is set where it exists."""
    values = {name: listed.replace("،", ",").split(",") for name, listed in settings.items()}
    bases = []
    for given in rules:
        files = [given] if Path(given).exists() else given.split("+")
        bases.append((given, [*files, *variants], load_ruleset(*files, *variants).playable()))
    for name in values:
        if not any(name in base.model.options for _, _, base in bases):
            load_ruleset(*bases[0][1], options={name: values[name][0]})
    columns: list[tuple[str, CompiledRuleset]] = []
    for given, files, base in bases:
        own = {name: listed for name, listed in values.items() if name in base.model.options}
        for chosen in product(*own.values()):
            if len(columns) == _MOST_COLUMNS:
                raise click.UsageError(f"at most {_MOST_COLUMNS} variants can be compared at once")
            picked = dict(zip(own, map(str.strip, chosen), strict=True))
            varied = [f"{name}={value}" for name, value in picked.items() if len(own[name]) > 1]
            label = " ".join([given, *varied] if len(rules) > 1 else varied)
            columns.append((label, load_ruleset(*files, options=picked)))
    return columns


def _require_writable(path: Path) -> None:
    """Before the study, which may be long."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError(f"the report is HTML, so name it {path.stem or 'report'}.html")
    if path.is_dir() or not path.parent.is_dir():
        reason = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise UsageError([Diagnostic(f"cannot write {path}: {reason}")])
    check_output(str(path), "document")


@click.command("compare")
@click.argument("rules", nargs=-1, required=True)
@options.variant_options
@simulation_options.study_options
@click.option("-o", "--output", metavar="FILE.html", help="Also write a report with charts.")
def command(
    rules: Sequence[str],
    variants: Sequence[str],
    settings: Mapping[str, str],
    output: str | None,
    **flags: Any,
) -> None:
    """Play variants on the same deals, and set each against the first.

    Join variants with +, as in `compare lebanese lebanese+egyptian`. To compare the values of an
    option, list them: `compare tarneeb --set target=31,41`. `--with` adds to every one.
    """
    columns = _columns(rules, variants, settings)
    if len(columns) < 2:
        raise click.UsageError("name two RULES or more, or list values as in --set OPTION=A,B")
    if output is not None:
        _require_writable(Path(output))

    def keep(report: SimulationReport) -> None:
        if output is not None:
            from tarneeb_dsl.analysis.simulation.page import html_page

            write_file(output, html_page(report))

    names, rulesets = zip(*columns, strict=True)
    simulation_options.conduct(rulesets, names, keep=keep, **flags)
