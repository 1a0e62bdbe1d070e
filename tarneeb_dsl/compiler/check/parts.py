"""Checks each declaration by itself, words included."""

from __future__ import annotations

from attrs import evolve

from tarneeb_dsl.compiler.check import play, results
from tarneeb_dsl.compiler.check.definitions import Definitions
from tarneeb_dsl.compiler.check.names import VALUE_KINDS, identity
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.check.words import WordsChecker
from tarneeb_dsl.compiler.merge.parts import NAMING_FACETS, Entry
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.translations.notation import facet_of
from tarneeb_dsl.diagnostics import DiagnosticLog, Mistake
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import BOOL, INT

_CHECKERS = {
    "move": play.move,
    **dict.fromkeys(("rule", "advice"), play.rule),
    **dict.fromkeys(("phase", "effect", "tell", "invariant", "note"), play.routine),
    "score": results.score,
    "question": results.question,
    "penalty": results.penalty,
    "grid": results.grid,
    **dict.fromkeys(("display", "measure", "role", "odds"), results.figure),
}
_OWNERS = {"case": ("score", "define"), "adjust": ("score",), "argument": ("move",)}


class PartChecker:
    """Turns each declaration into a part of the model."""

    def __init__(self, definitions: Definitions, report: DiagnosticLog) -> None:
        self._definitions, self._report = definitions, report
        self._names = definitions.names
        self._words = WordsChecker(definitions.expressions, report)

    def check(self, entry: Entry) -> p.Part | None:
        """Gives nothing for a case, an adjustment or an argument: those come with their owner."""
        line, definitions = entry.declaration, self._definitions
        if line.kind in _OWNERS:
            assert line.owner
            kinds = _OWNERS[line.kind]
            owner = line.owner.text
            if not self._names.get(owner, *kinds) and not self._names.removed(owner, *kinds):
                raise self._names.unknown(line.owner, " or ".join(kinds), kinds)
            return None
        part: p.Part
        scope = Scope()
        if line.kind in _CHECKERS:
            part, scope = _CHECKERS[line.kind](entry, definitions, self._report)
        elif line.kind in VALUE_KINDS:
            part = definitions.part(entry)
            if isinstance(part, p.Define):
                scope = definitions.scope_of(part)
            elif isinstance(part, p.State) and part.index:
                scope = scope.having(str(part.index).removeprefix("a "), part.index)
        elif line.kind == "kind":
            part = p.Kind(**identity(entry), type=definitions.symbols.kinds[line.name.text])
        else:
            part = p.Part(**identity(entry))
        return self._with_members(self._worded(part, entry, scope), scope)

    def header(self, entry: Entry) -> p.Part:
        part = evolve(
            p.Part(**identity(entry)), kind="module" if entry.file.is_module else "ruleset"
        )
        return self._worded(part, entry, Scope())

    def removed(self, entry: Entry) -> p.Part:
        """It keeps its names, and a rule its text, if they have no placeholders to check."""
        is_rule = entry.declaration.kind in ("rule", "case", "adjust", "effect")
        names = tuple(
            line
            for line in entry.declaration.words
            if (facet_of(line) in NAMING_FACETS or (is_rule and facet_of(line) == "text"))
            and all(isinstance(piece, str) for text in line.texts for piece in text)
        )
        words = self._words.check(entry.declaration.kind, names, Scope())
        return p.Part(**identity(entry), words=words, translations=self._words.catalogues)

    def requirement(self, entry: Entry) -> None:
        line, definitions = entry.declared_as(tree.Requires), self._definitions
        condition = definitions.expressions.typed(line.condition, BOOL, Scope())
        if not definitions.fixed(condition, "a requirement"):
            words = self._words.check("requires", line.words, Scope())
            pieces = [x for line in words if line.language == "en" for x in line.texts[0]]
            reason = "".join(x if isinstance(x, str) else str(x.constant) for x in pieces)
            raise Mistake(
                f"`{entry.file.name.text}` does not fit these rules: "
                + (reason or f"it requires `{line.name.text}`"),
                condition.span,
                "Leave it out, or play it at a table that it fits.",
            )

    def _worded(self, part: p.Part, entry: Entry, scope: Scope) -> p.Part:
        value = part.value if isinstance(part, p.Define | p.Case) else None
        if isinstance(part, p.Option):
            value = e.Constant(part.type, part.name_span, part.value, part.name)
        elif isinstance(part, p.State):
            value = e.StateValue(part.type, part.name_span, part.name)
        words = self._words.check(part.kind, entry.declaration.words, scope, value)
        worded = evolve(part, words=words, translations=self._words.catalogues)
        self._words.warn_of_typed_numbers(worded)
        return worded

    def _with_members(self, part: p.Part, scope: Scope) -> p.Part:
        def worded(members: tuple[p.Part, ...], kind: str, scope: Scope) -> tuple[p.Part, ...]:
            entries = {it.declaration.name.text: it for it in self._names.owned(kind, part.name)}
            return tuple(
                self._worded(member, entries[member.name], scope)
                if member.name in entries
                else member
                for member in members
            )

        members = {}
        if isinstance(part, p.Define | p.Score):
            members["cases"] = worded(part.cases, "case", scope)
        if isinstance(part, p.Score):
            members["adjustments"] = worded(part.adjustments, "adjust", scope.having("points", INT))
        if isinstance(part, p.Move):
            members["arguments"] = worded(part.arguments, "argument", scope)
        return evolve(part, **members)  # type: ignore[arg-type]
