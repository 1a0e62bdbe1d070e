"""The result of one search, as text and as plain data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from attrs import asdict, frozen

from tarneeb_dsl.analysis.verify.counterexamples import Counterexample
from tarneeb_dsl.analysis.verify.fault_text import fault_json, fault_text
from tarneeb_dsl.analysis.verify.findings import CLAIMS, Evidence
from tarneeb_dsl.diagnostics import Diagnostic


@frozen
class Verification:
    """The result of verifying one ruleset.

    `waived` says why a claim was not put to the test. `cut_short` is by the time limit.
    """

    names: tuple[str, ...]
    seed: int
    faults: tuple[Counterexample, ...]
    warnings: tuple[Diagnostic, ...]
    evidence: Mapping[str, list[Evidence]]
    waived: Mapping[str, str]
    cut_short: bool

    @property
    def ok(self) -> bool:
        """Whether no fault was found."""
        return not self.faults

    @property
    def record(self) -> dict[str, Any] | None:
        """The record of the first fault that has one."""
        return next((fault.record for fault in self.faults if fault.record), None)

    def status(self, claim: str) -> Literal["fails", "holds", "not checked"]:
        """How a claim came out of the search."""
        if any(fault.claim == claim for fault in self.faults):
            return "fails"
        return "holds" if self.evidence[claim] else "not checked"

    def to_json(self) -> dict[str, Any]:
        """The result as `verify --json` prints it."""
        return {
            "ok": self.ok,
            "rules": list(self.names),
            "seed": self.seed,
            "cut_short": self.cut_short,
            "claims": [
                {
                    "claim": claim,
                    "text": text,
                    "status": self.status(claim),
                    "checked": [asdict(it) for it in self.evidence[claim]],
                    "note": self.waived.get(claim, ""),
                }
                for claim, text in CLAIMS.items()
            ],
            "faults": [fault_json(fault) for fault in self.faults],
            "warnings": [warning.to_json() for warning in self.warnings],
        }

    def _claims(self) -> Iterator[str]:
        for claim, text in CLAIMS.items():
            yield f"  {'ok' if self.evidence[claim] else '--'}  {text}"
            for it in self.evidence[claim]:
                how = "every case:" if it.how == "every" else "sampled:"
                yield f"        {how:<11} {it.count:,} {it.what}"
            if not self.evidence[claim]:
                yield f"        not checked: {self.waived.get(claim, 'the time ran out')}"

    @property
    def summary(self) -> str:
        """The verdict in one line."""
        faults, warnings = len(self.faults), len(self.warnings)
        found = f"{faults} fault{'s' if faults > 1 else ''}" if faults else "no fault found"
        if warnings:
            found += f", {warnings} warning{'s' if warnings > 1 else ''}"
        cut = ", cut short by the time limit" if self.cut_short else ""
        return f"{' + '.join(self.names)}: {found} (seed {self.seed}{cut})"

    def __str__(self) -> str:
        """A search that found a fault stopped there, so it vouches for no claim."""
        blocks = [*map(fault_text, self.faults)] or ["\n".join(self._claims())]
        return "\n\n".join([*blocks, *map(str, self.warnings), self.summary])
