"""The answers to the rules' questions, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from tarneeb_dsl.compiler.machine.faults import Fault
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.through_defines import state_read
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.model.types import BOOL, SEATS
from tarneeb_dsl.words.subjects import scoring_parts
from tarneeb_dsl.words.translator import Translator, capitalised


def _member(prompt: Prompt, translator: Translator) -> str:
    if not prompt.question.each or prompt.member is None:
        return ""
    type = prompt.question.each.domain.type.one
    return translator.value(translator.model.table.to_plain(prompt.member, type), type)


def column_title(prompt: Prompt, translator: Translator) -> str:
    """A short heading for the answers to a question."""
    title, member = capitalised(translator.term(prompt.question)), _member(prompt, translator)
    return translator.say("handbook.labelled", label=title, text=member) if member else title


def answer_text(prompt: Prompt, answer: int, translator: Translator) -> str:
    """An answer in words."""
    type = prompt.question.value.type
    return translator.value(translator.model.table.to_plain(answer, type), type)


def statements(
    answered: Sequence[tuple[Prompt, int]], outcome: Outcome, translator: Translator
) -> list[str]:
    """One for each question: its `phrase`, or else its term and its answers.

    The phrase of a yes-or-no question has a second text for a no.
    """

    def phrased(text: p.Text, prompt: Prompt) -> str:
        known = outcome.evaluator.placeholders(prompt.question, prompt.variables, text)
        return translator.fill(text, known)

    said, comma = [], translator.say("comma")
    for question, group in groupby(answered, lambda pair: pair[0].question):
        pairs = list(group)
        plain = (
            f"{_member(it, translator)} {answer_text(it, a, translator)}".strip() for it, a in pairs
        )
        text = translator.say(
            "handbook.labelled", label=translator.term(question), text=comma.join(plain)
        )
        forms = [int(question.value.type == BOOL and not answer) for _, answer in pairs]
        words = question.words_in(translator.language, "phrase")
        if words and max(forms) < len(words.texts):
            with suppress(Fault):
                chosen = zip(forms, pairs, strict=True)
                text = comma.join(phrased(words.texts[form], it) for form, (it, _) in chosen)
        said.append(text)
    return list(filter(None, said))


def special_cases(outcome: Outcome, translator: Translator) -> Iterator[str]:
    """The terms of the cases of defines that apply at the end of this deal."""
    for define in translator.model.defines.values():
        for case in define.cases if not (define.parameters or define.moves) else ():
            with suppress(Fault):
                if (
                    case.when
                    and translator.words(case, "term")
                    and outcome.evaluator.plain(case.when, case)
                ):
                    yield translator.term(case)


def setting(start: Outcome, translator: Translator) -> str:
    """Who deals, if that matters, and who has a role before any question is answered."""
    model, said = translator.model, list(_roles(start, translator))
    asked = (it for part in model.questions for it in expressions_of(part))
    scored = (it for part in scoring_parts(model) for it in expressions_of(part))
    if "dealer" in state_read(model.defines, [*asked, *scored]):
        dealer = translator.seat(model.table.seats - 1)
        said.insert(0, translator.say("handbook.setting", dealer=dealer))
    return " ".join(map(capitalised, said))


def _roles(start: Outcome, translator: Translator) -> Iterator[str]:
    for role in translator.model.figures_of("role"):
        with suppress(Fault):
            if (
                not role.when
                and not role.each
                and (seats := start.evaluator.plain(role.value, role))
            ):
                yield translator.say(
                    "handbook.role",
                    role=translator.label(role),
                    seat=translator.value(seats, SEATS),
                )
