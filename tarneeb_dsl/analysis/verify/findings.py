"""What `verify` claims of a ruleset, and what it holds against a claim."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from attrs import field, frozen

from tarneeb_dsl.analysis.verify.runs import Run
from tarneeb_dsl.analysis.verify.scripts import Script
from tarneeb_dsl.diagnostics import Diagnostic

CLAIMS = {
    "examples": "The examples hold",
    "invariants": "The invariants hold",
    "legal": "The player to move has a legal move",
    "ends": "Every deal ends",
    "cards": "No card is lost or doubled",
    "runs": "Nothing fails at run time",
    "scoring": "Exactly one case scores each outcome",
    "winner": "A match can be won, and ends with a winner",
    "hidden": "No view, legal move or advice depends on hidden cards",
    "records": "A record replays",
    "seats": "Turning the seats turns the result",
}

_TELLTALES = {
    "invariants": ("this does not hold",),
    "legal": ("no legal move", "`if able`"),
    "ends": ("never ends", "too many steps", "go on for ever"),
    "cards": ("has not been dealt", "only one card", "sets aside"),
    "scoring": ("in score `",),
}


@frozen
class Evidence:
    """So many cases of one sort were checked: `every` one that there is, or a sample."""

    how: Literal["every", "sampled"]
    count: int
    what: str


@frozen
class Finding:
    """A fault as the search first meets it.

    `script` leads to it, if any play does. `check` looks for it again in another run.
    """

    claim: str
    diagnostic: Diagnostic
    script: Script | None = None
    remarks: tuple[str, ...] = ()
    check: Callable[[Run], Finding | None] | None = field(default=None, eq=False)

    def is_like(self, other: Finding) -> bool:
        """Whether both are the same fault, however play came to it."""
        same_place = self.diagnostic.span == other.diagnostic.span
        return self.claim == other.claim and (same_place or self.claim in ("ends", "seats"))


class Found(Exception):
    """The exception that ends a search with a finding."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.diagnostic.message)
        self.finding = finding


def claim_against(fault: Diagnostic) -> str:
    """The claim that a fault disproves, judged by its message."""
    telling = (c for c, signs in _TELLTALES.items() if any(s in fault.message for s in signs))
    return next(telling, "runs")


def failure(run: Run) -> Finding | None:
    """The fault that stopped a run."""
    if run.fault is None:
        return None
    return Finding(claim_against(run.fault), run.fault, run.script, check=failure)
