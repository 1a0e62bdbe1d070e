"""The options of some rules, with their words and the values that they allow."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from tarneeb_dsl.app.values import Value
from tarneeb_dsl.model.rules.parts import Option
from tarneeb_dsl.words.translator import Translator


@frozen
class NumberRange:
    """The whole numbers from `low` to `high`, both included."""

    low: int
    high: int
    step: int


@frozen
class OptionListing:
    """One option. It may be any of `numbers`, or if that is None, any of `choices`."""

    name: str
    label: str
    summary: str
    value: Value
    default: Value
    choices: tuple[Value, ...]
    numbers: NumberRange | None


def options_of(translator: Translator) -> Iterator[OptionListing]:
    """Each option of the translator's rules."""

    def value(number: int, option: Option) -> Value:
        plain = translator.model.table.to_plain(number, option.type)
        return Value.of(plain, option.type, translator)

    for option in translator.model.options.values():
        allowed = option.allowed
        is_range = isinstance(allowed, range)
        yield OptionListing(
            option.name,
            translator.term(option),
            translator.any_words(option),
            value(option.value, option),
            value(option.default, option),
            () if is_range else tuple(value(it, option) for it in allowed),
            NumberRange(allowed[0], allowed[-1], allowed.step)
            if isinstance(allowed, range)
            else None,
        )
