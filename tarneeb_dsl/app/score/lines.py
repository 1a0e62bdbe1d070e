"""Each line of a sheet in a few words, for the screen and for print."""

from __future__ import annotations

from functools import lru_cache

from tarneeb_dsl.app.score.entries import DealEntry, Incident
from tarneeb_dsl.app.score.sheet import Row
from tarneeb_dsl.app.score.wording import Wording
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.model.cards import NONE
from tarneeb_dsl.model.types import BOOL, SEAT, TEAM
from tarneeb_dsl.words.translator import capitalised


def remark(row: Row, wording: Wording) -> str:
    """What is unusual about a line, or "" for an ordinary deal."""
    if isinstance(row.entry, Incident):
        return _incident(row.entry, wording)
    return wording.say("lines.joint").join(_irregularities(row, row.entry, wording))


@lru_cache(maxsize=4096)
def line_text(row: Row, wording: Wording) -> str:
    """All that a line says but its points: the answers, and any remark."""
    said = [remark(row, wording)]
    if row.is_void:
        said.insert(0, wording.say("lines.void"))
    elif row.outcome:
        said.insert(0, _answers(row.outcome, wording))
    return capitalised(wording.say("lines.joint").join(filter(None, said)))


def line_summary(row: Row, wording: Wording) -> str:
    """The same, with the number of the deal if it is one."""
    text = line_text(row, wording)
    return wording.say("lines.deal", deal=row.deal, text=text) if row.deal else text


def _incident(incident: Incident, wording: Wording) -> str:
    said = wording.say(
        f"lines.{incident.kind}",
        side=wording.value(wording.table.team_of(incident.seat), TEAM),
        dealer=wording.value(incident.seat, SEAT),
    )
    if incident.reason:
        said = wording.say("lines.labelled", label=said, text=incident.reason)
    return capitalised(said)


def _irregularities(row: Row, entry: DealEntry, wording: Wording) -> list[str]:
    said = []
    if penalty := wording.ruleset.model.part(entry.penalty, "penalty"):
        term, side = (
            capitalised(wording.translator.term(penalty)),
            wording.value(entry.offender, TEAM),
        )
        said.append(wording.say("lines.offence", penalty=term, side=side))
    if entry.corrected:
        said.append(wording.say("lines.corrected", reason=entry.corrected))
    if row.mark:
        said.append(wording.say("lines.impossible" if row.outcome else "lines.uncounted"))
    return said


def _answers(outcome: Outcome, wording: Wording) -> str:
    """An answer of no or nobody goes without saying."""
    said = []
    for prompt, answer in outcome.answered:
        type, title = prompt.question.value.type, _title(prompt, wording)
        if type == BOOL:
            said += [title] if answer else []
        elif answer != NONE:
            text = wording.value(answer, type)
            said.append(wording.say("lines.labelled", label=title, text=text))
    return wording.translator.say("comma").join(said)


def _title(prompt: Prompt, wording: Wording) -> str:
    term, each = wording.translator.term(prompt.question), prompt.question.each
    if each is None or prompt.member is None:
        return term
    return f"{term} ({wording.value(prompt.member, each.domain.type.one)})"
