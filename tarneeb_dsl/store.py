"""Where rules texts come from: the store that a front end supplies, and one in memory."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Protocol

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.merge.family import Finder
from tarneeb_dsl.compiler.syntax.tree import Name
from tarneeb_dsl.diagnostics import Source, suggestion
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.model.spelling import plain
from tarneeb_dsl.resources import RULES_SUFFIX, shipped_files, shipped_text


class Store(Finder, Protocol):
    """The rules texts that a front end lets us reach. As a `Finder`, it follows `extends`."""

    def source_named(self, name: str) -> Source:
        """The text that a user means by this name or path. Raises `UsageError` if none."""

    def recorded_source(self, path: str, saved_in: str) -> Source | None:
        """The rules file that the saved file `saved_in` knows as `path`, though it has moved."""

    def full_name(self, name: str) -> str:
        """A name for the same text that is fit to be saved: it holds from any folder."""

    def with_texts(self, texts: Mapping[str, str]) -> Store:
        """A store that also has these texts, by file name, in place of any of its own."""


@cache
def shipped_source(name: str) -> Source:
    """The shipped ruleset or module of this name."""
    return Source(str(shipped_files()[name]), shipped_text(name))


def is_shipped_source(source: Source) -> bool:
    """Whether it is one that `shipped_source` gives."""
    name = file_name(source.path).removesuffix(RULES_SUFFIX)
    return name in shipped_files() and source.path == str(shipped_files()[name])


def file_name(path: str) -> str:
    """The last part of a path that may have been written on any system."""
    return re.split(r"[/\\]", path)[-1]


def plain_newlines(text: str) -> str:
    """The text with Windows and old Mac line ends made into plain ones."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def no_such_rules(name: str, hint: str) -> UsageError:
    """The error for a name that a store does not know."""
    problem = f"there is no file or shipped ruleset called `{name}`"
    return UsageError.saying(problem, hint or "`tarneeb-dsl list` names the shipped ones.")


class MemoryStore:
    """A store of the given texts and the shipped rules. No name leads it to any other file.

    `texts` are by file name, such as `our_club.rules`. They lie together as in one folder.
    """

    def __init__(self, texts: Mapping[str, str] = {}) -> None:
        self._texts = dict(texts)
        self._own = {_stem(name): _checked(name, text) for name, text in texts.items()}

    def source_named(self, name: str) -> Source:
        """As on disk, a bare name means a shipped ruleset before one of the user's own."""
        if name in shipped_files():
            return shipped_source(name)
        if own := self._own.get(_stem(name)):
            return own
        raise no_such_rules(name, suggestion(_stem(name), [*self._own, *shipped_files()]))

    def find(self, name: Name, beside: Source) -> Source | None:
        """A user's text comes first, except for a shipped file or a text that names itself."""
        own = None if is_shipped_source(beside) else self._own.get(_stem(name.text))
        if name.text in shipped_files() and own in (None, beside):
            return shipped_source(name.text)
        return own

    def names(self, beside: Source) -> Iterable[str]:
        """The names that `find` would find."""
        return [*self._own, *shipped_files()]

    def recorded_source(self, path: str, saved_in: str) -> Source | None:
        """The text of that file name, whatever folder the file was in."""
        return self._own.get(_stem(file_name(path)))

    def full_name(self, name: str) -> str:
        """The name itself, since there are no folders."""
        return name

    def with_texts(self, texts: Mapping[str, str]) -> MemoryStore:
        """A store that also has these texts."""
        return MemoryStore({**self._texts, **texts})


def _stem(name: str) -> str:
    return plain(name).removesuffix(RULES_SUFFIX)


def _checked(name: str, text: str) -> Source:
    if file_name(name) != name or not name.endswith(RULES_SUFFIX) or "\0" in name:
        hint = f"Name it without a folder, as in `our_club{RULES_SUFFIX}`."
        raise UsageError.saying(f"{name!r:.80} is not the name of a rules file", hint)
    if len(text.encode(errors="replace")) > limits.FILE_BYTES:
        raise UsageError.saying(f"{name} is larger than the limit of {limits.FILE_BYTES:,} bytes")
    return Source(name, plain_newlines(text.removeprefix("\ufeff")))
