"""`list`: the shipped games, with their variants and house rules."""

from __future__ import annotations

import click
from attrs import asdict

from tarneeb_dsl.app.choose.listing import GameListing, fitting, shelves
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.words.language import Language, language_named


@click.command("list")
@click.argument("rules", required=False)
@options.language_option
@options.json_flag
def command(rules: str | None, language: str, as_json: bool) -> None:
    """List the shipped games, with their variants and house rules.

    Given RULES, list only what can be added to them with --with.
    """
    found = shelves(language)
    if rules is not None:
        found = fitting(load_ruleset(rules).playable(), found)
    if as_json:
        options.print_json(
            [
                {**asdict(it), "game": shelf.game.name}
                for shelf in found
                for it in (shelf.game, *shelf.items)
            ]
        )
        return
    words = language_named(language)
    if rules is not None and not any(shelf.items for shelf in found):
        click.echo(words.say("catalogue.nothing_fits"))
        return
    width = max(len(it.name) for shelf in found for it in (shelf.game, *shelf.items))
    for shelf in found:
        _print(shelf, width, words)
    click.echo(words.say("catalogue.how_to_choose"))


def _print(shelf: GameListing, width: int, words: Language) -> None:
    click.secho(shelf.game.title, bold=True)
    for item in (shelf.game, *shelf.of_kind("variant")):
        click.echo(f"  {item.name:{width}}  {item.summary}")
    if house_rules := shelf.of_kind("house rule"):
        click.secho(f"\n{words.say('catalogue.house_rules', game=shelf.game.title)}", bold=True)
    for item in house_rules:
        click.echo(f"  {item.name:{width}}  {item.summary}")
    click.echo()
