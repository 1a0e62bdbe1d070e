"""What an editor can ask about one file. It answers even while the file has mistakes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from attrs import frozen

from tarneeb_dsl.app.choose.changes import standard_game
from tarneeb_dsl.compiler.check.names import BUILT_IN_FUNCTIONS, VALUE_KINDS
from tarneeb_dsl.compiler.check.predefined import RESERVED
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.excerpts import source_without_words
from tarneeb_dsl.compiler.syntax.expectations import SHAPES
from tarneeb_dsl.compiler.syntax.tree import Declaration, File, Name
from tarneeb_dsl.diagnostics import Diagnostic, DiagnosticLog, Label, Source, Span
from tarneeb_dsl.errors import RulesError
from tarneeb_dsl.games.examples import run_examples_of
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.spelling import plain
from tarneeb_dsl.pipeline import compile_sources, family_of, parser
from tarneeb_dsl.store import Store, is_shipped_source
from tarneeb_dsl.words.language import language_codes
from tarneeb_dsl.words.translator import Translator

_MOVES = ("move", "group")
_VALUES = (*VALUE_KINDS, "argument", "add", "kind")
_AFTER_A_WORD = {
    **dict.fromkeys(("on", "is"), _MOVES),
    **dict.fromkeys(("a", "an"), ("group",)),
    "overrides": ("rule", "case", "advice", "adjust"),
    "after": ("phase", *_MOVES, "rule", "effect", "adjust", "question"),
    "before": ("phase", *_MOVES),
}
_LETTER = r"[\w\u0300-\u036f\u064b-\u065f\u200c-]"


@frozen
class Named:
    """Somewhere that a name is declared."""

    kind: str
    name: Name
    file: File
    declaration: Declaration | None = None


@frozen
class About:
    """What there is to say of a name: its first lines, its words, and where it is declared."""

    source: tuple[str, ...]
    words: tuple[str, ...]
    origin: str


class Document:
    """One rules file as an editor has it, with what it extends."""

    def __init__(self, source: Source, store: Store) -> None:
        self.source = source
        self._store = store
        self._family = family_of([source], self._store, DiagnosticLog())
        self._named = [named for file in reversed(self._family.files) for named in _declared(file)]
        self._model: RuleModel | None = None
        self._ruleset: CompiledRuleset | None = None
        try:
            self._ruleset = ruleset = compile_sources([source], store)
            self._model, self.diagnostics = ruleset.model, ruleset.warnings
        except RulesError as error:
            self.diagnostics = error.diagnostics

    @property
    def header(self) -> Span:
        """The name in its first line."""
        return self._family.roots[0].name.span

    @property
    def is_playable(self) -> bool:
        """Whether it is a ruleset without mistakes."""
        return self._model is not None and not self._family.roots[0].is_module

    @cached_property
    def example_failures(self) -> tuple[Diagnostic, ...]:
        """Why any of its own examples fail. They are run only if it is playable."""
        if self._ruleset is None or not self.is_playable:
            return ()
        trials = run_examples_of(self._ruleset.family.roots[0], self._ruleset)
        return tuple(it for trial in trials for it in trial.failures if it.severity == "error")

    @property
    def base_game(self) -> str | None:
        """The shipped game that it changes. A game of its own has none."""
        game = standard_game(self._family)
        return game.name.text if game and is_shipped_source(game.source) else None

    def title(self, language: str) -> str:
        """What players call it. While it has mistakes, its name."""
        return Translator(self._model, language).title() if self._model else self.header.text

    def where_to_show(self, found: Diagnostic) -> tuple[Span, list[Label]]:
        """The place in this file that is nearest to a mistake, and the other places that it has."""
        labels = [*([Label(found.span, found.message)] if found.span else []), *found.labels]
        own = [label for label in labels if label.span.source == self.source]
        return own[0].span if own else self.header, [it for it in labels if it not in own[:1]]

    def _word_at(self, offset: int) -> Span:
        text = self.source.text
        start = end = offset
        while start and re.match(_LETTER, text[start - 1]):
            start -= 1
        while re.match(_LETTER, text[end : end + 1]):
            end += 1
        return Span(self.source, start + text.startswith("-", start, end), end)

    def _kinds_at(self, word: Span) -> tuple[str, ...]:
        """What kinds of part the words before it on its line call for. None starts a line."""
        before = re.findall(
            r"[\w-]+|\S", self.source.text[word.start - word.column + 1 : word.start]
        )
        last = before[-1] if before else ""
        if "extends" in before:
            return ("file",)
        if before[:1] in (["replace"], ["remove"]) and len(before) == 2:
            return ("add" if last == "value" else last,)
        if "ask" in before and last in ("to", "or"):
            return _MOVES
        if last == "of" and {"case", "adjust"} & set(before) and "when" not in before:
            return ("score", "define")
        if last == "on" and "put" in before:
            return _VALUES
        if last == "by" and before[0] == "expect":
            return ("rule",)
        return _AFTER_A_WORD.get(last) or ((*_VALUES, "phase") if before else ("phase", *_VALUES))

    def _meanings(self, offset: int) -> list[Named]:
        """The declarations that the word at this place may mean, the likeliest first."""
        word = self._word_at(offset)
        text, kinds = plain(word.text), self._kinds_at(word)
        namesakes = [named for named in self._named if named.name.text == text]
        if own := [named.kind for named in namesakes if named.name.span == word]:
            kinds = tuple(own)
        return [named for named in namesakes if named.kind in kinds] or namesakes

    def definition(self, offset: int) -> Span | None:
        """Where the part is declared; from a replacement, the part that it replaces."""
        spans = [named.name.span for named in self._meanings(offset)]
        here = self._word_at(offset)
        return next((span for span in spans if span != here), spans[0] if spans else None)

    def about(self, offset: int) -> About | None:
        """What the name at this place means, if it is declared."""
        for named in self._meanings(offset)[:1]:
            lines = source_without_words(named.declaration) if named.declaration else []
            kind = "value" if named.kind == "add" else named.kind
            origin = f"{kind}, in {named.file.name.text}.rules"
            return About(tuple(lines[:12]), tuple(filter(None, self._words(named))), origin)
        return None

    def hover(self, offset: int) -> str:
        """The same as Markdown, or nothing."""
        if (about := self.about(offset)) is None:
            return ""
        code = ["\n".join(["```rules", *about.source, "```"])] if about.source else []
        return "\n\n".join([*code, *about.words, f"*{about.origin}*"])

    def _words(self, named: Named) -> list[str]:
        """As the handbook has them; while the rules have mistakes, as they are written."""
        written = named.declaration.words if named.declaration else ()
        if named.kind == "file":
            written = named.file.words
        parts = (*self._model.parts, *self._model.files) if self._model else ()
        part = next((it for it in parts if it.name_span == named.name.span), None)
        if not self._model or not part or part.kind in ("tell", "question", "display"):
            return [line.span.text.strip() for line in written]
        voices = [Translator(self._model, language) for language in language_codes()]
        said = [v.words(part) or v.words(part, "summary") or v.words(part, "term") for v in voices]
        return (
            said if any(said) or part.kind not in ("rule", "case") else [voices[0].describe(part)]
        )

    def completions(self, offset: int) -> dict[str, str]:
        """Each word that could stand here, with what it is."""
        word = self._word_at(offset)
        kinds = self._kinds_at(word)
        line = self.source.text[word.start - word.column + 1 : word.start].split()
        if word.column == 1 or line in (["replace"], ["remove"]):
            starters = {
                *_DECLARATIONS,
                *(() if line else ("replace", "remove", "example", "ruleset")),
            }
            return {name: SHAPES.get(name, "keyword") for name in sorted(starters)}
        if kinds == ("file",):
            return dict.fromkeys(self._store.names(self.source), "file")
        found = {named.name.text: named.kind for named in self._named if named.kind in kinds}
        if "state" in kinds and len(kinds) > 1:
            keywords = filter(str.isalpha, parser().tokenizer.fixed)
            found = dict.fromkeys(keywords, "keyword") | found
            found |= dict.fromkeys(RESERVED, "built in") | dict.fromkeys(
                BUILT_IN_FUNCTIONS, "function"
            )
        return {name: kind for name, kind in found.items() if " " not in name}


_DECLARATIONS = (
    *(
        "table",
        "deck",
        "joker",
        "hands",
        "option",
        "kind",
        "add",
        "state",
        "place",
        "define",
        "case",
        "rule",
    ),
    *("advice", "score", "adjust", "invariant", "move", "phase", "effect", "tell", "note", "term"),
    *("question", "penalty", "grid", "display", "measure", "role", "odds"),
)


def _declared(file: File) -> Iterator[Named]:
    yield Named("file", file.name, file)
    for top in file.declarations:
        if top.mode in ("declare", "replace"):
            yield from (Named(part.kind, part.name, file, part) for part in (top, *top.cases))
        if isinstance(top, tree.Move):
            yield from (Named("argument", binder.name, file, top) for binder in top.arguments)
            yield from (Named("group", name, file, top) for name in top.groups)
        if isinstance(top, tree.Kind):
            yield from (Named("add", name, file, top) for name in top.members)
