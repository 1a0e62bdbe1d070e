"""The built-in bots as a user's program gets them, from `tarneeb_dsl.bot`."""

from __future__ import annotations

from collections.abc import Iterable

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.errors import IllegalMove, RulesError
from tarneeb_dsl.games.bots.registry import Bot, bot_named
from tarneeb_dsl.games.game import View
from tarneeb_dsl.games.internals import snapshot_of
from tarneeb_dsl.games.moves import Move
from tarneeb_dsl.games.setup import is_whole_number, random_seed
from tarneeb_dsl.model import chance


class BuiltInBot:
    """A built-in bot that checks what it is given. It can play any seat of any game."""

    def __init__(self, name: str, chooser: Bot) -> None:
        self._name, self._chooser = name, chooser

    def choose(self, view: View, moves: Iterable[str]) -> Move:
        """One of `moves`, which are some or all of the legal moves of the view's seat."""
        if not isinstance(view, View):
            raise TypeError(f"a bot chooses from a view, as `game.view(seat)` gives, not {view!r}")
        if view.turn != view.seat:
            raise ValueError(f"this is the view of seat {view.seat}, and it is not its turn")
        try:
            return Move(self._chooser.choose(view, _checked_moves(view, moves)))
        except Fault as fault:
            raise RulesError([fault.diagnostic]) from None

    def __repr__(self) -> str:
        return f"<Bot {self._name}>"


def _checked_moves(view: View, moves: Iterable[str]) -> tuple[Move, ...]:
    snapshot = snapshot_of(view)
    spelling, engine = snapshot.ruleset.moves, snapshot.ruleset.interpreter
    legal, given = engine.legal(engine.padded(snapshot.state)), 0
    for move in moves:
        action = spelling.read(move) if isinstance(move, str) else None
        if action is None or not legal >> action & 1:
            raise IllegalMove(f"{move!r} is not a legal move for seat {view.seat}")
        given |= 1 << action
    if not given:
        raise ValueError("there are no moves to choose from")
    return spelling.listed(given)


def bot(name: str, seed: int | None = None) -> BuiltInBot:
    """`random`, `basic`, `search` or `search:N`. The same seed gives the same moves.

    No name makes it read or import a file.
    """
    if not isinstance(name, str):
        raise TypeError(f"a bot's name is text, such as 'basic', not {name!r}")
    if seed is not None and not is_whole_number(seed):
        raise ValueError(f"the seed is a whole number, not {seed!r}")
    draws = chance.Chance(random_seed() if seed is None else int(seed), chance.BOT)
    return BuiltInBot(name, bot_named(name, draws))
