"""First deals that bots play under the rules, with the last seat dealing."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from tarneeb_dsl.games import events as ev
from tarneeb_dsl.games.bots.registry import play_deal, play_move, seat_bots
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.games.setup import set_up

_SEEDS = range(1, 7)
_MOST_MOVES_COMPARED = 12


@frozen
class PlayedDeal:
    """A deal that bots have played.

    `state` is as the deal left it.
    """

    events: list[ev.Event]
    state: list[int]


def played_deals(ruleset: CompiledRuleset) -> Iterator[PlayedDeal]:
    """Those whose opening moves vary the most come first, and void ones last."""
    seats, moves = ruleset.table.seats, ruleset.model.moves
    begun = []
    for seed in _SEEDS:
        match = Match(ruleset, set_up(ruleset, seed, seats - 1))
        game, bots = Game(match), seat_bots("basic", seats, seed)
        made: list[str] = []
        while game.turn is not None and not match.finished and len(made) < _MOST_MOVES_COMPARED:
            play_move(game, bots[game.turn])
            made.append(str(ruleset.moves.spellings[match.actions[-1]]))
            if moves[made[-1].split()[0]].verbose:
                break
        begun.append((bool(match.finished), -len(set(made)), seed, match, bots))
    for *_, match, bots in sorted(begun, key=lambda it: it[:3]):
        if not match.finished:
            play_deal(Game(match), bots)
        events = match.events()
        end = next(at for at, event in enumerate(events, 1) if isinstance(event, ev.Ended))
        assert match.finished
        yield PlayedDeal(events[:end], match.finished)
