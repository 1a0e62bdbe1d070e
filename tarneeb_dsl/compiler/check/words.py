"""Checks the words that stand beside a part, and their placeholders."""

from __future__ import annotations

import re
from typing import cast

from attrs import evolve

from tarneeb_dsl.compiler.check.expressions import ExpressionChecker
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.translations.catalogues import Catalogues
from tarneeb_dsl.diagnostics import DiagnosticLog, Label, Mistake, suggestion
from tarneeb_dsl.model.cards import RANKS
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.expressions import Call, Constant, Expression
from tarneeb_dsl.model.rules.rule_model import SCORING
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.model.types import INT
from tarneeb_dsl.resources import shipped_files

FACETS = {
    "term": "the short name of a part, with its other forms",
    "title": "a heading",
    "summary": "one line for a list",
    "phrase": "how a define or state is said inside a sentence",
    "note": "a remark, such as a ruling that the published rules leave open",
    "aside": "a sentence that follows from the other rules, and goes if they change",
    "brief": "the description in a few words, for the score table or the table card",
    "working": "how a define comes to its value, in a worked example",
    "table": "the heading of a table of a define's values",
    "afterwards": "how state is said once play has last changed it",
    "meanwhile": "how a rule says state that play may still change",
    "assumes": "the names of other parts that the words take for granted",
}
"""The first tag of a line of words. With none, the line is the part's description."""

NOUNS = ("card", "deal", "player", "point", "team", "time")
"""What a placeholder can count without a `term`. Every language declares them."""

STYLES = ("signed", "spelt", "subject", "rank", "named", "or")
"""What may follow the colon of a placeholder, after any noun."""

GENDERS = ("m", "f", "n")

_TYPED_NUMBER = re.compile(r"(?<![\w♣♦♥♠])[-−]?\d+(?![\d♣♦♥♠])")
_TOLD_IN_PLAY = ("tell", "question", "display")
_FACETS_THAT_MAY_VARY = ("phrase", "afterwards", "meanwhile", "working")


class _VaryingPlaceholder(Mistake):
    """A placeholder that a handbook cannot fill in."""


class WordsChecker:
    """Checks lines of words and their placeholders."""

    def __init__(self, expressions: ExpressionChecker, report: DiagnosticLog) -> None:
        self._expressions, self._report = expressions, report
        names = expressions.context.names
        family = names.merged.family
        self._origins = {file.source.path: file.name.text for file in family.files}
        self._inherited_from_shipped = {
            file.source.path
            for file in family.files
            if file.name.text in shipped_files() and file not in family.roots
        }
        nouns = [it.declaration.name.text for it in names.all("term")]
        self.catalogues = Catalogues(family, (*NOUNS, *STYLES, *nouns))

    def check(
        self,
        kind: str,
        written: tuple[tree.Words, ...],
        scope: Scope,
        value: Expression | None = None,
    ) -> tuple[p.Words, ...]:
        """`value` is the part's own value, which its words call `{value}`."""
        if value:
            scope = evolve(scope, aliases={"value": value})
        checked: dict[tuple[str, str], p.Words] = {}
        for line in written:
            with self._report.collecting():
                try:
                    words = self._line(kind, line, scope)
                except _VaryingPlaceholder:
                    if line.span.source.path not in self._inherited_from_shipped:
                        raise
                    continue  # A variant has made it vary, and cannot mend these words.
                if (twin := checked.setdefault((words.language, words.facet), words)) is not words:
                    raise Mistake(
                        f"this part already has such words in `{words.language}`",
                        line.span,
                        "Join the two lines into one.",
                        Label(twin.span, "the other line"),
                    )
        return tuple(checked.values())

    def warn_of_typed_numbers(self, part: p.Part) -> None:
        """A number that is typed stays as it is when the rule changes."""
        for words in part.words:
            if words.facet not in ("text", "note") or part.kind in ("advice", "odds", "measure"):
                continue
            text = " ".join(piece for piece in words.texts[0] if isinstance(piece, str))
            for typed in _TYPED_NUMBER.findall(text):
                if len(typed) < 10 and (
                    hint := self._cure(part, words, int(typed.replace("−", "-")))
                ):
                    problem = f"{typed} is typed into these words, and will not follow the rule"
                    self._report.warn(problem, words.span, hint)
                    break

    def _cure(self, part: p.Part, words: p.Words, typed: int) -> str:
        """The placeholder for a number, if the rule holds it, or if its words hold no other."""
        constant = self._expressions.context.constant
        own = part.value if isinstance(part, p.Option) else None
        if isinstance(part, p.Define | p.Case) and part.value.type == INT:
            own = constant(part.value)
        held = [("value", own)] + [
            (inner.name, constant(inner))
            for expression in expressions_of(part)
            for inner in expression.walk()
            if inner.type == INT and isinstance(inner, Constant | Call) and not inner.children
        ]
        for sign, wanted in (("", typed), ("-", -typed)):
            if name := next((name for name, value in held if name and value == wanted), ""):
                return "" if name in set(RANKS) else f"Write `{{{sign}{name}}}`."
        if abs(typed) > 1 and any(value in (typed, -typed) for _, value in held):
            return (
                f"Give the number a name, as in `define NAME = {typed}`. "
                "Then write `NAME` in the rule and `{NAME}` in its words."
            )
        if own is not None and words.facet == "text" and len(words.texts[0]) == 1:
            return (
                f"The rule gives {own}, which its words can call `{{value}}`. "
                f"If {typed} is another number, and fixed for good, write `{{{typed}}}`."
            )
        return ""

    def _line(self, kind: str, line: tree.Words, scope: Scope) -> p.Words:
        if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z]{2,4})?", line.language.text):
            raise Mistake(
                f"`{line.language.text}` is not a language",
                line.language.span,
                'Words start with a language code, as in `en "…"`, `ar "…"` or `fa "…"`.',
            )
        facet, *tags = [tag.text for tag in line.tags] or ["text"]
        if line.tags and facet not in FACETS and len(line.language.text) > 2:
            raise Mistake(
                "this line is neither a step nor words",
                line.span,
                'Words look like `en "…"`. Steps start with words such as `if`, `put` and `ask`, '
                "or set state with `=`.",
            )
        if line.tags and facet not in FACETS:
            raise Mistake(
                f"`{facet}` is not a kind of words",
                line.tags[0].span,
                suggestion(facet, FACETS) or f"Choose from {', '.join(FACETS)}.",
            )
        for tag in line.tags[1:]:
            if tag.text not in GENDERS:
                hint = f'Only a gender can stand here: `{line.language.text} {facet} f "…"`.'
                raise Mistake(f"`{tag.text}` is not a gender", tag.span, hint)
        if len(line.texts) > 1 and facet not in ("term", "phrase", "afterwards", "assumes"):
            hint = "Only a term or a phrase has several forms. Join these texts into one."
            raise Mistake("these words are one text", line.span, hint)
        if facet == "assumes":
            self._check_assumed(line)
        may_vary = kind in _TOLD_IN_PLAY or facet in _FACETS_THAT_MAY_VARY
        texts = tuple(
            tuple(
                piece if isinstance(piece, str) else self._placeholder(piece, scope, may_vary)
                for piece in text
            )
            for text in line.texts
        )
        language, origin = line.language.text, self._origins.get(line.span.source.path, "")
        return p.Words(language, cast(p.Facet, facet), tuple(tags), texts, line.span, origin)

    def _check_assumed(self, line: tree.Words) -> None:
        merged = self._expressions.context.names.merged
        names = {it.declaration.name.text for it in (*merged.entries, *merged.removed)}
        names.add(SCORING)
        for text in line.texts:
            name = "".join(piece for piece in text if isinstance(piece, str))
            if name not in names:
                hint = suggestion(name, names) or 'Name one part in each text: `"deck", "hands"`.'
                raise Mistake(f"there is no part called `{name}` to assume", line.span, hint)

    def _placeholder(
        self, written: tree.Placeholder, scope: Scope, may_vary: bool
    ) -> p.Placeholder:
        context = self._expressions.context
        value = self._expressions.check(written.value, scope)
        constant = context.constant(value)
        if constant is None and not may_vary:
            raise _VaryingPlaceholder(
                f"`{value.span.text}` changes in play, so a handbook cannot print it",
                value.span,
                "A placeholder here holds an option or another fixed value.",
            )
        for at, name in enumerate(written.style):
            if name.text in STYLES:
                continue
            if at:
                hint = suggestion(name.text, STYLES) or f"Choose from {', '.join(STYLES)}."
                raise Mistake(f"`{name.text}` is not a style", name.span, hint)
            if name.text not in NOUNS and not context.names.get(name.text, "term"):
                raise context.names.unknown(name, "term", ["term"], *NOUNS, *STYLES)
        style = tuple(name.text for name in written.style)
        return p.Placeholder(value, constant, style, written.value.span.text)
