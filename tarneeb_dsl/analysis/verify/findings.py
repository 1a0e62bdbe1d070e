"""What `verify` claims of a ruleset, and what it holds against a claim."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from attrs import field, frozen

from tarneeb_dsl.analysis.explore.runs import Run
from tarneeb_dsl.analysis.explore.scripts import Script
from tarneeb_dsl.analysis.verify.phrases import Notice, Phrase, phrase
from tarneeb_dsl.compiler.machine.faults import Fault, FaultKind
from tarneeb_dsl.diagnostics import Diagnostic, Span
from tarneeb_dsl.games.advice import best_advised
from tarneeb_dsl.model.cards import members

CLAIMS = {
    "examples": 0,
    "invariants": 10_000,
    "legal": 10_000,
    "ends": 200,
    "cards": 200,
    "runs": 10_000,
    "scoring": 200,
    "winner": 30,
    "hidden": 30,
    "records": 3,
    "seats": 30,
}
"""Each claim, with the least sample that is evidence enough for it. Its words are a phrase."""

_CLAIM_AGAINST: dict[FaultKind, str] = {
    "invariant": "invariants",
    "stuck": "legal",
    "clash": "legal",
    "endless_loop": "ends",
    "endless_deal": "ends",
    "endless_match": "ends",
    "undealt": "cards",
    "overfull": "cards",
    "overdealt": "cards",
    "no_case": "scoring",
    "many_cases": "scoring",
}


@frozen
class Evidence:
    """So many cases of one sort were checked: `every` one that there is, or a sample."""

    how: Literal["every", "sampled"]
    count: int
    what: Phrase


@frozen
class Finding:
    """A fault as the search first meets it.

    `kind` is a `FaultKind` if the machine stopped with the `problem`, and otherwise names one of
    `verify`'s own. `script` leads to it, if any play does. `check` looks for it in another run.
    """

    claim: str
    kind: str
    problem: Diagnostic | Notice
    script: Script | None = None
    remarks: tuple[Phrase, ...] = ()
    check: Callable[[Run], Finding | None] | None = field(default=None, eq=False)

    def is_like(self, other: Finding) -> bool:
        """Whether both are the same fault, however play came to it."""
        same_place = self.problem.span == other.problem.span
        return self.claim == other.claim and (same_place or self.claim in ("ends", "seats"))


class Found(Exception):
    """The exception that ends a search with a finding."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.kind)
        self.finding = finding


def of_fault(kind: FaultKind, diagnostic: Diagnostic, *remarks: Phrase) -> Finding:
    """The finding of a fault at which the machine stopped."""
    return Finding(_CLAIM_AGAINST.get(kind, "runs"), kind, diagnostic, remarks=remarks)


def of_check(claim: str, kind: str, span: Span | None, /, **values: object) -> Finding:
    """The finding of one of `verify`'s own checks, whose words are the phrase `fault.KIND`."""
    return Finding(claim, kind, Notice(phrase(f"fault.{kind}", **values), span))


def failure(run: Run) -> Finding | None:
    """The fault that stopped a run."""
    if run.fault is None:
        return None
    if run.fault_kind != "endless_deal" and len(run.states) > len(run.actions):
        return advice_failure(run)  # The last move went well, so it was the choice of the next.
    claim = _CLAIM_AGAINST.get(run.fault_kind, "runs")
    return Finding(claim, run.fault_kind, run.fault, run.script, check=failure)


def advice_failure(run: Run) -> Finding | None:
    """The fault that the advice meets where a run stopped."""
    if len(run.states) > len(run.actions) and run.legals[-1]:
        try:
            best_advised(run.engine, run.states[-1].copy(), members(run.legals[-1]))
        except Fault as fault:
            remarks = (phrase("remark.in_advice"),)
            kind, problem = fault.site.kind, fault.diagnostic
            return Finding("runs", kind, problem, run.script, remarks, advice_failure)
    return None
