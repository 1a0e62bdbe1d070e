"""A human language as data: its phrases, digits, direction and ways of counting.

A language is a folder of TOML files, which are merged. See docs/guides/handbooks.md.
"""

from __future__ import annotations

import os
import re
import string
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from attrs import frozen

from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import UsageError

FALLBACK = "en"
"""The language that supplies any phrase which another lacks."""

_LEFT_TO_RIGHT, _ISOLATION_ENDS = "\u2066", "\u2069"
_OWN_DIRECTION = "\u2068"


@frozen
class Noun:
    """A noun in all its forms.

    `forms` are in the order of the language's `grammar.forms`. Later ones may be left out.
    """

    forms: tuple[str, ...]
    gender: str = ""


def _folders() -> list[Path]:
    own = os.environ.get("TARNEEB_DSL_LANGUAGES")
    return [Path(__file__).with_name("languages"), *([Path(own)] if own else [])]


def language_codes() -> list[str]:
    """The codes of the shipped languages."""
    found = {path.parent.name for folder in _folders() for path in folder.glob("*/*.toml")}
    return sorted(found, key=lambda code: (code != FALLBACK, code))


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def language_named(code: str) -> Language:
    """The language with this code."""
    return _language(code, tuple(_folders()))


@cache
def _language(code: str, folders: tuple[Path, ...]) -> Language:
    data: dict[str, Any] = {}
    for path in (path for folder in folders for path in sorted(folder.glob(f"{code}/*.toml"))):
        try:
            data.update(_flattened(tomllib.loads(path.read_text(encoding="utf-8-sig"))))
        except (OSError, ValueError) as error:
            raise UsageError([Diagnostic(f"cannot read {path}: {error}")]) from None
    return Language(code, data, None if code == FALLBACK else _language(FALLBACK, folders))


class Language(string.Formatter):
    """The grammar and fixed phrases of one language.

    `data` has dotted keys, such as `phrases.seat` and `grammar.digits`.
    """

    def __init__(self, code: str, data: Mapping[str, Any], fallback: Language | None) -> None:
        self.code, self.data, self._fallback = code, data, fallback
        self.is_right_to_left = self["grammar.direction"] == "rtl"
        self._digits = str.maketrans(string.digits, self["grammar.digits"])
        self._separators = str.maketrans(",.", self["grammar.separators"])
        self._compiled: dict[str, list[tuple[re.Pattern[str], str]]] = {}

    def get(self, key: str) -> Any:
        if key in self.data or not self._fallback:
            return self.data.get(key)
        return self._fallback.get(key)

    def __getitem__(self, key: str) -> Any:
        if (found := self.get(key)) is None:
            raise KeyError(key)
        return found

    def say(self, phrase: str, gender: str = "", /, **values: object) -> str:
        """A phrase may have a twin for a gender, with the key `PHRASE_GENDER`."""
        pattern = self.data.get(f"phrases.{phrase}_{gender}") or self[f"phrases.{phrase}"]
        try:
            if all(isinstance(it, str) for it in values.values()):
                return str(pattern.format_map(values))  # The same, many times faster.
            return self.vformat(pattern, (), values)
        except (LookupError, AttributeError, TypeError, ValueError):
            problem = f"the phrase `{phrase}` of the language `{self.code}` is faulty: {pattern!r}"
            hint = f"It can use {', '.join(f'{{{name}}}' for name in values) or 'no placeholder'}."
            raise UsageError([Diagnostic(problem, hint=hint)]) from None

    def format_field(self, value: Any, format_spec: str) -> str:
        """Numbers get this language's digits, and may be counted: `{n:deal}`, `{n:signed}`."""
        if isinstance(value, bool) or not isinstance(value, int | float):
            return format(value, format_spec)
        styles = format_spec.split()
        noun = self.noun(styles[0]) if styles else None
        if isinstance(value, int) and (noun or set(styles) <= {"signed", "spelt"}):
            return self.count(value, noun, styles)
        return self.digits(format(value, format_spec))

    def has_frame(self, name: str) -> bool:
        """Whether the language has this frame of its own."""
        return f"phrases.frame.{name}" in self.data

    def rewritten(self, patterns: str, text: str) -> str:
        """The text after each replacement in one of the language's lists of patterns."""
        for pattern, replacement in self._patterns(patterns):
            text = pattern.sub(replacement, text)
        return text

    def recast(self, patterns: str, text: str) -> str | None:
        """The text by the first pattern of a list that matches all of it, if any does."""
        for pattern, replacement in self._patterns(patterns):
            if found := pattern.fullmatch(text):
                return found.expand(replacement)
        return None

    def _patterns(self, name: str) -> list[tuple[re.Pattern[str], str]]:
        """A pattern may use the name of one of the language's `pattern_parts`."""
        if name not in self._compiled:
            parts = self.data.get("grammar.pattern_parts", ())
            self._compiled[name] = []
            for pattern, replacement in self.data.get(name, ()):
                for part, meaning in parts:
                    pattern = pattern.replace(part, meaning)
                self._compiled[name].append((re.compile(pattern), replacement))
        return self._compiled[name]

    def polished(self, text: str) -> str:
        """A made sentence with its words brought into agreement."""
        return self.rewritten("grammar.polish", text)

    def opposite(self, clause: str) -> str:
        """A simple clause with its verb negated, by the first pattern that fits."""
        for pattern, replacement in self.data.get("grammar.negation", ()):
            if re.search(pattern, clause):
                return re.sub(pattern, replacement, clause, count=1)
        return self.say("frame.untrue", a=clause)

    def denied(self, clause: str) -> str:
        """A clause about "no card" or the like, whose verb some languages also negate."""
        return self.opposite(clause) if self.data.get("grammar.negates_with_none") else clause

    def is_denial(self, clause: str) -> bool:
        """Whether a clause already holds a negation."""
        return bool(re.search(self.data.get("grammar.denial", "$"), clause))

    def can_be_followed(self, clause: str) -> bool:
        """Whether a condition may come after a clause, which must then have none of its own."""
        return not re.search(self.data.get("grammar.closed_clause", ""), clause)

    def can_end_with_unless(self, clause: str) -> bool:
        """Whether an exception may come after a clause."""
        return not re.search(self.data.get("grammar.conditional_clause", ""), clause)

    def noun(self, name: str) -> Noun | None:
        forms = self.get(f"nouns.{name}.forms")
        return Noun(tuple(forms), self.data.get(f"nouns.{name}.gender", "")) if forms else None

    def isolated(self, text: str) -> str:
        """Keeps a card or a signed number in its own order inside right-to-left text."""
        return f"{_LEFT_TO_RIGHT}{text}{_ISOLATION_ENDS}" if self.is_right_to_left else text

    def isolated_user_text(self, text: str) -> str:
        """Keeps a name or a label in a script of the other direction from reordering its line."""
        foreign = ("L",) if self.is_right_to_left else ("R", "AL", "AN")
        is_foreign = any(unicodedata.bidirectional(letter) in foreign for letter in text)
        return f"{_OWN_DIRECTION}{text}{_ISOLATION_ENDS}" if is_foreign else text

    def digits(self, text: str) -> str:
        written = text.translate(self._digits | self._separators)
        return self.isolated(written) if text.startswith(("+", "-", "−")) else written

    def figures(self, text: str) -> str:
        """Arithmetic in this language's digits, which reads from the left in any language."""
        return self.isolated(text.translate(self._digits))

    def number(self, number: int, signed: bool = False) -> str:
        return self.digits(f"{number:+}" if signed and number else str(number))

    def listed(self, items: Sequence[str], joint: str = "and") -> str:
        if len(items) < 2:
            return items[0] if items else self.say("none")
        others = self.say(f"comma_{joint}").join(items[:-1])
        return self.say(f"list_{joint}", others=others, last=items[-1])

    @cached_property
    def _plural_rule(self) -> Any:
        from babel import Locale, UnknownLocaleError

        try:
            return Locale.parse(self.code, sep="-").plural_form
        except (UnknownLocaleError, ValueError):
            return Locale(FALLBACK).plural_form

    def count(self, number: int, noun: Noun | None, styles: Sequence[str] = ()) -> str:
        """A number with its noun in agreement, in the styles that a placeholder may ask for."""
        figure = self.number(number, "signed" in styles)
        gender = noun.gender if noun else ""
        if "spelt" in styles:
            spelt = self._most_fitting("grammar.spelt", gender, styles) or []
            figure = spelt[number] if 0 <= number < len(spelt) else figure
        if noun is None:
            return figure
        category = self._plural_rule(abs(number))
        if number == 0 and "counts.zero" in self.data:
            category = "zero"
        if number < 0 or ("signed" in styles and number):
            pattern = self._most_fitting(f"counts.signed_{category}", gender, styles)
        else:
            pattern = None
        pattern = pattern or self._most_fitting(f"counts.{category}", gender, styles)
        return str(pattern or self["counts.other"]).format(n=figure, **self.forms(noun))

    def _most_fitting(self, key: str, gender: str, styles: Sequence[str]) -> Any:
        genders = (f"_{gender}", "")
        keys = (key + g + s for s in (*(f"_{style}" for style in styles), "") for g in genders)
        return next((self.data[it] for it in keys if it in self.data), None)

    def forms(self, noun: Noun) -> dict[str, str]:
        """Every form by name. One that was left out is derived from the first."""
        names = self["grammar.forms"]
        forms = dict(zip(names, noun.forms, strict=False))
        for name in names[len(noun.forms) :]:
            first = noun.forms[0]
            endings = self.data.get(f"grammar.derived.{name}", [])
            ending, new = next((it for it in endings if re.search(it[0], first)), ("$", ""))
            forms[name] = re.sub(ending, new, first, count=1)
        return forms
