"""Takes rules texts to a compiled ruleset: parse, merge, check, lower. It reads no user's file."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from attrs import frozen

from tarneeb_dsl import resources
from tarneeb_dsl.compiler.check.slips.every_slip import slips_in
from tarneeb_dsl.compiler.check.whole_ruleset import check
from tarneeb_dsl.compiler.lower.move_cost import require_affordable
from tarneeb_dsl.compiler.merge.family import Family, Finder, gather, rulesets_mentioned
from tarneeb_dsl.compiler.merge.later_parts import giving_way
from tarneeb_dsl.compiler.merge.parts import merge
from tarneeb_dsl.compiler.syntax.formatter import formatted
from tarneeb_dsl.compiler.syntax.header import may_be_quoted
from tarneeb_dsl.compiler.syntax.parser import Parser
from tarneeb_dsl.compiler.syntax.tree import Expression, File, Name
from tarneeb_dsl.diagnostics import Diagnostic, DiagnosticLog, Source, Span
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.store import Store
from tarneeb_dsl.words.language import language_codes


@cache
def parser() -> Parser:
    """The one parser. Its tables are kept in the user's cache, since they are slow to build."""
    grammar, folder = resources.grammar(), resources.cache()
    tables = f"parser-{sys.implementation.cache_tag}-{len(grammar)}.cache"
    return Parser(grammar, str(folder / tables) if folder else None)


@lru_cache(maxsize=256)
def parse(source: Source) -> tuple[File, tuple[Diagnostic, ...]]:
    """The syntax tree of as much as can be read, and the mistakes in the rest."""
    report = DiagnosticLog()
    if not may_be_quoted(source.path, source.text):
        source = Source(source.path, "")
    return parser().file(source, report), report.diagnostics


def format_source(source: Source) -> str:
    """The text in the standard layout. Raises `RulesError` if it does not parse."""
    if mistakes := parse(source)[1]:
        raise RulesError(mistakes)
    return formatted(source, parser())


def family_of(roots: Sequence[Source], finder: Finder, report: DiagnosticLog) -> Family:
    """These files and all that they extend, parsed."""

    def parse_and_report(source: Source) -> File:
        file, mistakes = parse(source)
        for mistake in mistakes:
            report.add(mistake)
        return file

    family = gather(roots, finder, parse_and_report, report)
    if changed := giving_way(family):
        return gather(roots, finder, lambda it: changed.get(it) or parse(it)[0], DiagnosticLog())
    return family


@frozen
class Recipe:
    """The texts and options that make a ruleset. It is all that a pickle or a worker needs.

    Each of `links` is a file, a name that it uses after `extends`, and the file that was found.
    """

    roots: tuple[Source, ...]
    links: frozenset[tuple[Source, str, Source]]
    options: tuple[tuple[str, str], ...]

    def find(self, name: Name, beside: Source) -> Source | None:
        """The file that this name led to when the recipe was made."""
        return next((to for at, text, to in self.links if (at, text) == (beside, name.text)), None)

    def names(self, beside: Source) -> list[str]:
        """No names to suggest, since every name in a recipe has been found."""
        return []

    def parse_expression(self, span: Span) -> Expression:
        """Parses a stretch of text as one expression, or raises `Mistake`."""
        return parser().expression(span)

    def varied(self, roots: Sequence[Source], options: Mapping[str, object]) -> CompiledRuleset:
        """The ruleset of some of these same files, with other options."""
        reached, known = list(roots), self._links_with_mentions()
        for source in reached:
            found = (to for at, _, to in known if at == source)
            reached += [to for to in dict.fromkeys(found) if to not in reached]
        links = frozenset(link for link in known if link[0] in reached)
        return Recipe(tuple(roots), links, _spelt(options)).build()

    def _links_with_mentions(self) -> list[tuple[Source, str, Source]]:
        """A ruleset that a file only mentions has no link if it was among the files already."""
        sources = {*self.roots, *(to for _, _, to in self.links)}
        files = [parse(source)[0] for source in sorted(sources, key=lambda it: it.text)]
        by_name = {file.name.text: file.source for file in files}
        mentions = [
            (file.source, name.text, by_name[name.text])
            for file in files
            for name in rulesets_mentioned(file)
            if name.text in by_name and self.find(name, file.source) is None
        ]
        return [*self.links, *mentions]

    def build(self) -> CompiledRuleset:
        """The ruleset. Equal recipes share one."""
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
            for slip in slips_in(*checked, language_codes()):
                report.add(slip)
            ruleset = CompiledRuleset(*checked, recipe, report.diagnostics)
            require_affordable(ruleset.model)
            return ruleset
    raise RulesError(report.diagnostics)


class _RecordingFinder:
    """A finder that notes what it finds, so that the rules can be rebuilt without it."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self.links: set[tuple[Source, str, Source]] = set()

    def find(self, name: Name, beside: Source) -> Source | None:
        if found := self._finder.find(name, beside):
            self.links.add((beside, name.text, found))
        return found

    def names(self, beside: Source) -> Iterable[str]:
        return self._finder.names(beside)


def compile_sources(
    sources: Sequence[Source], store: Store, options: Mapping[str, object] | None = None
) -> CompiledRuleset:
    """The ruleset of these texts together. What they extend comes from the store."""
    finder, report = _RecordingFinder(store), DiagnosticLog()
    family = family_of(sources, finder, report)
    recipe = Recipe(tuple(sources), frozenset(finder.links), _spelt(options or {}))
    return _compile(recipe, family, report) if report.failed else recipe.build()


def compile_named(
    names: Sequence[str], store: Store, options: Mapping[str, object] | None = None
) -> CompiledRuleset:
    """The ruleset of a game and any variants, as the store knows them by name."""
    return compile_sources([store.source_named(name) for name in names], store, options)


def check_named(
    names: Sequence[str], store: Store, options: Mapping[str, object]
) -> tuple[Family, RuleModel]:
    """The same rules, only checked. That is enough to speak of them, and takes half the time."""
    report = DiagnosticLog()
    family = family_of([store.source_named(name) for name in names], store, report)
    checked = check(merge(family, report), dict(_spelt(options)), report, with_examples=False)
    if checked is None:
        raise RulesError(report.diagnostics)
    return family, checked[0]
