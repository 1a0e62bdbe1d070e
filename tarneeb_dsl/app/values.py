"""A value of the rules in a message, with its type and its words."""

from __future__ import annotations

from attrs import frozen

from tarneeb_dsl.model.table import Plain
from tarneeb_dsl.model.types import Base, Type
from tarneeb_dsl.words.translator import Translator


@frozen
class Value:
    """A value of the rules. `items` has a set's members, a single value, or nothing for none."""

    type: Base
    is_set: bool
    items: tuple[str | int | bool, ...]
    words: str

    @staticmethod
    def of(value: Plain, type: Type, translator: Translator) -> Value:
        """Cards run from the highest down. None and the empty set have no words."""
        listed = value if isinstance(value, list) else [value]
        if isinstance(value, list) and type.base == "card":
            value = listed = value[::-1]
        items = tuple(it for it in listed if isinstance(it, str | int))
        return Value(type.base, type.many, items, translator.value(value, type) if items else "")
