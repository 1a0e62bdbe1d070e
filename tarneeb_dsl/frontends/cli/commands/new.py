"""The command `new`: a table's choices as one rules file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from tarneeb_dsl.app.choose.rules_file import check_name, draft, quoted
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.loading import load_ruleset, ruleset_of
from tarneeb_dsl.resources import RULES_SUFFIX, shipped_files
from tarneeb_dsl.words.language import language_named


@click.command("new")
@click.argument("name")
@click.option(
    "--from",
    "base",
    metavar="RULES",
    default="tarneeb",
    show_default=True,
    help="The game to start from.",
)
@options.variant_options
@options.language_option
def command(
    name: str, base: str, variants: Sequence[str], settings: dict[str, str], language: str
) -> None:
    """Write a table's choice of rules as NAME.rules. No file is ever overwritten."""
    path = Path(name.removesuffix(RULES_SUFFIX) + RULES_SUFFIX)
    name = path.name.removesuffix(RULES_SUFFIX)
    if os.path.lexists(path):
        raise UsageError.saying(
            f"{path} already exists", "Choose another name, or move that file away."
        )
    ruleset = load_ruleset(base, *variants, options=settings).playable()
    check_name(name, ruleset)
    parents = [_reference(root.source, path.parent) for root in ruleset.family.roots]
    text = draft(name, parents, ruleset, language, for_terminal=True)
    _check_meaning(Source(str(path), text), ruleset)
    _create(path, text)
    words = language_named(language)
    click.echo(words.say("catalogue.written", path=path))


def _reference(source: Source, folder: Path) -> str:
    """How a file in this folder names the source after `extends`."""
    path = Path(source.path)
    if shipped_files().get(path.stem) == path.resolve():
        return path.stem
    try:
        return quoted(Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix())
    except ValueError:  # On Windows no relative path leads to another drive.
        return quoted(path.resolve().as_posix())


def _check_meaning(source: Source, chosen: CompiledRuleset) -> None:
    """A file of the same name in the new file's folder would hide a shipped ruleset."""
    try:
        files = ruleset_of([source]).family.files
    except RulesError as error:
        problem = f"{source.path} would not load from its folder: {error.diagnostics[0].message}"
        raise UsageError.saying(problem, "Write it in another folder.") from None
    meant = {source.text, *(file.source.text for file in chosen.family.files)}
    if stranger := next((file for file in files if file.source.text not in meant), None):
        raise UsageError.saying(
            f"{stranger.source.path} would be used in place of the shipped `{stranger.name.text}`",
            "Name that file by its path to use it, or rename it.",
        )


def _create(path: Path, text: str) -> None:
    try:
        with open(path, "x", encoding="utf-8", newline="\n") as file:
            try:
                file.write(text)
                file.flush()
            except OSError:
                with suppress(OSError):  # Windows does not delete an open file.
                    file.close()
                path.unlink()
                raise
    except OSError as error:
        raise UsageError.saying(
            f"cannot write {path}: {(error.strerror or str(error)).lower()}"
        ) from None
