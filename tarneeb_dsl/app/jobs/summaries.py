"""Turns the result of each sort of job into its findings."""

from __future__ import annotations

import json
from collections.abc import Sequence

from tarneeb_dsl.analysis.diff.comparison import Comparison, Difference
from tarneeb_dsl.analysis.diff.report import record_of
from tarneeb_dsl.analysis.diff.wording import PositionWording, change_in_words
from tarneeb_dsl.analysis.simulation.report import SimulationReport
from tarneeb_dsl.analysis.simulation.running import Sums
from tarneeb_dsl.analysis.verify.counterexamples import Counterexample
from tarneeb_dsl.analysis.verify.fault_text import in_plain_words, told_diagnostic
from tarneeb_dsl.analysis.verify.findings import CLAIMS
from tarneeb_dsl.analysis.verify.phrases import phrase
from tarneeb_dsl.analysis.verify.report import Verification
from tarneeb_dsl.analysis.verify.story import Prose, story
from tarneeb_dsl.app.failures import Problem
from tarneeb_dsl.app.jobs import findings
from tarneeb_dsl.app.jobs.verify import FamilyVerification
from tarneeb_dsl.app.play.names import named_seats
from tarneeb_dsl.words.language import language_named
from tarneeb_dsl.words.translator import Translator, capitalised


def of_verification(result: Verification, language: str) -> findings.VerifyFindings:
    """The claims, faults and warnings of one search, told with names for the seats."""
    names = named_seats((), result.model.table.seats, language)
    translator = Translator(result.model, language, names)
    claims = tuple(
        findings.Claim(
            claim,
            phrase(f"claim.{claim}").told(translator),
            result.status(claim),
            tuple(
                findings.Checked(it.how, it.count, it.what.told(translator))
                for it in result.evidence[claim]
            ),
            result.note_on(claim, translator),
        )
        for claim in CLAIMS
    )
    return findings.VerifyFindings(
        ok=result.ok,
        cut_short=result.cut_short,
        summary=result.summary(translator),
        notes=tuple(note.told(translator) for note in result.notes),
        claims=claims,
        faults=tuple(_fault(fault, translator) for fault in result.faults),
        warnings=tuple(map(Problem.of, result.told_warnings(translator))),
    )


def _fault(fault: Counterexample, translator: Translator) -> findings.FoundFault:
    return findings.FoundFault(
        claim=fault.claim,
        kind=fault.kind,
        headline=capitalised(in_plain_words(fault, translator).message),
        problem=Problem.of(told_diagnostic(fault, translator)),
        hands=tuple(findings.DealtHand(seat, cards) for seat, cards in fault.hands),
        moves=tuple(findings.MadeMove(seat, move) for seat, move in fault.moves),
        refused=fault.refused(translator),
        story=tuple(it.text if isinstance(it, Prose) else it for it in story(fault, translator)),
        record=json.dumps(fault.record) if fault.play else None,
    )


def of_family(result: FamilyVerification, language: str) -> findings.FamilyFindings:
    """Each combination, with its own search unless it did not load."""
    combinations = tuple(
        findings.Combination(
            it.variants,
            it.status,
            it.told_reason(language),
            of_verification(it.verification, language) if it.verification else None,
        )
        for it in result.pairings
    )
    return findings.FamilyFindings(result.ok, result.cut_short, combinations)


def of_comparison(result: Comparison, language: str) -> findings.DiffFindings:
    """Each difference, in the words of a language, with names for the seats."""
    names = named_seats((), max(it.table.seats for it in result.rulesets), language)

    def found(difference: Difference) -> findings.FoundDifference:
        parts = tuple(
            findings.ChangedPart(it.key[2], *change_in_words(it, result.rulesets, language))
            for it in difference.changes
        )
        if (evidence := difference.evidence) is None:
            return findings.FoundDifference(parts, (), None)
        record = record_of(evidence)
        position = tuple(PositionWording(evidence, language, names).lines())
        return findings.FoundDifference(parts, position, json.dumps(record) if record else None)

    return findings.DiffFindings(
        differs_in_play=result.differs_in_play,
        cut_short=result.cut_short,
        differences=tuple(map(found, result.differences)),
        beside_play=tuple(change.key[2] for change in result.others),
        deals=result.effort.deals,
    )


def of_sums(sums: Sums, names: Sequence[str], language: str) -> findings.SimulationFindings:
    """Every figure of a study, labelled in a language."""
    players = named_seats((), max(it.table.seats for it in sums.study.rulesets), language)
    sections = SimulationReport(sums, names, language, players).sections if sums.trials else {}
    figures = tuple(
        findings.Statistic(
            section,
            row.line.key,
            row.line.label,
            row.line.within,
            row.line.ratio.form,
            tuple(row.estimates),
            tuple(row.differences),
        )
        for section, rows in sections.items()
        for row in rows
    )
    titles = {name: language_named(language).say(f"sim_section_{name}") for name in sections}
    return findings.SimulationFindings(sums.trials, not sums.is_whole, figures, titles)
