"""Merges the declarations of a family. The order of the files never matters."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeVar

from attrs import evolve, frozen

from tarneeb_dsl.compiler.merge.family import Family
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.tree import Declaration, File, Words
from tarneeb_dsl.diagnostics import HOW_TO_WIN, Diagnostic, DiagnosticLog, Label, suggestion

D = TypeVar("D", bound=Declaration)
Key = tuple[str, str, str]
"""The kind of a part, its owner (for a case, value or argument) and its name."""

_OWNED = ("case", "add", "argument")
_SHAREABLE = ("add", "requires")
NAMING_FACETS = ("term", "title", "table")
"""The kinds of words that only name a part, and so outlast its replacement."""


@frozen(eq=False)
class Entry:
    """The declaration that stands for a part, and the file that first declared the part."""

    declaration: Declaration
    file: File
    first_file: File
    superseded: tuple[Entry, ...] = ()
    """The earlier declarations of the part, the first one first."""

    @property
    def full_name(self) -> str:
        """What tells the part from all others, such as `case made of bidders_points`."""
        kind, owner, name = key_of((*self.superseded, self)[0].declaration)
        return (kind if kind == name else f"{kind} {name}") + (f" of {owner}" if owner else "")

    def declared_as(self, form: type[D]) -> D:
        """The declaration, where its kind says which class it has."""
        assert isinstance(self.declaration, form)
        return self.declaration


@frozen(eq=False)
class Merged:
    """The declarations that stand once a family is merged.

    `entries` are in the order of their first declarations. `removed` keeps what was dropped.
    """

    family: Family
    entries: tuple[Entry, ...]
    removed: tuple[Entry, ...]
    headers: tuple[Entry, ...]
    at_odds: frozenset[File]
    """The files that conflict with another."""


def key_of(declaration: Declaration) -> Key:
    """The key of the part that a declaration is about."""
    owner = declaration.owner if declaration.kind in _OWNED else None
    return (declaration.kind, owner.text if owner else "", declaration.name.text)


def describe(key: Key) -> str:
    """A part as a message names it."""
    kind, owner, name = key
    if kind == name or " " in name:
        return f"`{name}`"
    return f"{'value' if kind == 'add' else kind} `{name}`" + (f" of `{owner}`" if owner else "")


def merge(family: Family, report: DiagnosticLog) -> Merged:
    """Applies every file's additions, replacements and removals."""
    merger = _Merger(family, report)
    for file in family.files:
        merger.add(tree.RulesetLine(name=file.name, span=file.name.span, words=file.words), file)
        for declaration in file.declarations:
            merger.add(declaration, file)
    return merger.result()


class _Merger:
    """Keeps the history of each part while files are merged."""

    def __init__(self, family: Family, report: DiagnosticLog) -> None:
        self._family, self._report = family, report
        self._history: dict[Key, list[Entry]] = {}
        self._rewordings: dict[Key, list[Entry]] = defaultdict(list)
        self._headers: list[Entry] = []
        self._conflicts: dict[tuple[File, File], list[tuple[Key, Entry, Entry]]] = {}

    def _latest(self, entries: list[Entry]) -> list[Entry]:
        """Those that no other among them has superseded."""
        superseded = set[File]().union(*(self._family.ancestors[entry.file] for entry in entries))
        return [entry for entry in entries if entry.file not in superseded]

    def _inherited(self, key: Key, file: File) -> list[Entry]:
        ancestors = self._family.ancestors[file]
        return self._latest([e for e in self._history.get(key, []) if e.file in ancestors])

    def add(self, declaration: Declaration, file: File) -> None:
        if declaration.kind == "ruleset" and declaration.mode == "declare":
            self._headers.append(Entry(declaration, file, file))
            return
        key = self._key(declaration, file)
        inherited = self._inherited(key, file)
        if declaration.mode == "reword":
            if inherited or declaration.kind == "ruleset" or self._own(key, file):
                self._rewordings[key].append(Entry(declaration, file, file))
            else:
                self._nothing_to_change(key, declaration, file)
            return
        if not self._may_add(key, declaration, file, inherited):
            return
        if inherited:
            declaration = _inheriting(declaration, inherited[0].declaration)
        first = inherited[0].first_file if inherited else file
        earlier = tuple(it for entry in inherited for it in (*entry.superseded, entry))
        self._history.setdefault(key, []).append(Entry(declaration, file, first, earlier))
        for case in self._cases(declaration, file, inherited):
            self.add(case, file)

    def _key(self, declaration: Declaration, file: File) -> Key:
        """`remove case kaboot` needs no `of` while only one part has such a case."""
        key = key_of(declaration)
        if key[0] in _OWNED and not key[1]:
            fitting = [k for k in self._history if k[::2] == key[::2] and self._inherited(k, file)]
            if len(fitting) == 1:
                return fitting[0]
        return key

    def _own(self, key: Key, file: File) -> Entry | None:
        return next((entry for entry in self._history.get(key, []) if entry.file is file), None)

    def _may_add(self, key: Key, new: Declaration, file: File, inherited: list[Entry]) -> bool:
        standing = [entry for entry in inherited if entry.declaration.mode != "remove"]
        if twin := self._own(key, file):
            self._report.error(
                f"{describe(key)} is declared twice in this file",
                new.name.span,
                "Delete one of them, or give it another name.",
                Label(twin.declaration.name.span, "first declared here"),
            )
        elif new.mode == "declare" and standing and key[0] not in _SHAREABLE:
            self._report.error(
                f"`{standing[0].file.name.text}` already has {describe(key)}",
                new.name.span,
                "To change it, put `replace` at the start of this line. "
                "To add to it, choose another name.",
                Label(standing[0].declaration.name.span, "declared here"),
            )
        elif new.mode != "declare" and not inherited:
            self._nothing_to_change(key, new, file)
        else:
            return True
        return False

    def _nothing_to_change(self, key: Key, new: Declaration, file: File) -> None:
        ancestors = self._family.ancestors[file]
        is_damaged = any(key[2] in other.damaged for other in ancestors)
        if is_damaged or not self._family.is_whole or self._report.is_full:
            return
        known = [other for other in self._history if self._inherited(other, file)]
        namesakes = [describe(other) for other in known if other[2] == key[2]]
        hint = (
            (key[2] in ("match_over", "game_over", "winner") and HOW_TO_WIN)
            or (namesakes and f"Did you mean {' or '.join(namesakes)}?")
            or suggestion(key[2], (name for kind, _, name in known if kind == key[0]))
            or ("" if file.parents else "Say which rules it changes, as in `extends tarneeb`.")
            or "`tarneeb-dsl show` lists the parts of a ruleset. A new part needs no `replace`."
        )
        verb = "give words to" if new.mode == "reword" else new.mode
        self._report.error(f"there is no {describe(key)} to {verb}", new.name.span, hint)

    def _cases(self, owner: Declaration, file: File, old: list[Entry]) -> Iterator[Declaration]:
        """The cases written under a part are parts too, and go when their owner is replaced."""
        for case in owner.cases:
            case = evolve(case, owner=owner.name)
            yield evolve(case, mode="replace") if self._inherited(key_of(case), file) else case
        kept = {case.name.text for case in owner.cases}
        dropped = {case.name.text: case for entry in old for case in entry.declaration.cases}
        for name, case in dropped.items():
            if name not in kept:
                place = evolve(case.name, span=owner.name.span)
                yield tree.Removal(kind="case", name=place, span=owner.span, owner=owner.name)

    def result(self) -> Merged:
        entries, removed = [], []
        for key, history in self._history.items():
            winner, *rivals = self._latest(history)
            for rival in rivals:
                self._check_agreement(key, winner, rival)
            if winner.declaration.mode == "remove":
                last = [entry for entry in history if entry.declaration.mode != "remove"][-1]
                removed.append(evolve(last, file=winner.file, superseded=winner.superseded))
            else:
                entries.append(self._reworded(key, winner))
        headers = (self._reworded(key_of(entry.declaration), entry) for entry in self._headers)
        for clashes in self._conflicts.values():
            self._report.add(_conflict(clashes))
        at_odds = frozenset(file for pair in self._conflicts for file in pair)
        return Merged(self._family, tuple(entries), tuple(removed), tuple(headers), at_odds)

    def _check_agreement(self, key: Key, one: Entry, other: Entry) -> None:
        modes = (one.declaration.mode, other.declaration.mode)
        if modes == ("remove", "remove") or (key[0] in _SHAREABLE and "remove" not in modes):
            return
        self._conflicts.setdefault((one.file, other.file), []).append((key, one, other))

    def _reworded(self, key: Key, entry: Entry) -> Entry:
        """Words given elsewhere count only if they were written for the standing declaration."""
        words = entry.declaration.words
        for other in self._rewordings.get(key, []):
            if other.file is entry.file or entry.file in self._family.ancestors[other.file]:
                words = _overlaid(words, other.declaration.words)
        return evolve(entry, declaration=evolve(entry.declaration, words=words))


def _conflict(clashes: list[tuple[Key, Entry, Entry]]) -> Diagnostic:
    """One message for two files, however many parts they disagree on."""
    _, one, other = clashes[0]
    modes = [entry.declaration.mode for entry in (one, other)]
    verb = "declare" if modes == ["declare", "declare"] else "change"
    parts = [describe(key) for key, _, _ in clashes]
    listed = ", ".join(parts[:3]) + (f" and {len(parts) - 3} more" if len(parts) > 3 else "")

    def says(entry: Entry, otherwise: str) -> str:
        words = (w for w in entry.file.words if _facet(w) == ("en", "summary"))
        pieces = [x if isinstance(x, str) else x.value.span.text for w in words for x in w.texts[0]]
        return f"`{entry.file.name.text}` " + (f"says: {''.join(pieces)}" if pieces else otherwise)

    return Diagnostic(
        f"`{one.file.name.text}` and `{other.file.name.text}` conflict: both {verb} {listed}, "
        "so a table can play only one of them",
        other.declaration.name.span,
        f"{says(other, f'{modes[1]}s it too.')} Leave one of the two out, or write a file that "
        "extends both and settles it with `replace`.",
        (Label(one.declaration.name.span, says(one, f"{modes[0]}s it here")),),
    )


def _facet(words: Words) -> tuple[str, str]:
    return (words.language.text, words.tags[0].text if words.tags else "")


def _overlaid(old: tuple[Words, ...], new: tuple[Words, ...]) -> tuple[Words, ...]:
    covered = set(map(_facet, new))
    return (*(words for words in old if _facet(words) not in covered), *new)


def _parameter_names(declaration: Declaration) -> list[str]:
    parameters = declaration.parameters if isinstance(declaration, tree.Define) else ()
    return [parameter.name.text for parameter in parameters]


def _inheriting(new: Declaration, old: Declaration) -> Declaration:
    """A replacement keeps the old part's types and terms, but not its description.

    An option keeps everything but its value, since its words name that value by placeholder.
    """
    if new.mode != "replace":
        return new
    same = _parameter_names(new) == _parameter_names(old)
    facets = (*NAMING_FACETS, "phrase", "afterwards", "meanwhile") if same else NAMING_FACETS
    kept = tuple(w for w in old.words if new.kind == "option" or _facet(w)[1] in facets)
    new = evolve(new, words=_overlaid(kept, new.words))
    if isinstance(new, tree.Option) and isinstance(old, tree.Option):
        return evolve(new, allowed=new.allowed or old.allowed)
    if (
        isinstance(new, tree.Define)
        and isinstance(old, tree.Define)
        and len(new.parameters) == len(old.parameters)
    ):
        parameters = tuple(
            evolve(mine, type=mine.type or theirs.type)
            for mine, theirs in zip(new.parameters, old.parameters, strict=True)
        )
        return evolve(
            new, parameters=parameters, type=new.type or old.type, moves=new.moves or old.moves
        )
    return new
