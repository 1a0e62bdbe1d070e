"""The bots by name, and a match between them. To add a bot, add it to `BOTS`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Protocol

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.diagnostics import Diagnostic, suggestion
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.games.bots.simple import BasicBot, RandomBot
from tarneeb_dsl.games.bots.user_bots import OwnBot
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.moves import Move
from tarneeb_dsl.games.view import View
from tarneeb_dsl.model import chance
from tarneeb_dsl.model.spelling import plain


class Bot(Protocol):
    def choose(self, view: View, moves: Sequence[Move]) -> str: ...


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
    return name in BOTS or name.startswith("search:")


def bot_named(name: str, draws: chance.Chance) -> Bot:
    if name in BOTS:
        return BOTS[name](draws)
    if name.startswith("search:"):
        effort = plain(name).removeprefix("search:")
        if re.fullmatch("[0-9]{1,8}", effort) and 1 <= int(effort) <= _MOST_PLAYOUTS:
            return _search_bot(draws, int(effort))
        problem = f"`{name}` does not give a number of playouts from 1 to {_MOST_PLAYOUTS:,}"
        raise UsageError([Diagnostic(problem, hint="Write it as `search:2000`.")])
    if name.endswith(".py") or ":" in name:
        return OwnBot(name, draws)
    hint = suggestion(name, BOTS) or f"The bots are {', '.join(BOTS)}, or your own as FILE.py."
    raise UsageError([Diagnostic(f"there is no bot called `{name}`", hint=hint)])


def bot_names(names: str, seats: int) -> list[str]:
    """`names` is one name for all, or a comma list with one for each seat."""
    listed = [name.strip() for name in names.replace("،", ",").split(",")]
    if len(listed) not in (1, seats):
        problem = f"{len(listed)} bots are named for {seats} seats"
        raise UsageError([Diagnostic(problem, hint="Name one for all, or one for each seat.")])
    return listed * (seats // len(listed))


def seat_bots(names: str, seats: int, seed: int) -> list[Bot]:
    """New bots for one match or deal. It needs only the names, so it works in any process."""
    listed = enumerate(bot_names(names, seats))
    return [bot_named(name, chance.Chance(seed, chance.BOT, seat)) for seat, name in listed]


def play_move(game: Game, bot: Bot) -> None:
    assert game.turn is not None
    try:
        move = bot.choose(game.view(game.turn), game.legal_moves())
    except Fault as fault:
        raise RulesError([fault.diagnostic], game.record()) from None
    game.apply(move)


def play_deal(game: Game, bots: Sequence[Bot]) -> None:
    """Plays to the end of the deal in progress."""
    deal = game.deal_number
    while game.turn is not None and game.deal_number == deal:
        play_move(game, bots[game.turn])
