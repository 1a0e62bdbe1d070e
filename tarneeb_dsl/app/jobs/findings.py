"""What the jobs find, as plain data. No text in it is wrapped, and a record is JSON text."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from tarneeb_dsl.analysis.intervals import Estimate
from tarneeb_dsl.analysis.verify.counterexamples import RuleRefusal
from tarneeb_dsl.analysis.verify.report import Status
from tarneeb_dsl.app.failures import Problem


@frozen
class DealtHand:
    """The cards that a seat is dealt."""

    seat: int
    cards: tuple[str, ...]


@frozen
class MadeMove:
    """A move, and the seat that makes it."""

    seat: int
    move: str


@frozen
class FoundFault:
    """A fault, with the hands that matter, the moves of its deal and the refusals at their end.

    `headline` says it to a player, and `problem` to whoever edits the rules. `record` is a match
    from the first deal.
    """

    claim: str
    kind: str
    headline: str
    problem: Problem
    hands: tuple[DealtHand, ...]
    moves: tuple[MadeMove, ...]
    refused: tuple[RuleRefusal, ...]
    story: tuple[str, ...]
    record: str | None


@frozen
class Checked:
    """So many cases of one sort were checked: `every` one that there is, or a sample."""

    how: Literal["every", "sampled"]
    count: int
    what: str


@frozen
class Claim:
    """Something that should be true of any rules, and how far it was `checked`."""

    claim: str
    text: str
    status: Status
    checked: tuple[Checked, ...]
    note: str


@frozen
class VerifyFindings:
    """What a search of one ruleset found. `notes` say what it had to do without."""

    ok: bool
    cut_short: bool
    summary: str
    notes: tuple[str, ...]
    claims: tuple[Claim, ...]
    faults: tuple[FoundFault, ...]
    warnings: tuple[Problem, ...]
    kind: Literal["verify"] = "verify"


@frozen
class Combination:
    """How some variants fare together."""

    variants: tuple[str, ...]
    status: Literal["works", "conflict", "breaks"]
    reason: str
    search: VerifyFindings | None


@frozen
class FamilyFindings:
    """What the searches of a family of variants found."""

    ok: bool
    cut_short: bool
    combinations: tuple[Combination, ...]
    kind: Literal["family"] = "family"


@frozen
class ChangedPart:
    """A part that differs, in the words of each side. A side that lacks it has none."""

    name: str
    a: str
    b: str


@frozen
class FoundDifference:
    """Changed parts, and the `position` that shows them, if one was found."""

    parts: tuple[ChangedPart, ...]
    position: tuple[str, ...]
    record: str | None


@frozen
class DiffFindings:
    """How two rulesets differ. `beside_play` names changed parts that cannot affect play."""

    differs_in_play: bool
    cut_short: bool
    differences: tuple[FoundDifference, ...]
    beside_play: tuple[str, ...]
    deals: int
    kind: Literal["diff"] = "diff"


@frozen
class Statistic:
    """A figure for each ruleset, and its difference from the first. It may be `within` another."""

    section: str
    key: str
    label: str
    within: str
    form: Literal["share", "rate", "mean", "edge"]
    estimates: tuple[Estimate | None, ...]
    differences: tuple[Estimate | None, ...]


@frozen
class SimulationFindings:
    """The figures of the `trials` that were played, and the title of each of their sections."""

    trials: int
    cut_short: bool
    figures: tuple[Statistic, ...]
    section_titles: dict[str, str]
    kind: Literal["simulation"] = "simulation"


Findings = VerifyFindings | FamilyFindings | DiffFindings | SimulationFindings
