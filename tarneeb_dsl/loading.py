"""Takes rules files through the pipeline: parse, merge, check, lower."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from attrs import frozen

from tarneeb_dsl import limits, resources
from tarneeb_dsl.compiler.check.whole_ruleset import check
from tarneeb_dsl.compiler.merge.family import Family, Finder, gather
from tarneeb_dsl.compiler.merge.parts import merge
from tarneeb_dsl.compiler.syntax.formatter import formatted
from tarneeb_dsl.compiler.syntax.parser import Parser
from tarneeb_dsl.compiler.syntax.tree import Expression, File, Name
from tarneeb_dsl.diagnostics import Diagnostic, DiagnosticLog, Source, Span
from tarneeb_dsl.disk.rulesets import DiskFinder, source_named
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.ruleset import CompiledRuleset

if TYPE_CHECKING:
    from tarneeb_dsl.games.rules import Rules

RulesName = str | os.PathLike[str]


@cache
def parser() -> Parser:
    # Every stage walks trees by recursion, a few frames to each level that the limits allow.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 25 * limits.NESTING))
    grammar = (resources.shipped("grammar") / "rules.lark").read_text(encoding="utf-8")
    folder = resources.cache()
    tables = f"parser-{sys.implementation.cache_tag}-{len(grammar)}.cache"
    return Parser(grammar, str(folder / tables) if folder else None)


@lru_cache(maxsize=256)
def parse(source: Source) -> tuple[File, tuple[Diagnostic, ...]]:
    report = DiagnosticLog()
    return parser().file(source, report), report.diagnostics


def format_source(source: Source) -> str:
    if mistakes := parse(source)[1]:
        raise RulesError(mistakes)
    return formatted(source, parser())


def family_of(roots: Sequence[Source], finder: Finder, report: DiagnosticLog) -> Family:
    def parse_and_report(source: Source) -> File:
        file, mistakes = parse(source)
        for mistake in mistakes:
            report.add(mistake)
        return file

    return gather(roots, finder, parse_and_report, report)


@frozen
class Recipe:
    """The texts and options that make a ruleset. It is all that a pickle or a worker needs."""

    roots: tuple[Source, ...]
    links: frozenset[tuple[Source, str, Source]]
    options: tuple[tuple[str, str], ...]

    def find(self, name: Name, beside: Source) -> Source | None:
        return next((to for at, text, to in self.links if (at, text) == (beside, name.text)), None)

    def names(self, beside: Source) -> list[str]:
        return []

    def parse_expression(self, span: Span) -> Expression:
        return parser().expression(span)

    def varied(self, roots: Sequence[Source], options: Mapping[str, object]) -> CompiledRuleset:
        """The ruleset of some of these same files, with other options."""
        reached = list(roots)
        for source in reached:
            found = (to for at, _, to in self.links if at == source)
            reached += [to for to in dict.fromkeys(found) if to not in reached]
        links = frozenset(link for link in self.links if link[0] in reached)
        return Recipe(tuple(roots), links, _spelt(options)).build()

    def build(self) -> CompiledRuleset:
        return _build(self)


def _spelt(options: Mapping[str, object]) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((str(name), str(value)) for name, value in options.items()))


@lru_cache(maxsize=64)
def _build(recipe: Recipe) -> CompiledRuleset:
    report = DiagnosticLog()
    return _compile(recipe, family_of(recipe.roots, recipe, report), report)


def _compile(recipe: Recipe, family: Family, report: DiagnosticLog) -> CompiledRuleset:
    if checked := check(merge(family, report), dict(recipe.options), report):
        with report.collecting():
            return CompiledRuleset(*checked, recipe, report.diagnostics)
    raise RulesError(report.diagnostics)


def ruleset_of(
    sources: Sequence[Source],
    options: Mapping[str, object] | None = None,
    unsaved: Sequence[Source] = (),
) -> CompiledRuleset:
    """A source need not be on disk. What it extends is looked for beside its path."""
    finder, report = DiskFinder(unsaved), DiagnosticLog()
    family = family_of(sources, finder, report)
    links = frozenset((beside, name, found) for (beside, name), found in finder.links.items())
    recipe = Recipe(tuple(sources), links, _spelt(options or {}))
    return _compile(recipe, family, report) if report.failed else recipe.build()


def load_ruleset(*names: RulesName, options: Mapping[str, object] | None = None) -> CompiledRuleset:
    return ruleset_of([source_named(name) for name in names], options)


def load(
    rules: RulesName, *variants: RulesName, options: Mapping[str, object] | None = None
) -> Rules:
    """Loads a ruleset with any variants. Each is a path or the name of a shipped ruleset."""
    from tarneeb_dsl.games.rules import Rules  # `check` starts sooner without it.

    return Rules(load_ruleset(rules, *variants, options=options).playable())
