"""The games of this folder, and bots that play them in the machine's own numbers."""

import random

from tarneeb_dsl import load
from tarneeb_dsl.games.advice import best_advised
from tarneeb_dsl.model.cards import members

NAMES = ["spades", "hearts", "oh_hell", "euchre", "syrian_41", "four_hundred", "leekha"]


def new_match(name, seed, **options):
    return load(name, options=options).new_game(seed=seed)._match


def play_deal(match, chance, careless=()):
    """Everyone follows the advice, except that the `careless` seats play random cards."""
    engine, spellings = match.ruleset.interpreter, match.ruleset.moves.spellings
    deal = match["deal_number"]
    while match.legal and match["deal_number"] == deal:
        actions = members(match.legal)
        is_random = match.turn in careless and spellings[actions[0]].startswith("play")
        if len(actions) > 1 and not is_random:
            actions = best_advised(engine, engine.padded(match.state), actions)
        match.act(chance.choice(actions))


def play_match(name, seed, careless=(), **options):
    match, chance = new_match(name, seed, **options), random.Random(seed)
    while match.legal and match["deal_number"] <= 100:
        play_deal(match, chance, careless)
    return match
