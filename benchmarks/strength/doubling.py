"""What doubling brings at Baloot, beside passing with the same cards."""

from typing import NamedTuple

from benchmarks.strength.duplicate import leads
from tarneeb_dsl.games.bots.registry import play_deal, seat_bots


class Double(NamedTuple):
    """The points that the doubling team gained by it, and the raises that followed."""

    gain: float
    raises: list


def double_in_deal(rules, bot, seed):
    """None if nobody doubles in the first deal, with `bot` in all four seats."""
    game, bots = rules.new_game(seed=seed), seat_bots(bot, 4, seed)
    while game.deal_number == 1 and not game.legal_moves()[0].startswith("play"):
        seat = game.turn
        move = bots[seat].choose(game.view(seat), game.legal_moves())
        if move.startswith("double"):
            undoubled = game.copy()
            while "double open" in undoubled.legal_moves():
                undoubled.apply("pass")
            game.apply(move)
            for table in (game, undoubled):
                play_deal(table, seat_bots(bot, 4, seed))
            gain = leads(rules, game.scores)[seat] - leads(rules, undoubled.scores)[seat]
            names = [it.split()[0] for it in game.record()["deals"][0]["moves"]]
            return Double(gain, [it for it in names if it in ("triple", "four", "gahwa")])
        game.apply(move)
    return None
