"""The command `run`: bots play a match."""

from __future__ import annotations

import json

import click

from tarneeb_dsl.disk.outputs import check_output
from tarneeb_dsl.disk.text import write_file
from tarneeb_dsl.disk.user_bots import UserBot
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.frontends.cli import options
from tarneeb_dsl.games.bots.registry import HELP, play_deal, seat_bots
from tarneeb_dsl.games.events import Ended
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.narrator import Narrator
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import random_seed, set_up
from tarneeb_dsl.words.translator import Translator


@click.command("run")
@options.takes_rules
@options.seed_option
@click.option("--bots", default="basic", show_default=True, help=HELP)
@click.option(
    "--max-deals",
    type=click.IntRange(min=1),
    default=200,
    show_default=True,
    help="Stop after this many deals.",
)
@click.option("--record", "record_path", metavar="FILE", help="Save the match as JSON.")
@click.option("--verbose", is_flag=True, help="Tell every card.")
@options.language_option
@options.json_flag
def command(
    ruleset: CompiledRuleset,
    seed: int | None,
    bots: str,
    max_deals: int,
    record_path: str | None,
    verbose: bool,
    language: str,
    as_json: bool,
) -> None:
    """Let bots play a match, and tell it deal by deal."""
    if record_path:
        check_output(record_path, "record")
    seed = random_seed() if seed is None else seed
    setup = set_up(ruleset, seed)
    players = seat_bots(bots, ruleset.table.seats, seed, UserBot)
    translator = Translator(ruleset.model, language)
    narrator = Narrator(translator, verbose)

    def say(*lines: str) -> None:
        if lines and not as_json:
            click.echo("\n".join(lines))

    say(translator.say("heading", title=translator.title(), seed=setup.seed))
    say(*narrator.opening([ruleset.visibility(None).event(entry) for entry in setup.opening]))
    deals: list[Ended] = []
    try:
        match = Match(ruleset, setup)
        game, told = Game(match), 0
        while len(deals) < max_deals and not (deals and deals[-1].winners):
            if game.deal_number == len(deals) + 1:
                play_deal(game, players)
            events = match.events(told)
            end, ended = next((at, it) for at, it in enumerate(events, 1) if isinstance(it, Ended))
            say(*narrator.tell(events[:end]))
            deals.append(ended)
            told += end
    except RulesError as fault:
        if record_path and fault.record:
            write_file(record_path, json.dumps(fault.record) + "\n")
        raise
    last = deals[-1]
    say("", *narrator.score_sheet(deals), "", narrator.result(last.winners, len(deals)))
    if record_path:
        write_file(record_path, json.dumps(game.record()) + "\n")
    if as_json:
        scores = [last.totals[ruleset.table.team_of(seat)] for seat in range(ruleset.table.seats)]
        options.print_json(
            {"scores": scores, "winners": last.winners, "deals": len(deals), "seed": setup.seed}
        )
