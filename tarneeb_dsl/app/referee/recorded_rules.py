"""Finds the rules that a record names, and notices if they are not as they were."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

from attrs import frozen

from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.disk.rulesets import SUFFIX, shipped_files
from tarneeb_dsl.errors import RecordError, RulesError, UsageError
from tarneeb_dsl.games.rule_digests import digests
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.model.spelling import plain


@frozen
class Found:
    """`changed` are the paths of the user's files that differ from when the record was made."""

    ruleset: CompiledRuleset
    changed: tuple[str, ...]


@frozen
class _Named:
    names: list[str]
    options: dict[str, object]
    paths: dict[str, str]
    digests: dict[str, str]


class RecordedRules:
    """For the records of one file. `rules`, `variants` and `settings` are the caller's own."""

    def __init__(
        self,
        path: str,
        rules: str | None = None,
        variants: Sequence[str] = (),
        settings: Mapping[str, str] = {},
    ) -> None:
        self._folder = Path(os.path.abspath(path)).parent
        self._rules, self._variants, self._settings = rules, variants, settings
        self._found: dict[str, Found] = {}
        if rules:
            load_ruleset(rules, *variants, options=settings).playable()

    def of(self, record: Mapping[str, Any]) -> Found:
        key = json.dumps(record.get("rules"))
        if key not in self._found:
            self._found[key] = self._find(_read(record.get("rules")))
        return self._found[key]

    def _find(self, named: _Named) -> Found:
        if not (self._rules or named.names):
            problem = 'the record does not name its rules in "rules"'
            raise UsageError([Diagnostic(problem, hint="Give them with `--rules RULES`.")])
        roots = [self._rules] if self._rules else self._located(named)
        ruleset = load_ruleset(*roots, *self._variants, options=self._settings).playable()
        now, files = digests(ruleset), {it.name.text: it.source for it in ruleset.family.files}
        changed = tuple(
            files[name].path if name in files else name
            for name, digest in named.digests.items()
            if now.get(name) != plain(digest) and (name in now or not self._rules)
        )
        options, is_other = named.options, set(ruleset.model.names) != set(named.names)
        if is_other:
            options = self._chosen(named)
        if is_other or changed:
            options = {name: it for name, it in options.items() if name in ruleset.model.options}
        try:
            ruleset = ruleset.origin.varied(ruleset.origin.roots, {**options, **self._settings})
        except UsageError as error:
            first = error.diagnostics[0]
            raise RecordError(f'in "options", {first.message}. {first.hint}'.strip()) from None
        return Found(ruleset, changed)

    def _chosen(self, named: _Named) -> dict[str, object]:
        """The options that the players set. Other rules keep their own defaults for the rest."""
        try:
            defaults = (
                load_ruleset(*self._located(named)).identity()["options"] if named.names else {}
            )
        except RulesError:
            defaults = {}
        return {name: value for name, value in named.options.items() if defaults.get(name) != value}

    def _located(self, named: _Named) -> list[str]:
        return [self._locate(name, named.paths.get(name)) for name in named.names]

    def _locate(self, name: str, recorded: str | None) -> str:
        """A path is tried as it is, from each folder above the record, and beside the record.

        Last, it may be spelt with other forms of the same letters.
        """
        if recorded is None and name in shipped_files():
            return str(shipped_files()[name])
        path = recorded or (name if name.endswith(SUFFIX) else name + SUFFIX)
        alone = PureWindowsPath(path).name
        folders = (self._folder, *self._folder.parents)
        above = (folder / path for folder in folders)
        for place in map(str, (path, *above, self._folder / alone, alone)):
            if os.path.isfile(place):
                return place
        for alike in sorted(self._folder.glob(f"*{SUFFIX}")):
            if plain(alike.name) == plain(alone):
                return str(alike)
        problem = f"the record's rules `{name}` are not shipped, and there is no file {path}"
        hint = "Put the file beside the record, or give the rules on the command line."
        raise UsageError([Diagnostic(problem, hint=hint)])


def _read(rules: object) -> _Named:
    if rules is None:
        return _Named([], {}, {}, {})
    names = rules.get("names", []) if isinstance(rules, dict) else None
    if not isinstance(names, list) or not all(isinstance(name, str) and name for name in names):
        raise RecordError('"rules" is an object whose "names" is a list of the names of rulesets')
    assert isinstance(rules, dict)
    fields = {field: rules.get(field) or {} for field in ("options", "paths", "digests")}
    for field, given in fields.items():
        wanted = str | int if field == "options" else str
        if not isinstance(given, dict) or not all(
            isinstance(it, wanted) or (it is None and field == "options") for it in given.values()
        ):
            raise RecordError(f'in "rules", "{field}" is an object with one value for each name')
    return _Named([plain(name).strip() for name in names], **fields)
