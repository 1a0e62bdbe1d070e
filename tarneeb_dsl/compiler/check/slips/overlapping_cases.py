"""Warns of a variant's scoring case that can apply together with a case from another file."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import combinations

from tarneeb_dsl.compiler.check.slips.satisfiability import NeedsValue, Solver, Term, TooHard
from tarneeb_dsl.diagnostics import Diagnostic, Label
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import SCORING, RuleModel
from tarneeb_dsl.model.rules.through_defines import state_read

Evaluate = Callable[[e.Expression], int]


def overlapping_cases(model: RuleModel, files: Collection[str]) -> Iterator[Diagnostic]:
    """A warning for each case in these files that needs an `overrides`."""
    for score in model.scores:
        told: list[p.Case] = []
        for new in score.cases:
            if new.origin not in files or new.origin == score.origin:
                continue
            if (old := _CaseOverlaps(model, score).rival_of(new)) and old not in told:
                told.append(new)
                yield Diagnostic(
                    f"{new} can apply together with {old}, and a score takes only one case",
                    new.name_span,
                    f"Add `overrides {old.name}`, or narrow its `when`. "
                    "To add to the points, write an `adjust`.",
                    (Label(old.name_span, f"{old} can apply too"),),
                    "warning",
                )


class _CaseOverlaps:
    """Finds which cases of one score can apply together."""

    def __init__(self, model: RuleModel, score: p.Score) -> None:
        self._model, self._cases = model, score.cases
        self._conditions = [case.when for case in score.cases if case.when]
        self._invariants = [
            it.value
            for it in model.invariants
            if it.value
            and not (it.when or it.each)
            and (it.side is None or (it.side, it.beside) == ("before", SCORING))
        ]

    def rival_of(self, new: p.Case) -> p.Case | None:
        """A case from another file that can apply with this one, as far as can be told."""
        is_never_alone = False
        with suppress(TooHard):
            is_never_alone = not self._can_apply_alone(new)
        for old in self._cases:
            with suppress(TooHard):
                if old.origin != new.origin and self._can_both_apply(new, old, is_never_alone):
                    return old
        return None

    def _applies(self, case: p.Case, evaluate: Evaluate) -> bool:
        def holds(each: p.Case) -> bool:
            return each.when is None or bool(evaluate(each.when))

        return holds(case) and not any(holds(it) for it in self._cases if case.name in it.overrides)

    def _can_apply_alone(self, new: p.Case) -> bool:
        def is_alone(evaluate: Evaluate) -> bool:
            others = (self._applies(it, evaluate) for it in self._cases if it is not new)
            return self._applies(new, evaluate) and not any(others)

        return Solver(self._model, self._conditions, "logic").can_hold(is_alone)

    def _can_both_apply(self, new: p.Case, old: p.Case, is_never_alone: bool) -> bool:
        if old.name in new.overrides or new.name in old.overrides:
            return False
        solver = Solver(self._model, self._conditions, "sums")

        def both(evaluate: Evaluate) -> bool:
            # The invariants come first, to cut short values that no more terms could mend.
            if not all(holds for holds, _ in self._invariants_on(solver)):
                return False
            return self._applies(new, evaluate) and self._applies(old, evaluate)

        return solver.can_hold(both) and (is_never_alone or self._is_believable(solver))

    def _invariants_on(self, solver: Solver) -> Iterator[tuple[bool, set[Term]]]:
        """Whether each invariant holds that reads only terms with values, and which it reads."""
        for invariant in self._invariants:
            solver.read = set()
            with suppress(NeedsValue):
                yield bool(solver.evaluate(invariant)), solver.read

    def _is_believable(self, solver: Solver) -> bool:
        """Two terms that read the same state may be tied, in a way that only an invariant tells."""
        tied = [terms for _, terms in self._invariants_on(solver)]
        reads = {it: state_read(self._model.defines, [solver.terms[it]]) for it in solver.values}
        return all(
            reads[one].isdisjoint(reads[other]) or any({one, other} <= terms for terms in tied)
            for one, other in combinations(reads, 2)
        )
