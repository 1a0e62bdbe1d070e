"""The command `translate`: gettext catalogues of the words of rules files."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

import click

from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.disk.catalogues import catalogue_path, merged_alone, update_catalogue
from tarneeb_dsl.disk.rulesets import source_named
from tarneeb_dsl.resources import TRANSLATIONS, is_shipped


def _language(ctx: click.Context, param: click.Parameter, code: str) -> str:
    if code == "en":
        raise click.BadParameter("English stands beside the rules, and is what gets translated")
    if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z]{2,4})?", code):
        raise click.BadParameter(f"{code!r} is not a language code such as ar, fa or pt-BR")
    return code


@click.command("translate")
@click.argument("rules", nargs=-1, required=True)
@click.option(
    "--lang",
    "language",
    metavar="CODE",
    required=True,
    callback=_language,
    help="The language to translate into. It may be a new one.",
)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    default=TRANSLATIONS,
    show_default=True,
    help="Where the catalogues of shipped rules go. Those of your own files go beside them.",
)
def command(rules: Sequence[str], language: str, output: str) -> None:
    """Write or update a gettext catalogue for each of RULES. No translation is ever lost."""
    sources = dict.fromkeys(it for name in rules for it in _files_for(source_named(name)))
    for source in sources:
        own_folder = Path(source.path).parent / TRANSLATIONS
        folder = Path(output) if is_shipped(source.path) else own_folder
        messages = update_catalogue(source, language, folder)
        if not messages:
            click.echo(f"{Path(source.path).name}: no English words are left to translate")
            continue
        stale = sum(it.is_fuzzy for it in messages)
        missing = sum(not it.translation and not it.is_fuzzy for it in messages)
        click.echo(
            f"{catalogue_path(source, language, folder)}: {len(messages) - stale - missing} "
            f"translated, {stale} stale, {missing} untranslated"
        )


def _files_for(source: Source) -> list[Source]:
    """A shipped game comes with the modules that it extends, and a user's file with their own."""
    files = (file.source for file in merged_alone(source).family.files)
    return [it for it in files if is_shipped(it.path) == is_shipped(source.path)]
