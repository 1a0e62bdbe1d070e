"""Follows `extends` from some files to all their ancestors."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from attrs import frozen

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.syntax.tree import File, Name
from tarneeb_dsl.diagnostics import DiagnosticLog, Label, Source, suggestion


class Finder(Protocol):
    """Finds the file that a name after `extends` means."""

    def find(self, name: Name, beside: Source) -> Source | None:
        """The file that `beside` means by this name. May raise `Mistake`."""

    def names(self, beside: Source) -> Iterable[str]:
        """The names that `find` would find."""


@frozen(eq=False)
class Family:
    """Some files and all that they extend.

    `files` come ancestors first, in an order that does not depend on how they were asked for.

    `mentioned` holds the rulesets that are only named, in `overrides other.rule if present`.
    """

    roots: tuple[File, ...]
    files: tuple[File, ...]
    ancestors: dict[File, frozenset[File]]
    mentioned: dict[str, File]
    is_whole: bool

    @property
    def lineage(self) -> dict[str, frozenset[str]]:
        """The name of each file, with its own and those of its ancestors."""
        return {
            file.name.text: frozenset(it.name.text for it in (file, *self.ancestors[file]))
            for file in self.files
        }

    @property
    def is_module(self) -> bool:
        return all(file.is_module for file in self.roots)


def gather(
    roots: Sequence[Source], finder: Finder, parse: Callable[[Source], File], report: DiagnosticLog
) -> Family:
    """Finds and parses the family of some files."""
    walk = _Walk(finder, parse, report)
    files = tuple(dict.fromkeys(walk.visit(walk.read(source), []) for source in roots))
    ordered = sorted(walk.depth, key=lambda f: (walk.depth[f], f.name.text, f.source.text))
    mentioned = {file.name.text: file for file in ordered}
    for file in ordered:
        for name in rulesets_mentioned(file):
            if name.text not in mentioned and (other := walk.find(name, file)):
                mentioned[name.text] = other
    is_whole = walk.is_whole and not any("extends" in file.damaged for file in ordered)
    return Family(files, tuple(ordered), walk.ancestors, mentioned, is_whole)


def rulesets_mentioned(file: File) -> list[Name]:
    """The rulesets that a file names before a dot, as in `overrides other.rule if present`."""
    parts = (part for it in file.declarations for part in (it, *it.cases))
    references = (it for part in parts for clause in part.clauses for it in clause.references)
    return [it.ruleset for it in references if it.ruleset]


class _Walk:
    """A walk through the files that others extend."""

    def __init__(
        self, finder: Finder, parse: Callable[[Source], File], report: DiagnosticLog
    ) -> None:
        self._finder, self._parse, self._report = finder, parse, report
        self._by_text: dict[str, File] = {}
        self.depth: dict[File, int] = {}
        self.ancestors: dict[File, frozenset[File]] = {}
        self.is_whole = True

    def read(self, source: Source) -> File:
        """Two copies of one text are one file, as in a checkout beside an installed package."""
        if source.text not in self._by_text:
            self._by_text[source.text] = self._parse(source)
        return self._by_text[source.text]

    def find(self, name: Name, beside: File) -> File | None:
        with self._report.collecting():
            if source := self._finder.find(name, beside.source):
                return self.read(source)
            self._report.error(
                f"there is no ruleset or module called `{name.text}`",
                name.span,
                suggestion(name.text, self._finder.names(beside.source))
                or f"Put {name.text.removesuffix('.rules')}.rules beside this file, "
                "or choose a name from `tarneeb-dsl list`.",
            )
        self.is_whole = False
        return None

    def visit(self, file: File, path: list[tuple[File, Name]]) -> File:
        if file in self.depth:
            return file
        parents = []
        for name in file.parents:
            chain = [*path, (file, name)]
            parent = self.find(name, file)
            if parent and self._can_follow(parent, chain):
                parents.append(self.visit(parent, chain))
        self.depth[file] = max((self.depth[parent] + 1 for parent in parents), default=0)
        self.ancestors[file] = frozenset(parents).union(*(self.ancestors[p] for p in parents))
        return file

    def _can_follow(self, parent: File, chain: list[tuple[File, Name]]) -> bool:
        files = [file for file, _ in chain]
        if parent in files:
            cycle = chain[files.index(parent) :]
            names = " → ".join([*(file.name.text for file, _ in cycle), parent.name.text])
            self._report.error(
                f"`extends` goes round in a circle: {names}",
                cycle[-1][1].span,
                "Move what these files share into one that they all extend.",
                *(
                    Label(name.span, f"`{file.name.text}` extends this")
                    for file, name in cycle[:-1]
                ),
            )
        elif len(chain) > limits.EXTENDS_DEPTH:
            self._report.error(
                f"`extends` goes more than {limits.EXTENDS_DEPTH} files deep",
                chain[-1][1].span,
                "One file can extend several: `extends a, b, c`.",
            )
        else:
            return True
        self.is_whole = False
        return False
