"""The result of one search, as data that can be told in any language."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from attrs import field, frozen

from tarneeb_dsl.analysis.verify.counterexamples import Counterexample
from tarneeb_dsl.analysis.verify.fault_text import fault_json, fault_text
from tarneeb_dsl.analysis.verify.findings import CLAIMS, Evidence
from tarneeb_dsl.analysis.verify.phrases import Code, Notice, Phrase, phrase
from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.words.language import FALLBACK
from tarneeb_dsl.words.translator import Translator

Status = Literal["fails", "holds", "little evidence", "not checked"]
_MARKS: dict[Status, str] = {
    "fails": "no",
    "holds": "ok",
    "little evidence": " ?",
    "not checked": "--",
}


@frozen
class Verification:
    """The result of verifying one ruleset.

    `waived` says why a claim was not put to the test, and `notes` what the whole search had to do
    without. `cut_short` is by the time limit, or by a request to stop.
    """

    model: RuleModel = field(repr=False)
    seed: int
    faults: tuple[Counterexample, ...]
    notices: tuple[Notice | Diagnostic, ...]
    evidence: Mapping[str, list[Evidence]]
    waived: Mapping[str, Phrase]
    notes: tuple[Phrase, ...]
    cut_short: bool

    @property
    def ok(self) -> bool:
        """Whether no fault was found."""
        return not self.faults

    @property
    def record(self) -> dict[str, Any] | None:
        """The record of the first fault that has one."""
        return next((fault.record for fault in self.faults if fault.play), None)

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """The warnings, in English."""
        return self.told_warnings(Translator(self.model))

    def told_warnings(self, translator: Translator) -> tuple[Diagnostic, ...]:
        """Those that came with loading the rules stay in English, as `check` gives them."""
        return tuple(it.told(translator) if isinstance(it, Notice) else it for it in self.notices)

    def status(self, claim: str) -> Status:
        """How a claim came out of the search."""
        if any(fault.claim == claim for fault in self.faults):
            return "fails"
        if not (evidence := self.evidence[claim]):
            return "not checked"
        is_enough = max(it.count for it in evidence) >= CLAIMS[claim]
        is_whole = claim == "scoring" and any(it.how == "every" for it in evidence)
        return "holds" if is_enough or is_whole else "little evidence"

    def note_on(self, claim: str, translator: Translator) -> str:
        """Why a claim was not checked, or not enough."""
        status = self.status(claim)
        if status == "little evidence":
            return phrase("little_evidence", least=CLAIMS[claim]).told(translator)
        if status != "not checked":
            return ""
        otherwise = "time" if self.cut_short else "stopped" if self.faults else "no_case"
        return self.waived.get(claim, phrase(f"waived.{otherwise}")).told(translator)

    def summary(self, translator: Translator) -> str:
        """The verdict in one line."""
        thin = [] if self.faults else [it for it in CLAIMS if self.status(it) == "little evidence"]
        counts = {"faults": len(self.faults), "warnings": len(self.notices), "thin": len(thin)}
        found = [] if self.faults else [phrase("summary.no_fault")]
        found += [phrase(f"summary.{key}", count=n) for key, n in counts.items() if n]
        key = "summary.cut_short" if self.cut_short else "summary.whole"
        names = Code(" + ".join(self.model.names))
        return phrase(key, rules=names, found=tuple(found), seed=self.seed).told(translator)

    def to_json(self, language: str = FALLBACK) -> dict[str, Any]:
        """The result as `verify --json` prints it."""
        translator = Translator(self.model, language)
        return {
            "ok": self.ok,
            "rules": list(self.model.names),
            "seed": self.seed,
            "cut_short": self.cut_short,
            "claims": [
                {
                    "claim": claim,
                    "text": phrase(f"claim.{claim}").told(translator),
                    "status": self.status(claim),
                    "checked": [
                        {"how": it.how, "count": it.count, "what": it.what.told(translator)}
                        for it in self.evidence[claim]
                    ],
                    "note": self.note_on(claim, translator),
                }
                for claim in CLAIMS
            ],
            "faults": [fault_json(fault, translator) for fault in self.faults],
            "warnings": [warning.to_json() for warning in self.told_warnings(translator)],
            "notes": [note.told(translator) for note in self.notes],
        }

    def _claim_lines(self, translator: Translator) -> Iterator[str]:
        for claim in CLAIMS:
            status, note = self.status(claim), self.note_on(claim, translator)
            yield f"  {_MARKS[status]}  {phrase(f'claim.{claim}').told(translator)}"
            lines = [phrase(it.how, count=it.count, what=it.what) for it in self.evidence[claim]]
            if status == "not checked":
                lines.append(phrase("not_checked", why=note))
            yield from (f"        {line.told(translator)}" for line in lines)
            if status == "little evidence":
                yield f"        {note}"

    def text(self, language: str = FALLBACK) -> str:
        """A search that found a fault stopped there, so it vouches for no claim."""
        translator = Translator(self.model, language)
        blocks = [fault_text(fault, translator) for fault in self.faults]
        blocks = blocks or ["\n".join(self._claim_lines(translator))]
        blocks += map(str, self.told_warnings(translator))
        blocks += (note.told(translator) for note in self.notes)
        return "\n\n".join([*blocks, self.summary(translator)])

    def __str__(self) -> str:
        return self.text()
