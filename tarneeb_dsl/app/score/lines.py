"""Each line of a sheet in a few words, for the screen and for print."""

from __future__ import annotations

import unicodedata
from functools import lru_cache
from itertools import groupby

from tarneeb_dsl.app.score.entries import DealEntry, Incident
from tarneeb_dsl.app.score.sheet import Row
from tarneeb_dsl.app.score.wording import Wording
from tarneeb_dsl.games.outcomes import Offence, Outcome, Prompt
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


def unfinished_deal_text(outcome: Outcome, wording: Wording) -> str:
    """What has been said so far of a deal that is not on the sheet yet."""
    said = [_answers(outcome, wording)]
    if outcome.offence:
        said.append(_offence(outcome.offence, wording))
    return capitalised(wording.say("lines.joint").join(filter(None, said)))


def _offence(offence: Offence, wording: Wording) -> str:
    term = capitalised(wording.translator.term(offence.penalty))
    return wording.say("lines.offence", penalty=term, side=wording.value(offence.offender, TEAM))


def _incident(incident: Incident, wording: Wording) -> str:
    said = wording.say(
        f"lines.{incident.kind}",
        side=wording.value(wording.table.team_of(incident.seat), TEAM),
        dealer=wording.value(incident.seat, SEAT),
    )
    if incident.reason:
        said = wording.say("lines.labelled", label=said, text=_isolated(incident.reason, wording))
    return capitalised(said)


def _isolated(text: str, wording: Wording) -> str:
    """A name or a reason in a script of the other direction must not reorder what is around it."""
    foreign = ("L",) if wording.translator.grammar.is_right_to_left else ("R", "AL")
    is_foreign = any(unicodedata.bidirectional(letter) in foreign for letter in text)
    return f"\u2068{text}\u2069" if is_foreign else text


def _irregularities(row: Row, entry: DealEntry, wording: Wording) -> list[str]:
    said = []
    for penalty in wording.ruleset.model.penalties:
        if penalty.name == entry.penalty:
            said.append(_offence(Offence(penalty, entry.offender), wording))
    if entry.corrected:
        said.append(wording.say("lines.corrected", reason=_isolated(entry.corrected, wording)))
    if row.mark:
        said.append(wording.say("lines.impossible" if row.outcome else "lines.uncounted"))
    return said


def _answers(outcome: Outcome, wording: Wording) -> str:
    """An answer of no or nobody goes without saying. Those of a repeated question go together."""
    comma, said = wording.translator.say("comma"), []
    told = [(prompt, answer) for prompt, answer in outcome.answered if _is_news(prompt, answer)]
    for question, answers in groupby(told, key=lambda it: it[0].question):
        term = wording.translator.term(question)
        items = comma.join(_answer(prompt, answer, wording) for prompt, answer in answers)
        said.append(f"{term} ({items})" if question.each else items)
    return comma.join(said)


def _is_news(prompt: Prompt, answer: int) -> bool:
    return bool(answer) if prompt.question.value.type == BOOL else answer != NONE


def _answer(prompt: Prompt, answer: int, wording: Wording) -> str:
    type, each = prompt.question.value.type, prompt.question.each
    if each is None or prompt.member is None:
        label = wording.translator.term(prompt.question)
    else:
        label = _isolated(wording.value(prompt.member, each.domain.type.one), wording)
    if type == BOOL:
        return label
    text = _isolated(wording.value(answer, type), wording)
    return wording.say("lines.labelled", label=label, text=text)
