"""The answers to the rules' questions, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.table import Plain
from tarneeb_dsl.model.types import BOOL, SEATS
from tarneeb_dsl.words.translator import Voice, capitalised


def _member(prompt: Prompt, voice: Voice) -> str:
    if not prompt.question.each or prompt.member is None:
        return ""
    type = prompt.question.each.domain.type.one
    return voice.value(voice.book.table.to_plain(prompt.member, type), type)


def column_title(prompt: Prompt, voice: Voice) -> str:
    """A short heading for the answers to a question."""
    title, member = capitalised(voice.term(prompt.question)), _member(prompt, voice)
    return voice.say("handbook.labelled", label=title, text=member) if member else title


def answer_text(prompt: Prompt, answer: int, voice: Voice) -> str:
    type = prompt.question.value.type
    return voice.value(voice.book.table.to_plain(answer, type), type)


def _value(value: e.Expression, part: p.Part, outcome: Outcome, **variables: int) -> Plain:
    ruleset = outcome.ruleset
    found = ruleset.evaluator(value, part, *variables)(outcome.state, *variables.values())
    return ruleset.table.to_plain(found, value.type)


def statements(answered: Sequence[tuple[Prompt, int]], outcome: Outcome, voice: Voice) -> list[str]:
    """One for each question: its `phrase`, or else its term and its answers.

    The phrase of a yes-or-no question has a second text for a no.
    """

    def phrased(text: p.Text, prompt: Prompt) -> str:
        values = (it.value for it in text if isinstance(it, p.Placeholder))
        known = {
            it.span.text: _value(it, prompt.question, outcome, **prompt.variables) for it in values
        }
        return voice.fill(text, known)

    said, comma = [], voice.say("comma")
    for question, group in groupby(answered, lambda pair: pair[0].question):
        pairs = list(group)
        plain = (f"{_member(it, voice)} {answer_text(it, a, voice)}".strip() for it, a in pairs)
        text = voice.say("handbook.labelled", label=voice.term(question), text=comma.join(plain))
        forms = [int(question.value.type == BOOL and not answer) for _, answer in pairs]
        words = question.words_in(voice.language, "phrase")
        if words and max(forms) < len(words.texts):
            with suppress(Fault):
                chosen = zip(forms, pairs, strict=True)
                text = comma.join(phrased(words.texts[form], it) for form, (it, _) in chosen)
        said.append(text)
    return list(filter(None, said))


def special_cases(outcome: Outcome, voice: Voice) -> Iterator[str]:
    """The terms of the cases of defines that apply at the end of this deal."""
    for define in voice.book.defines.values():
        for case in define.cases if not (define.parameters or define.moves) else ():
            with suppress(Fault):
                if case.when and voice.words(case, "term") and _value(case.when, case, outcome):
                    yield voice.term(case)


def setting(start: Outcome, voice: Voice) -> str:
    """Who deals, and who has a role before any question is answered."""
    dealer = voice.seat(voice.book.table.seats - 1)
    said = [voice.say("handbook.setting", dealer=dealer), *_roles(start, voice)]
    return " ".join(map(capitalised, said))


def _roles(start: Outcome, voice: Voice) -> Iterator[str]:
    for role in voice.book.figures_of("role"):
        with suppress(Fault):
            if not role.when and not role.each and (seats := _value(role.value, role, start)):
                yield voice.say(
                    "handbook.role", role=voice.label(role), seat=voice.value(seats, SEATS)
                )
