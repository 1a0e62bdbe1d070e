"""The parts in which two rulesets differ, and each ruleset with one such change taken back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property

import attrs
from attrs import evolve, frozen

from tarneeb_dsl.compiler.check.whole_ruleset import check
from tarneeb_dsl.compiler.merge.parts import Entry, Key, key_of
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.diagnostics import DiagnosticLog
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules import parts as p

SIDES = (0, 1)
_IN_PLAY = (
    *("table", "deck", "joker", "hands", "add", "argument"),
    *("move", "rule", "phase", "effect", "score"),
)
_READ_BY_THE_ENGINE = ("winners", "next_dealer")
_SUPPORTING = ("state", "place", "kind", "define", "option")
_NOT_LOGIC = ("words", "cases", "mode")


@frozen(eq=False)
class Change:
    """A part that differs between two rulesets.

    `parts` has the part on each side, or None for a side that lacks it.
    """

    key: Key
    parts: tuple[p.Part | None, p.Part | None]
    affects_play: bool

    @property
    def is_supporting(self) -> bool:
        """Whether it is a new part that does nothing but serve others."""
        one, *others = filter(None, self.parts)
        return not others and (one.kind in _SUPPORTING or is_bookkeeping(one))


def is_bookkeeping(part: p.Part) -> bool:
    """Whether its author gave it empty words, to keep it out of what players read."""
    return any(words.facet == "text" and not any(words.texts[0]) for words in part.words)


def _shape(declaration: tree.Declaration) -> list[object]:
    """A declaration without its words, its layout and its place in a file."""
    return [
        (type(node), *(_outline(getattr(node, name)) for name in _logic_fields(node)))
        for node in tree.walk(declaration, skipping=_NOT_LOGIC)
    ]


def _logic_fields(node: object) -> list[str]:
    kind = type(node)
    assert attrs.has(kind)
    return [it.name for it in attrs.fields(kind) if it.name not in _NOT_LOGIC]


def _outline(value: object) -> object:
    """A field's value, with each node or span in it reduced to its class."""
    if isinstance(value, tuple):
        return tuple(map(_outline, value))
    return type(value) if attrs.has(type(value)) else value


def _mentions(entry: Entry, *left_out: str) -> set[str]:
    """The names that a declaration uses."""
    line = entry.declaration
    nodes = tree.walk(evolve(line, name=evolve(line.name, text="")), ("cases", *left_out))
    return {node.text for node in nodes if isinstance(node, tree.Name)}


class _Side:
    """One of the two rulesets, with its parts by key."""

    def __init__(self, ruleset: CompiledRuleset) -> None:
        self.ruleset, self.merged = ruleset, ruleset.definitions.names.merged
        self.entries = {key_of(entry.declaration): entry for entry in self.merged.entries}
        by_span = {part.span: part for part in ruleset.model.parts}
        self.parts = {key: by_span.get(it.declaration.span) for key, it in self.entries.items()}
        self.options: dict[str, str] = ruleset.identity()["options"]

    def logic(self, key: Key) -> object:
        if key not in self.entries:
            return None
        if key[0] == "option":
            return [self.options[key[2]]]
        return _shape(self.entries[key].declaration)

    @cached_property
    def in_play(self) -> set[Key]:
        """The parts that moves, scores or the end of the match can depend on."""
        found = {
            key
            for key in self.entries
            if key[0] in _IN_PLAY or (key[0] == "define" and key[2] in _READ_BY_THE_ENGINE)
        }
        fresh = found.copy()
        while fresh:
            used = set[str]().union(*(_mentions(self.entries[key], "words") for key in fresh))
            owners = {key[2] for key in fresh if key[0] in ("define", "score")}
            fresh = {
                key
                for key in self.entries.keys() - found
                if (key[0] in ("define", "option", "state", "place", "kind") and key[2] in used)
                or (key[0] in ("case", "adjust") and _owner(self.entries[key]) in owners)
            }
            found |= fresh
        return found


def _owner(entry: Entry) -> str:
    return entry.declaration.owner.text if entry.declaration.owner else ""


class Changes:
    """The parts in which two rulesets differ.

    `all` are in the order of the second ruleset, and then of the first.
    """

    def __init__(self, one: CompiledRuleset, other: CompiledRuleset) -> None:
        a, b = self._sides = (_Side(one), _Side(other))
        self._keys = [key for key in {**b.entries, **a.entries} if a.logic(key) != b.logic(key)]
        self.all = [
            Change(key, parts, key in a.in_play or key in b.in_play)
            for key in self._keys
            if any(parts := (a.parts.get(key), b.parts.get(key)))
        ]

    def are_linked(self, one: Change, other: Change) -> bool:
        """Whether either names the other."""
        return any(
            user.key in side.entries and used.key[2] in _mentions(side.entries[user.key])
            for side in self._sides
            for user, used in ((one, other), (other, one))
        )

    def taken_back(self, change: Change, side: int) -> CompiledRuleset | None:
        """One side, but with this part as the other side has it.

        If that leaves other changed parts without a meaning, they are taken back too. None if
        the result is still not a game.
        """
        if change.parts[side] is None:
            return None
        own, keys = self._sides[side], {change.key}
        while (hybrid := _hybrid(own, self._sides[1 - side], keys)) is None:
            names = {key[2] for key in keys}
            users = {
                key
                for key in self._keys
                if key in own.entries and not names.isdisjoint(_mentions(own.entries[key]))
            }
            if users <= keys:
                return None
            keys |= users
        return hybrid


def _hybrid(own: _Side, other: _Side, keys: Iterable[Key]) -> CompiledRuleset | None:
    entries, dropped, options = own.entries.copy(), [], own.options.copy()
    for key in sorted(keys):
        if key in other.entries:
            entries[key] = other.entries[key]
        else:
            dropped.append(entries.pop(key))
        if key[0] == "option":
            options = _with(options, key[2], other.options.get(key[2]))
    merged = evolve(
        own.merged,
        entries=tuple(entries.values()),
        removed=(*own.merged.removed, *dropped),
    )
    report = DiagnosticLog()
    try:
        with report.collecting():
            # The examples may name a part that has just been taken out.
            if checked := check(merged, options, report, with_examples=False):
                return CompiledRuleset(*checked, own.ruleset.origin)
    except RulesError:
        pass
    return None


def _with(options: Mapping[str, str], name: str, value: str | None) -> dict[str, str]:
    others = {key: it for key, it in options.items() if key != name}
    return others if value is None else {**others, name: value}
