"""The command `list`: the shipped games, with their variants and house rules."""

from __future__ import annotations

import click
from attrs import asdict

from tarneeb_dsl.app.choose.listing import GameListing, fitting, shipped_games
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.frontends.terminal.streams import print_heading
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
    found = shipped_games(language)
    if rules is not None:
        found = fitting(load_ruleset(rules).playable(), found, DiskStore())
    if as_json:
        options.print_json(
            [
                {**asdict(it), "game": listing.game.name}
                for listing in found
                for it in (listing.game, *listing.items)
            ]
        )
        return
    words = language_named(language)
    if rules is not None and not any(listing.items for listing in found):
        click.echo(words.say("catalogue.nothing_fits"))
        return
    width = max(len(it.name) for listing in found for it in (listing.game, *listing.items))
    for listing in found:
        _print(listing, width, words)
    click.echo(words.say("catalogue.how_to_choose"))


def _print(listing: GameListing, width: int, words: Language) -> None:
    print_heading(listing.game.title)
    for item in (listing.game, *listing.of_kind("variant")):
        click.echo(f"  {item.name:{width}}  {item.summary}")
    if house_rules := listing.of_kind("house rule"):
        print_heading(f"\n{words.say('catalogue.house_rules', game=listing.game.title)}")
    for item in house_rules:
        click.echo(f"  {item.name:{width}}  {item.summary}")
    click.echo()
