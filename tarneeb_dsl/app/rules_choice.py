"""The one way in which a message names rules, and the language to speak of them in."""

from __future__ import annotations

from attrs import Factory, frozen

from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.pipeline import compile_named
from tarneeb_dsl.store import Store
from tarneeb_dsl.words.language import language_codes

OptionValue = str | int | bool | None


@frozen
class RulesChoice:
    """A game with its variants, the options that are set, and any texts of the user's own.

    Each of `names` is that of a shipped ruleset, of one of `texts`, or of a file in the store.
    `texts` are by file name, such as `our_club.rules`.
    """

    names: tuple[str, ...]
    options: dict[str, OptionValue] = Factory(dict)
    texts: dict[str, str] = Factory(dict)

    def load(self, store: Store) -> CompiledRuleset:
        """The compiled game. Raises `RulesError` for a mistake, a conflict or an unknown name."""
        if not self.names:
            raise UsageError.saying("no rules are named")
        return compile_named(self.names, store.with_texts(self.texts), self.options).playable()


def checked_language(code: str) -> str:
    """The same code. Raises `UsageError` unless there are phrases in that language."""
    if code not in language_codes():
        hint = f"The languages are {', '.join(language_codes())}."
        raise UsageError.saying(f"there is no language {code!r:.40}", hint)
    return code
