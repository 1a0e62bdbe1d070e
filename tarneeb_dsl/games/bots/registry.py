"""The bots by name, and a match between them. To add a bot, add it to `BOTS`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Protocol

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.diagnostics import Diagnostic, suggestion
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.games.bots.simple import BasicBot, RandomBot
from tarneeb_dsl.games.game import Game, View
from tarneeb_dsl.games.moves import Move
from tarneeb_dsl.model import chance
from tarneeb_dsl.model.spelling import plain


class Bot(Protocol):
    """A player that is a program."""

    def choose(self, view: View, moves: Sequence[Move]) -> str:
        """One of the legal `moves`."""


BotLoader = Callable[[str, chance.Chance], Bot]
"""Makes a user's own bot from its name. Only a front end that may run such code supplies one."""


def _search_bot(draws: chance.Chance, *playouts: int) -> Bot:
    from tarneeb_dsl.games.bots.search import SearchBot

    return SearchBot(draws, *playouts)


BOTS: dict[str, Callable[[chance.Chance], Bot]] = {
    "basic": BasicBot,
    "random": RandomBot,
    "search": _search_bot,
}
_MOST_PLAYOUTS = 10_000_000
HELP = "basic, random, search, search:PLAYOUTS or FILE.py; one for all, or a comma list by seat."


def is_built_in(name: str) -> bool:
    """Whether the name is that of one of our own bots."""
    return name in BOTS or name.startswith("search:")


def bot_named(name: str, draws: chance.Chance, load_bot: BotLoader | None = None) -> Bot:
    """A new bot. Without `load_bot`, no name makes it read or run a file."""
    if name in BOTS:
        return BOTS[name](draws)
    if name.startswith("search:"):
        effort = plain(name).removeprefix("search:")
        if re.fullmatch("[0-9]{1,8}", effort) and 1 <= int(effort) <= _MOST_PLAYOUTS:
            return _search_bot(draws, int(effort))
        problem = f"`{name}` does not give a number of playouts from 1 to {_MOST_PLAYOUTS:,}"
        raise UsageError([Diagnostic(problem, hint="Write it as `search:2000`.")])
    if load_bot and (name.endswith(".py") or ":" in name):
        return load_bot(name, draws)
    own = ", or your own as FILE.py" if load_bot else ""
    hint = suggestion(name, BOTS) or f"The bots are {', '.join(BOTS)}{own}."
    raise UsageError([Diagnostic(f"there is no bot called `{name}`", hint=hint)])


def bot_names(names: str, seats: int) -> list[str]:
    """A name for each seat, from one name for all or from a comma list."""
    listed = [name.strip() for name in names.replace("،", ",").split(",")]
    if len(listed) not in (1, seats):
        problem = f"{len(listed)} bots are named for {seats} seats"
        raise UsageError([Diagnostic(problem, hint="Name one for all, or one for each seat.")])
    return listed * (seats // len(listed))


def seat_bots(names: str, seats: int, seed: int, load_bot: BotLoader | None = None) -> list[Bot]:
    """New bots for one match or deal. It needs only the names, so it works in any process."""
    listed = enumerate(bot_names(names, seats))
    return [
        bot_named(name, chance.Chance(seed, chance.BOT, seat), load_bot) for seat, name in listed
    ]


def chosen_move(game: Game, bot: Bot) -> str:
    """A bot's move for the seat whose turn it is."""
    assert game.turn is not None
    try:
        return bot.choose(game.view(game.turn), game.legal_moves())
    except Fault as fault:
        raise RulesError([fault.diagnostic], game.record()) from None


def play_move(game: Game, bot: Bot) -> None:
    """Has a bot make the move of the seat whose turn it is."""
    game.apply(chosen_move(game, bot))


def play_deal(game: Game, bots: Sequence[Bot]) -> None:
    """Plays to the end of the deal in progress."""
    deal = game.deal_number
    while game.turn is not None and game.deal_number == deal:
        play_move(game, bots[game.turn])
