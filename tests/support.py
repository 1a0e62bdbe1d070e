"""What many tests share: the shipped games, rules from text, and the command line."""

import random
import textwrap
from pathlib import Path

from click.testing import CliRunner

from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.disk.rulesets import source_named
from tarneeb_dsl.frontends.cli.main import cli
from tarneeb_dsl.games.rules import Rules
from tarneeb_dsl.loading import ruleset_of

ROOT = Path(__file__).resolve().parent.parent
GAMES = sorted(path.stem for path in (ROOT / "rulesets").glob("*.rules"))
HOUSE_RULES = sorted(path.stem for path in (ROOT / "rulesets" / "house").rglob("*.rules"))
TARNEEB_VARIANTS = ["lebanese", "dealer_forced_bid", "forced_trump_lead", "egyptian", "long_suit"]


def rules_from(text, *variants, **options):
    source = Source("ours.rules", textwrap.dedent(text).lstrip("\n"))
    return Rules(ruleset_of([source, *map(source_named, variants)], options))


def command(*arguments, input=None):
    """Runs the command line in this process. An exception that escapes it fails the test."""
    return CliRunner().invoke(cli, list(map(str, arguments)), input=input, catch_exceptions=False)


def play_randomly(game, moves, seed=0):
    chooser = random.Random(seed)
    for _ in range(moves):
        if game.is_over:
            break
        game.apply(chooser.choice(game.legal_moves()))
    return game
