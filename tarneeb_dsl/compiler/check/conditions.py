"""Checks what conditional parts share (`when`, `overrides`, `after`), and cases."""

from __future__ import annotations

from typing import Any

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.check import ordering
from tarneeb_dsl.compiler.check.conversions import narrowed
from tarneeb_dsl.compiler.check.expressions import ExpressionChecker
from tarneeb_dsl.compiler.check.names import identity
from tarneeb_dsl.compiler.check.scope import Scope
from tarneeb_dsl.compiler.merge.parts import Entry
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.syntax.tree import Clause
from tarneeb_dsl.diagnostics import AlreadyReported, DiagnosticLog, Mistake
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import BOOL, Type


class ConditionChecker:
    """Checks the clauses and cases that conditional parts share."""

    def __init__(self, expressions: ExpressionChecker, report: DiagnosticLog) -> None:
        self._expressions, self._report = expressions, report
        self._names = expressions.context.names

    def all_of(self, clauses: list[Clause], scope: Scope) -> e.Expression | None:
        """Several lines of one kind must all hold."""
        whole = None
        for clause in clauses:
            assert clause.value
            line = self._expressions.typed(clause.value, BOOL, scope.assuming(whole))
            whole = e.Apply(BOOL, line.span, "and", (whole, line)) if whole else line
        return whole

    def each(self, binder: tree.Binder | None, scope: Scope) -> tuple[p.Each | None, Scope]:
        """The `for` of a part that is repeated, and the scope inside it."""
        if binder is None:
            return None, scope
        name = binder.name.text
        domain = self._expressions.domain(binder.domain, scope)
        return p.Each(name, domain), scope.having(name, domain.type.one)

    def fields(self, entry: Entry, scope: Scope, *kinds: str) -> tuple[dict[str, Any], Scope]:
        """The fields of a conditional part, and the scope in which its `when` holds.

        A mistake in the `when` is reported here, so that the rest of the part is checked too.
        """
        fields = identity(entry)
        keywords: tuple[tree.ClauseKeyword, ...] = ("overrides", "after")
        for keyword in keywords:
            with self._report.collecting():
                among = kinds or (entry.declaration.kind,)
                fields[keyword] = ordering.references(entry, keyword, among, self._names)
        with self._report.collecting():
            fields["when"] = self.all_of(entry.declaration.clauses_of("when"), scope)
            return fields, scope.assuming(fields["when"])
        return fields, scope.forgiving()

    def cases(self, kind: str, owner: str, scope: Scope, type: Type | None) -> tuple[p.Case, ...]:
        entries = self._names.owned(kind, owner)
        if len(entries) > limits.CASES:
            place = entries[limits.CASES].declaration.name.span
            raise Mistake(f"a part has at most {limits.CASES} cases", place, "Use a `lookup`.")
        cases = []
        for entry in entries:
            with self._report.collecting():
                fields, inner = self.fields(entry, scope)
                written = entry.declared_as(tree.Case).value
                if type:
                    value = self._expressions.typed(written, type, inner)
                else:
                    value = narrowed(self._expressions.check(written, inner), inner)
                cases.append(p.Case(**fields, owner=owner, value=value))
        if len(cases) < len(entries):
            raise AlreadyReported
        return tuple(ordering.as_stated(cases))
