"""Matches in which some seats follow the advice, and others do so only in part."""

import random

from tarneeb_dsl import load
from tarneeb_dsl.games.bots.registry import play_move, seat_bots

TABLES = {
    "baloot": ["baloot"],
    "trix": ["trix"],
    "trix_complex": ["trix_complex"],
    "trix_partners": ["trix_partners"],
    "trix_complex_partners": ["trix_complex", "trix_partners"],
    "shelem": ["shelem"],
    "court_piece": ["court_piece"],
    "double_sir": ["double_sir"],
}


def play_match(table, seed, careless=()):
    """A careless seat calls and declares as advised, but picks its cards at random."""
    game, bots = load(*TABLES[table]).new_game(seed=seed), seat_bots("basic", 4, seed)
    chooser = random.Random(seed)
    while not game.is_over and game.deal_number <= 200:
        seat, moves = game.turn, game.legal_moves()
        cards = [move for move in moves if move.name in ("play", "lay")]
        if seat in careless and cards:
            advised = bots[seat].choose(game.view(seat), moves) if cards != moves else cards[0]
            game.apply(chooser.choice(cards) if advised in cards else advised)
        else:
            play_move(game, bots[seat])
    return game


def hand_of(game, seat):
    return [str(card) for card in game.view(seat).hand]


def offered(game, name):
    return {move.arguments[0] for move in game.legal_moves() if move.name == name}


def gains(game, before):
    return [new - old for new, old in zip(game.scores, before, strict=True)]
