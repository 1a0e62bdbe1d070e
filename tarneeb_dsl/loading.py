"""Loads rules from the disk: the public `load`, and its forms for the command line."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.disk.rulesets import DiskStore
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.pipeline import Recipe, compile_named, compile_sources

if TYPE_CHECKING:
    from tarneeb_dsl.games.rules import Rules

# Games pickled by release 0.1.0 name `tarneeb_dsl.loading.Recipe`.
__all__ = ["Recipe", "RulesName", "load", "load_ruleset", "ruleset_of"]

RulesName = str | os.PathLike[str]


def ruleset_of(
    sources: Sequence[Source], options: Mapping[str, object] | None = None
) -> CompiledRuleset:
    """Compiles texts that need not be on disk. What each extends is looked for beside its path."""
    return compile_sources(sources, DiskStore(), options)


def load_ruleset(*names: RulesName, options: Mapping[str, object] | None = None) -> CompiledRuleset:
    """Compiles a game and any variants. Each is a path or the name of a shipped ruleset."""
    return compile_named([os.fspath(name) for name in names], DiskStore(), options)


def load(
    rules: RulesName, *variants: RulesName, options: Mapping[str, object] | None = None
) -> Rules:
    """Loads a ruleset with any variants. Each is a path or the name of a shipped ruleset."""
    from tarneeb_dsl.games.rules import Rules  # `check` starts sooner without it.

    return Rules(load_ruleset(rules, *variants, options=options).playable())
