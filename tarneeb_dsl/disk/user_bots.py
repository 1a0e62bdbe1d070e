"""A user's own bot: finds its class, and names it when it fails."""

from __future__ import annotations

import inspect
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.diagnostics import Diagnostic, suggestion
from tarneeb_dsl.disk.bot_modules import bot_module
from tarneeb_dsl.errors import RulesError, UsageError
from tarneeb_dsl.games.game import View
from tarneeb_dsl.games.internals import snapshot_of
from tarneeb_dsl.games.moves import Move
from tarneeb_dsl.model.chance import Chance

_SHAPE = "A bot is a class with the method `choose(self, view, moves)`, which returns a move."
_PACKAGE = Path(__file__).resolve().parents[1]


class UserBot:
    """A bot that a user wrote, named as `FILE.py`, `FILE.py:CLASS` or `MODULE:CLASS`.

    Its code is read anew for each `run`, which is any name for one use of a command.
    """

    def __init__(self, name: str, chance: Chance, run: str = "") -> None:
        self._name = name
        with _blaming(name):
            made = _class_named(name, run)
            takes_seed = "seed" in inspect.signature(made).parameters
            self._bot = made(seed=chance.word() >> 32) if takes_seed else made()

    def choose(self, view: View, moves: Sequence[Move]) -> str:
        """The user's bot's move, in its standard spelling. Raises `UsageError` if it is illegal."""
        with _blaming(self._name):
            move = self._bot.choose(view, list(moves))
        spelling = snapshot_of(view).ruleset.moves
        action = spelling.read(move) if isinstance(move, str) else None
        if action is None or spelling.spellings[action] not in moves:
            problem = (
                f"the bot `{self._name}` chose {move!r:.60} for seat {view.seat} in deal "
                f"{view.deal_number}, which is not a legal move"
            )
            raise UsageError([Diagnostic(problem, hint=f"It was offered {', '.join(moves)}.")])
        return spelling.spellings[action]


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """Turns an exception of the user's code into a message with the user's own lines."""
    try:
        yield
    except (RulesError, Fault):
        raise
    except Exception as error:
        frames = [
            frame
            for frame in traceback.extract_tb(error.__traceback__)
            if not Path(frame.filename).is_relative_to(_PACKAGE)
            and "importlib" not in frame.filename
        ]
        places = "".join(f"\n  {it.filename}:{it.lineno}: {it.line}" for it in frames[-5:])
        problem = f"the bot `{name}` raised {type(error).__name__}: {error}{places}"
        raise UsageError([Diagnostic(problem, hint="" if frames else _SHAPE)]) from error


def _class_named(name: str, run: str) -> Any:
    where, _, wanted = (name, "", "") if name.endswith(".py") else name.rpartition(":")
    module = bot_module(where, run)
    bots = {
        key: value
        for key, value in vars(module).items()
        if inspect.isclass(value) and callable(getattr(value, "choose", None))
    }
    own = [key for key, value in bots.items() if value.__module__ == module.__name__]
    if wanted in bots or (not wanted and len(own) == 1):
        return bots[wanted or own[0]]
    if wanted:
        problem, hint = f"{where} has no bot called `{wanted}`", suggestion(wanted, bots) or _SHAPE
    elif own:
        problem, hint = f"{where} has the bots {', '.join(own)}", f"Name one: `{where}:{own[0]}`."
    else:
        problem, hint = f"{where} has no bot", _SHAPE
    raise UsageError([Diagnostic(problem, hint=hint)])
