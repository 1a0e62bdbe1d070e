"""A language for the rules of card games. The names in `__all__` are the public ones."""

from typing import TYPE_CHECKING

from tarneeb_dsl.errors import IllegalMove, RecordError, RulesError

__all__ = ["IllegalMove", "RecordError", "RulesError", "bot", "load"]
__version__ = "0.2.0"

if TYPE_CHECKING:
    from tarneeb_dsl.games.bots.public import bot
    from tarneeb_dsl.loading import load
else:

    def __getattr__(name: str) -> object:
        """Imports the pipeline on first use, so that the command line can prepare for it."""
        if name == "load":
            from tarneeb_dsl.loading import load

            return load
        if name == "bot":
            from tarneeb_dsl.games.bots.public import bot

            return bot
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), "bot", "load"]
