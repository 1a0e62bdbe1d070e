"""The command `simulate`: statistics from many deals or matches."""

from __future__ import annotations

from typing import Any

import click

from tarneeb_dsl.frontends.cli import options, simulation_options
from tarneeb_dsl.games.ruleset import CompiledRuleset


@click.command("simulate")
@options.takes_rules
@simulation_options.study_options
def command(ruleset: CompiledRuleset, **flags: Any) -> None:
    """Let bots play many deals or matches, and give the statistics."""
    simulation_options.conduct([ruleset], ["+".join(ruleset.model.names)], **flags)
