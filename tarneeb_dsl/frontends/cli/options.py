"""The arguments and flags that several commands share."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Sequence
from typing import Any

import click

from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.model.spelling import plain
from tarneeb_dsl.words.language import FALLBACK, language_codes

Command = Callable[..., Any]

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
seed_option = click.option("--seed", type=int, help="The same seed gives the same result.")
language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(language_codes(), case_sensitive=False),
    default="en",
    help="The players' language.",
)


def _settings(ctx: click.Context, param: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    for setting in given:
        if "=" not in setting:
            raise click.BadParameter(f"write it as OPTION=VALUE, not {setting!r}")
    pairs = (setting.split("=", 1) for setting in given)
    return {plain(name).strip(): value for name, value in pairs}


def variant_options(command: Command) -> Command:
    """Adds `--with` and `--set`, as `variants` and `settings`."""
    command = click.option(
        "--set",
        "settings",
        metavar="OPTION=VALUE",
        multiple=True,
        callback=_settings,
        help="Set an option. May be repeated.",
    )(command)
    return click.option(
        "--with",
        "variants",
        metavar="VARIANT",
        multiple=True,
        help="Add a variant. May be repeated.",
    )(command)


def _tell_misfits(names: Sequence[str], error: RulesError, language: str) -> None:
    """Errors are in English, for authors. Players also meet those that come of a choice."""
    if language != FALLBACK and not isinstance(error, UsageError):
        from tarneeb_dsl.app.choose.misfits import misfits

        for line in misfits(names, DiskStore(), error.diagnostics, language):
            click.echo(line, err=True)


def takes_rules(command: Command) -> Command:
    """Adds RULES, `--with` and `--set`, and passes the loaded rules as the first argument."""

    @functools.wraps(command)
    def loaded(rules: str, variants: Sequence[str], settings: dict[str, str], **rest: Any) -> Any:
        try:
            ruleset: CompiledRuleset = load_ruleset(rules, *variants, options=settings).playable()
        except RulesError as error:
            _tell_misfits([rules, *variants], error, rest.get("language", FALLBACK))
            raise
        return command(ruleset, **rest)

    return click.argument("rules")(variant_options(loaded))


def print_json(value: object) -> None:
    """Prints one JSON value on one line."""
    click.echo(json.dumps(value))
