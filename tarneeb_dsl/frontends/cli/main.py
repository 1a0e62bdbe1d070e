"""The `tarneeb-dsl` command: finds the subcommand, and turns errors into messages."""

from __future__ import annotations

import atexit
import gc
import importlib
import json
import os
import pkgutil
import sys

import click

import tarneeb_dsl
from tarneeb_dsl.errors import IllegalMove, RecordError, RulesError, UsageError
from tarneeb_dsl.frontends.cli import commands
from tarneeb_dsl.frontends.terminal.streams import OutputFailed, set_up_streams


class _Commands(click.Group):
    """Each module of `cli.commands` is a subcommand, and holds it as `command`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        wants_json = "--json" in ctx.args
        try:
            return super().invoke(ctx)
        except (RulesError, RecordError, IllegalMove) as error:
            _report(error, wants_json)
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except click.UsageError as error:
            if wants_json:
                _print_as_json(UsageError.saying(error.format_message()))
            raise


def _report(error: Exception, wants_json: bool) -> None:
    record = error.record if isinstance(error, RulesError) else None
    click.echo(str(error) if isinstance(error, RulesError) else f"error: {error}", err=True)
    if record:
        click.echo(f"\nThe record that leads to it:\n{json.dumps(record)}", err=True)
    if wants_json:
        _print_as_json(error)


def _print_as_json(error: Exception) -> None:
    record = error.record if isinstance(error, RulesError) else None
    found = [it.to_json() for it in error.diagnostics] if isinstance(error, RulesError) else []
    click.echo(json.dumps({"error": str(error), "diagnostics": found, "record": record}))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(tarneeb_dsl.__version__, prog_name="tarneeb-dsl")
def cli() -> None:
    """A language for the rules of card games.

    RULES is the path of a .rules file, or a name from `tarneeb-dsl list`.
    """


def main() -> None:
    """Runs the command line."""
    # Importing and checking make many objects and little garbage, so look for it seldom.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    set_up_streams()
    try:
        try:
            cli(prog_name="tarneeb-dsl")
        finally:
            if sys.stdout and not sys.stdout.closed:
                sys.stdout.flush()
    except (BrokenPipeError, OutputFailed) as error:
        # Python would try once more to write what is left, as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(error.exit_code if isinstance(error, OutputFailed) else 0)
