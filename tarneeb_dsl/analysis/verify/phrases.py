"""What `verify` has to say, as data that can be told in any language.

The phrases are under `verify` in each language's verify.toml.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from tarneeb_dsl.diagnostics import Diagnostic, Span
from tarneeb_dsl.model.rules.parts import Part
from tarneeb_dsl.words.translator import Translator


@frozen
class Seat:
    """A seat in a phrase, which is told by its number or its player's name."""

    number: int


@frozen
class Code:
    """Text in a phrase that is the same in every language, and reads from left to right."""

    text: str


@frozen
class Phrase:
    """A fixed phrase with its values: numbers, seats, code, phrases, and tuples of those."""

    key: str
    values: Mapping[str, object]

    def told(self, translator: Translator) -> str:
        """The phrase in the translator's language."""
        values = {name: _told(value, translator) for name, value in self.values.items()}
        return translator.say(f"verify.{self.key}", **values)


def phrase(key: str, /, **values: object) -> Phrase:
    """The phrase with this key and these values."""
    return Phrase(key, values)


def named(part: Part) -> Phrase:
    """A move, a rule, a case, an adjustment or an option, by its kind and name."""
    return phrase(f"part.{part.kind}", name=Code(f"`{part.name}`"))


def _told(value: object, translator: Translator) -> object:
    match value:
        case Phrase():
            return value.told(translator)
        case Seat():
            return translator.seat(value.number)
        case Code():
            return translator.grammar.isolated(value.text)
        case tuple():
            items = (translator.grammar.format_field(_told(it, translator), "") for it in value)
            return translator.say("comma").join(items)
    return value


@frozen
class Notice:
    """An error or a warning of `verify`'s own. Its hint is the phrase `KEY_hint`."""

    message: Phrase
    span: Span | None = None
    severity: Literal["error", "warning"] = "error"

    def told(self, translator: Translator) -> Diagnostic:
        """The notice as a diagnostic in the translator's language."""
        hint = Phrase(f"{self.message.key}_hint", self.message.values).told(translator)
        return Diagnostic(self.message.told(translator), self.span, hint, severity=self.severity)


def warning(key: str, span: Span | None, /, **values: object) -> Notice:
    """A notice that is only a warning."""
    return Notice(Phrase(f"warning.{key}", values), span, "warning")
