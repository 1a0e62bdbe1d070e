"""The merged declarations by name, and what to say about a name that is not among them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from tarneeb_dsl.compiler.machine.builtins import FUNCTIONS
from tarneeb_dsl.compiler.merge.parts import Entry, Merged, describe, key_of
from tarneeb_dsl.compiler.syntax.tree import Name
from tarneeb_dsl.diagnostics import (
    HOW_TO_WIN,
    AlreadyReported,
    DiagnosticLog,
    Label,
    Mistake,
    Span,
    suggestion,
)

VALUE_KINDS = ("option", "state", "place", "define")
STEP_KINDS = ("move", "phase")
SET_FUNCTIONS = ("count", "only", "first", "last")
GATHERINGS = ("any", "all", "no", "sum", "max", "min", "best", *SET_FUNCTIONS)
BUILT_IN_FUNCTIONS = frozenset((*FUNCTIONS, *GATHERINGS))

_CLAUSES = {
    "table": (),
    "deck": ("suits", "extra", "without"),
    "rule": ("when", "must", "must_if_able", "never", "overrides", "after"),
    "advice": ("when", "worth", "never", "overrides"),
    "case": ("when", "overrides"),
    "adjust": ("when", "overrides", "after"),
    "move": ("verbose",),
    "tell": ("when", "after", "verbose"),
    "question": ("when", "after", "must"),
    "penalty": ("after",),
    **dict.fromkeys(("measure", "display"), ("when", "by")),
    **dict.fromkeys(("phase", "effect"), ("when", "after")),
    **dict.fromkeys(("score", "invariant", "role", "odds"), ("when",)),
}
_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)
_GUESSES = {
    **dict.fromkeys(("win", "wins", "match_over", "game_over", "match_winner"), HOW_TO_WIN),
    **dict.fromkeys(("deal", "end_deal", "deal_end", "round"), "A deal ends with `scoring`."),
}
_WITH_STATEMENTS = ("move", "phase", "effect", "question", "penalty")
_WITH_CASES = ("define", "score")


class Names:
    """An index of the merged declarations, by kind, owner and name."""

    def __init__(self, merged: Merged, report: DiagnosticLog) -> None:
        self.merged = merged
        self._report = report
        self._by_kind: dict[str, list[Entry]] = defaultdict(list)
        self._by_owner: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        self._named: dict[tuple[str, str], Entry] = {}
        self._removed = {key_of(entry.declaration)[::2]: entry for entry in merged.removed}
        self._damaged = frozenset[str]().union(*(file.damaged for file in merged.family.files))
        for entry in merged.entries:
            declaration = entry.declaration
            self._by_kind[declaration.kind].append(entry)
            self._named[declaration.kind, declaration.name.text] = entry
            if declaration.owner:
                self._by_owner[declaration.kind, declaration.owner.text].append(entry)
            self._check_shape(entry)
        self._check_clashes((*VALUE_KINDS, "joker"))
        self._check_clashes(STEP_KINDS)

    def all(self, *kinds: str) -> list[Entry]:
        if len(kinds) == 1:
            return self._by_kind[kinds[0]]
        return [entry for entry in self.merged.entries if entry.declaration.kind in kinds]

    def owned(self, kind: str, owner: str) -> list[Entry]:
        return self._by_owner[kind, owner]

    def get(self, name: str, *kinds: str) -> Entry | None:
        return next(filter(None, (self._named.get((kind, name)) for kind in kinds)), None)

    def removed(self, name: str, *kinds: str) -> Entry | None:
        return next(filter(None, (self._removed.get((kind, name)) for kind in kinds)), None)

    def is_damaged(self, name: str) -> bool:
        """Whether it may be declared in a piece of text that could not be read."""
        return name in self._damaged or not self.merged.family.is_whole

    def unknown(self, name: Name, what: str, kinds: Iterable[str], *more: str) -> Exception:
        """The exception to raise for a name that is none of `kinds`, nor one of `more`."""
        kinds = tuple(kinds)
        if self.is_damaged(name.text) or self._report.is_full:
            return AlreadyReported()
        if gone := self.removed(name.text, *kinds):
            return Mistake(
                f"`{gone.file.name.text}` removes {describe(key_of(gone.declaration))}, "
                "which is still used here",
                name.span,
                "Replace or remove this part too.",
            )
        declared = (entry.declaration for entry in self.all(*kinds))
        known = [*(it.name.text for it in declared if not _encloses(it.span, name.span)), *more]
        namesake = self.get(name.text, *(kind for kind in self._by_kind if kind not in kinds))
        hint = suggestion(name.text, known)
        if what == "term":
            declare = f'Declare it: `term {name.text}`, and under that `en term "one", "many"`.'
            hint = f"{hint} {declare}".strip()
        elif what == "value" and name.text in _NUMBER_WORDS:
            hint = f"Write numbers in digits: `{_NUMBER_WORDS.index(name.text)}`."
        elif name.text in _GUESSES:
            hint = _GUESSES[name.text]
        elif what == "value" and name.text.isupper() and not hint and self.all("kind"):
            kind = self.all("kind")[0].declaration.name.text
            hint = f"A new named value is added to its kind, as in `add {name.text} to {kind}`."
        elif namesake and namesake.declaration.kind not in ("term", "question", "display"):
            hint = f"`{name.text}` is the name of a {namesake.declaration.kind}. {hint}".strip()
        elif "-" in name.text and name.text.split("-")[0] in known:
            hint = f"To subtract, put spaces around the sign: `{name.text.replace('-', ' - ')}`."
        elif not hint and 0 < len(set(known)) <= 12:
            hint = f"Choose from {', '.join(f'`{other}`' for other in dict.fromkeys(known))}."
        return Mistake(
            f"there is no {what} called `{name.text}`",
            name.span,
            hint or "`tarneeb-dsl show` lists the parts of a ruleset.",
        )

    def _check_shape(self, entry: Entry) -> None:
        declaration = entry.declaration
        kind = declaration.kind
        for clause in declaration.clauses:
            if clause.keyword not in _CLAUSES.get(kind, ()):
                word = clause.keyword.replace("_if_able", " … if able")
                homes = [f"`{k}`" for k, words in _CLAUSES.items() if clause.keyword in words]
                self._report.error(
                    f"`{word}` does not belong under `{kind}`",
                    clause.span,
                    f"It stands under {' or '.join(homes[:3])}.",
                )
        if declaration.body and kind not in _WITH_STATEMENTS:
            first = declaration.body[0]
            self._report.error(
                f"`{kind}` takes no steps of play",
                first.span,
                suggestion(first.span.text, _CLAUSES.get(kind, ()))
                or "To change something when a move is made, write `effect name after move`.",
            )
        if declaration.cases and kind not in _WITH_CASES:
            self._report.error(
                f"`{kind}` has no cases",
                declaration.cases[0].span,
                "Cases stand under `score` or `define`.",
            )

    def _check_clashes(self, kinds: tuple[str, ...]) -> None:
        seen: dict[str, Entry] = {}
        for entry in self.all(*kinds):
            name = entry.declaration.name
            if (other := seen.setdefault(name.text, entry)) is not entry:
                self._report.error(
                    f"`{name.text}` is already the name of a {other.declaration.kind}",
                    name.span,
                    "Choose another name.",
                    Label(other.declaration.name.span, "declared here"),
                )


def _encloses(outer: Span, inner: Span) -> bool:
    return outer.source == inner.source and outer.start <= inner.start < outer.end


def identity(entry: Entry) -> dict[str, Any]:
    """The fields that every part has, other than its words."""
    declaration = entry.declaration
    first = (*entry.superseded, entry)[0]
    # `en ""` on a define leaves it to each game to describe. On a phase it hides bookkeeping.
    descriptions = (it for it in first.declaration.words if not it.tags)
    return {
        "full_name": entry.full_name,
        "earlier_origins": tuple(it.file.name.text for it in entry.superseded),
        "is_described": any(it.texts[0] or declaration.kind == "define" for it in descriptions),
        "kind": "value" if declaration.kind == "add" else declaration.kind,
        "name": declaration.name.text,
        "span": declaration.span,
        "name_span": declaration.name.span,
        "origin": entry.file.name.text,
        "first_origin": entry.first_file.name.text,
    }
