"""Finds the rules that a saved match or score sheet names, and notices if they have changed."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import frozen

from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.errors import RecordError, RulesError, UsageError
from tarneeb_dsl.games.rule_digests import digests
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.spelling import plain
from tarneeb_dsl.pipeline import compile_named, compile_sources
from tarneeb_dsl.resources import RULES_SUFFIX, portable_path, shipped_files
from tarneeb_dsl.store import Store, shipped_source


@frozen
class FoundRules:
    """The rules of a saved file, and the paths of the user's files that have changed since."""

    ruleset: CompiledRuleset
    changed: tuple[str, ...]


@frozen
class _Named:
    """The field "rules" of a saved file."""

    names: list[str]
    options: dict[str, object]
    paths: dict[str, str]
    digests: dict[str, str]


class SavedRules:
    """Finds the rules of what is saved in the file `path`.

    The caller's own `rules` replace the saved ones, and `variants` and `settings` add to them.
    """

    def __init__(
        self,
        store: Store,
        path: str,
        rules: str | None = None,
        variants: Sequence[str] = (),
        settings: Mapping[str, object] = {},
    ) -> None:
        self._store, self._path = store, path
        self._rules, self._variants, self._settings = rules, variants, settings
        self._found: dict[str, FoundRules] = {}
        if rules:
            compile_named([rules, *variants], store, settings).playable()

    def of(self, saved: Mapping[str, Any]) -> FoundRules:
        """The rules that the field "rules" of a record or a sheet names, with its options."""
        key = json.dumps(saved.get("rules"))
        if key not in self._found:
            self._found[key] = self._find(_read(saved.get("rules")))
        return self._found[key]

    def _find(self, named: _Named) -> FoundRules:
        if not (self._rules or named.names):
            problem = 'the record does not name its rules in "rules"'
            raise UsageError.saying(problem, "Give them with `--rules RULES`.")
        store = self._store
        roots = [store.source_named(self._rules)] if self._rules else self._located(named)
        roots += map(store.source_named, self._variants)
        ruleset = compile_sources(roots, store, self._settings).playable()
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
        return FoundRules(ruleset, changed)

    def _chosen(self, named: _Named) -> dict[str, object]:
        """The options that the players set. Other rules keep their own defaults for the rest."""
        defaults = {}
        if named.names:
            with suppress(RulesError):
                saved = compile_sources(self._located(named), self._store)
                defaults = saved.identity()["options"]
        return {name: value for name, value in named.options.items() if defaults.get(name) != value}

    def _located(self, named: _Named) -> list[Source]:
        return [self._locate(name, named.paths.get(name)) for name in named.names]

    def _locate(self, name: str, recorded: str | None) -> Source:
        if recorded is None and name in shipped_files():
            return shipped_source(name)
        path = recorded or name.removesuffix(RULES_SUFFIX) + RULES_SUFFIX
        if source := self._store.recorded_source(path, self._path):
            return source
        problem = f"the record's rules `{name}` are not shipped, and there is no file {path}"
        hint = "Put the file beside the record, or give the rules on the command line."
        raise UsageError.saying(problem, hint)


def with_full_paths(rules: Mapping[str, Any], store: Store) -> dict[str, Any]:
    """The field "rules" of a file to be saved, so that it can be resumed from any folder."""
    paths = {
        name: portable_path(store.full_name(path)) for name, path in rules.get("paths", {}).items()
    }
    return {**rules, "paths": paths} if paths else dict(rules)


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
