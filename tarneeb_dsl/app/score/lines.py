"""Each line of a sheet in a few words, for the screen and for print."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from tarneeb_dsl.app.score.columns import Columns
from tarneeb_dsl.app.score.entries import DealEntry, Incident
from tarneeb_dsl.app.score.sheet import Row
from tarneeb_dsl.app.score.wording import Wording, quoted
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
        said.insert(0, _answers(row.outcome.answered, wording))
    elif isinstance(row.entry, DealEntry):
        said.insert(0, _written_answers(row.entry, wording))
    return capitalised(wording.say("lines.joint").join(filter(None, said)))


def line_summary(row: Row, wording: Wording) -> str:
    """The same, with the number of the deal if it is one."""
    text = line_text(row, wording)
    return wording.say("lines.deal", deal=row.deal, text=text) if row.deal else text


def unfinished_deal_text(outcome: Outcome, wording: Wording) -> str:
    """What has been said so far of a deal that is not on the sheet yet."""
    said = [_answers(outcome.answered, wording)]
    if outcome.offence:
        said.append(_offence(outcome.offence, wording))
    return capitalised(wording.say("lines.joint").join(filter(None, said)))


def _offence(offence: Offence, wording: Wording) -> str:
    term = capitalised(wording.translator.term(offence.penalty))
    side = _side(offence.offender, offence.player, wording)
    return wording.say("lines.offence", penalty=term, side=side)


def _side(team: int, player: int | None, wording: Wording) -> str:
    side = wording.value(team, TEAM)
    if player is None:
        return side
    name = _isolated(wording.value(player, SEAT), wording)
    return wording.say("lines.player_of", player=name, side=_isolated(side, wording))


def _incident(incident: Incident, wording: Wording) -> str:
    said = wording.say(
        f"lines.{incident.kind}",
        side=_side(wording.table.team_of(incident.seat), incident.player, wording),
        dealer=wording.value(incident.seat, SEAT),
    )
    if incident.reason:
        said = wording.say("lines.labelled", label=said, text=_isolated(incident.reason, wording))
    return capitalised(said)


def _isolated(text: str, wording: Wording) -> str:
    return wording.translator.grammar.isolated_user_text(text)


def replaced_text(entry: DealEntry, wording: Wording) -> str:
    """What a deal said before each of its corrections, the latest first."""
    joint, said = wording.say("lines.joint"), []
    for old in reversed(entry.replaced):
        parts = [_written_answers(old, wording) or _written_answers(old, wording, in_full=True)]
        parts += _penalty_and_reason(old, wording)
        said.append(wording.say("lines.replaced", text=joint.join(filter(None, parts))))
    return joint.join(said)


def _written_answers(entry: DealEntry, wording: Wording, in_full: bool = False) -> str:
    """The answers of an entry that is not scored. One that cannot be read is shown as it is."""
    columns, answered, unread = Columns(wording), [], []
    for heading, value in entry.answers.items():
        prompt = columns.named(heading)
        answer = wording.read(str(value), prompt.question.value.type) if prompt else None
        if prompt and answer is not None:
            answered.append((prompt, answer))
        elif value != "":
            label, text = (_isolated(quoted(str(it)), wording) for it in (heading, value))
            unread.append(wording.say("lines.labelled", label=label, text=text))
    said = [_answers(answered, wording, in_full), *unread]
    return wording.translator.say("comma").join(filter(None, said))


def _penalty_and_reason(entry: DealEntry, wording: Wording) -> list[str]:
    said = []
    for penalty in wording.ruleset.model.penalties:
        if penalty.name == entry.penalty:
            said.append(_offence(Offence(penalty, entry.offender, entry.player), wording))
    if entry.corrected:
        said.append(wording.say("lines.corrected", reason=_isolated(entry.corrected, wording)))
    return said


def _irregularities(row: Row, entry: DealEntry, wording: Wording) -> list[str]:
    said = _penalty_and_reason(entry, wording)
    if entry.replaced:
        said.append(replaced_text(entry, wording))
    if row.mark:
        said.append(wording.say("lines.impossible" if row.outcome else "lines.uncounted"))
    return said


def _answers(
    answered: Iterable[tuple[Prompt, int]], wording: Wording, in_full: bool = False
) -> str:
    """No and nobody go without saying, unless `in_full`. A repeated question's go together."""
    comma, said = wording.translator.say("comma"), []
    told = [(prompt, answer) for prompt, answer in answered if in_full or _is_news(prompt, answer)]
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
    if type == BOOL and answer:
        return label
    text = _isolated(wording.value(answer, type), wording)
    return wording.say("lines.labelled", label=label, text=text)
