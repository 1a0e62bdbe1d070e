"""Questions and answers in people's words: says them, reads them, and explains a refusal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from attrs import evolve

from tarneeb_dsl.app.score.choices import Impossible, answering, possible
from tarneeb_dsl.app.score.protocol import Choice
from tarneeb_dsl.games.outcomes import Outcome, Prompt
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import NONE, SUITS, read_card
from tarneeb_dsl.model.rules.parts import Question
from tarneeb_dsl.model.spelling import plain
from tarneeb_dsl.model.table import Plain
from tarneeb_dsl.model.types import SEAT, Type
from tarneeb_dsl.words.language import language_codes
from tarneeb_dsl.words.translator import Translator, capitalised

COMMANDS = ("undo", "sheet", "help", "quit")

_NUMBER = re.compile(r"([-+]?[0-9]{1,9})(?:[.,٫]00?)?")
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,][0-9]{1,15})?e\+0[0-8]")
_ALEFS = str.maketrans("أإآ", "ااا")
_QUOTES = "'\"‘’“”„«» "
_MOST_LISTED = 7


class Refused(Exception):
    """An answer cannot be read or cannot be so. The text is for the person who gave it."""


class ImpossibleAnswer(Refused):
    """An answer was understood, but cannot be so."""

    def __init__(self, text: str, answer: int) -> None:
        super().__init__(text)
        self.answer = answer


def folded(text: str) -> str:
    """The form in which answers and the names of columns are compared."""
    words = plain(text).casefold().translate(_ALEFS).replace("_", " ").split()
    return " ".join(words).strip(_QUOTES).rstrip("?: ")


def loosely_folded(text: str) -> str:
    """Likewise, but a final teh marbuta may be typed as heh, as it often is in a name."""
    return folded(text).replace("ة", "ه")


def read_number(text: str) -> int | None:
    """A spreadsheet may write a whole number as 8.00 or 8E+00. But 8.000 may be thousands."""
    word = folded(text)
    if _SCIENTIFIC.fullmatch(word):
        number = float(word.replace(",", "."))
        return int(number) if number.is_integer() else None
    found = _NUMBER.fullmatch(word)
    return int(found[1]) if found else None


def quoted(text: str) -> str:
    """A user's text, made short and printable for a message."""
    shown = "".join(it for it in " ".join(text.split()) if it.isprintable() or it == "\u200c")
    return shown if len(shown) <= 40 else f"{shown[:40]}…"


class Wording:
    """The words of a score session.

    It speaks one language, and understands all of them.
    """

    def __init__(
        self, ruleset: CompiledRuleset, language: str = "en", names: Sequence[str] = ()
    ) -> None:
        self.ruleset, self.table = ruleset, ruleset.table
        self.translator = Translator(ruleset.model, language, names)
        self._synonyms: dict[str, set[str]] = {}
        self._spellings: dict[Type, dict[str, int]] = {}

    @cached_property
    def voices(self) -> list[Translator]:
        """A translator for each language."""
        return [Translator(self.ruleset.model, code) for code in language_codes()]

    def say(self, phrase: str, **values: object) -> str:
        """One of the phrases of `score`."""
        return self.translator.say(f"score.{phrase}", **values)

    def synonyms(self, word: str) -> set[str]:
        """The ways to type one of the fixed words, in any language."""
        if word not in self._synonyms:
            lists = (translator.say(f"score.words.{word}") for translator in self.voices)
            self._synonyms[word] = {folded(it) for words in lists for it in words.split("|")}
        return self._synonyms[word]

    def word(self, word: str) -> str:
        """The usual way to type a fixed word."""
        return self.say(f"words.{word}").split("|")[0]

    def value(self, value: int, type: Type) -> str:
        """An answer in words."""
        if value == NONE and type.base in ("seat", "team"):
            return self.word("nobody")
        return self.translator.value(self.table.to_plain(value, type), type)

    def choice(self, value: int, type: Type) -> Choice:
        """An answer as plain data and in words."""
        written = self.table.to_plain(value, type)
        assert written is None or isinstance(written, int | str), "an answer is one value"
        return Choice(written, self.value(value, type))

    def column(self, prompt: Prompt) -> str:
        """What a question is called in a file, whatever the language."""
        each = prompt.question.each
        if each is None or prompt.member is None:
            return prompt.question.name
        return f"{prompt.question.name} {self.table.spell(prompt.member, each.domain.type.one)}"

    def titles(self, question: Question) -> set[str]:
        """What a heading may call it: its term or fixed words in any language."""
        codes = {*language_codes(), *(it.language for it in question.words)}
        lines = (question.words_in(code, facet) for code in codes for facet in ("text", "term"))
        texts = (it.texts[0] for it in lines if it)
        fixed = (
            it for it in texts if all(isinstance(x, str) or x.constant is not None for x in it)
        )
        return {folded(self.translator.fill(it)) for it in fixed} - {""}

    def question(self, outcome: Outcome, prompt: Prompt) -> str:
        """A question in words, or by its name if it has none."""
        return self._words(outcome, prompt, "text") or self.column(prompt).replace("_", " ")

    def _words(self, outcome: Outcome, prompt: Prompt, facet: str) -> str:
        texts = (words.texts[0] for words in prompt.question.words if words.facet == facet)
        values: dict[str, Plain] = {}
        for text in texts:
            values |= outcome.evaluator.placeholders(prompt.question, prompt.variables, text)
        return self.translator.any_words(prompt.question, facet, values)

    def options(self, answers: Sequence[int], type: Type, *, roughly: bool = False) -> str:
        """Says what may be typed. If `roughly`, many spans of numbers are said as one."""
        known = [answer for answer in answers if answer != NONE]
        if type.base == "int":
            said = list(self._spans(known))
            if roughly and len(said) > _MOST_LISTED:
                said = [self.say("span", low=min(known), high=max(known))]
        elif type.base == "seat" and not self.translator.names:
            said = [self.translator.number(seat) for seat in known]
        elif type.base == "team" and not self.translator.names:
            said = [self._numbered(team, self.value(team, type)) for team in known]
        else:
            said = [self.value(answer, type) for answer in known]
        if NONE in answers:
            said.append(self.value(NONE, type))
        return self.translator.listed(said, "or")

    def _numbered(self, number: int, text: str) -> str:
        return self.say("numbered", number=number, text=text)

    def _spans(self, numbers: Sequence[int]) -> Iterator[str]:
        steps = {high - low for low, high in pairwise(numbers)}
        if len(numbers) > _MOST_LISTED and len(steps) == 1 and steps != {1}:
            yield self.say("stepped", low=numbers[0], high=numbers[-1], step=steps.pop())
            return
        starts = [n for n in numbers if n - 1 not in numbers]
        for low, high in zip(starts, (n for n in numbers if n + 1 not in numbers), strict=True):
            if high - low > 2:
                yield self.say("span", low=low, high=high)
            else:
                yield from map(self.translator.number, range(low, high + 1))

    def read(self, text: str, type: Type, *, shortened: bool = False) -> int | None:
        """The value meant. If `shortened`, the start of one word will do for it."""
        word = folded(text)
        number = self._counted(word) if type.base == "int" else read_number(text)
        if type not in self._spellings:
            self._spellings[type] = dict(self._ways_to_say(type, [*self.voices, self.translator]))
        spellings = self._spellings[type]
        if word in spellings:
            return spellings[word]
        if number is not None:
            if type.base in ("seat", "team") and 0 <= number < self.table.seats:
                return number if type.base == "seat" else self.table.team_of(number)
            fits = type.base == "int" or (type.base == "bool" and number in (0, 1))
            return number if fits else None
        if type.base == "card" and (card := read_card(word)) is not None:
            return card
        if type.optional and type.base in ("seat", "team") and word in self.synonyms("passed"):
            return NONE
        loosely = loosely_folded(word)
        if len(alike := {v for it, v in spellings.items() if loosely_folded(it) == loosely}) == 1:
            return alike.pop()
        if not (word and shortened):
            return None
        meant = {
            value for it, value in self._ways_to_say(type, [self.translator]) if it.startswith(word)
        }
        return meant.pop() if len(meant) == 1 else None

    def _counted(self, word: str) -> int | None:
        """A number in figures or in words, which may be followed by what it counts."""
        if (number := read_number(word)) is not None:
            return number
        bare = next((word.removesuffix(it) for it in self._nouns if word.endswith(it)), word)
        return self._number_words.get(bare, read_number(bare))

    @cached_property
    def _nouns(self) -> list[str]:
        """Each form of each noun that the rules count with, after a space."""
        names = [
            "point",
            "card",
            *(it.name for it in self.ruleset.model.parts if it.kind == "term"),
        ]
        forms = (form for voice in self.voices for name in names for form in voice.noun(name).forms)
        return sorted({f" {folded(form)}" for form in forms}, key=len, reverse=True)

    @cached_property
    def _number_words(self) -> dict[str, int]:
        data = (item for voice in self.voices for item in voice.grammar.data.items())
        lists = (words for key, words in data if key.startswith("grammar.spelt"))
        spelt = {folded(word): n for words in lists for n, word in enumerate(words) if n}
        return spelt | dict.fromkeys(self.synonyms("zero"), 0)

    def hint_of_names(self, text: str, type: Type) -> str:
        """A sentence to add to a refusal, if a file seems to name players that the sheet lacks."""
        is_a_name = type.base in ("seat", "team") and any(map(str.isalpha, text))
        if is_a_name and not self.translator.names and self.read(text, type) is None:
            return f" {self.say('give_names')}"
        return ""

    def _ways_to_say(self, type: Type, voices: list[Translator]) -> Iterator[tuple[str, int]]:
        """Of two values with one spelling, the later is meant."""
        if type.optional:
            yield from ((it, NONE) for it in self.synonyms("nobody"))
            yield from ((it, NONE) for it in self.synonyms("no") if len(it) > 1)
        if type.base == "bool":
            yield from ((it, 0) for it in self.synonyms("no") | self.synonyms("nobody"))
            yield from ((it, 1) for it in self.synonyms("yes"))
        if type.base not in ("seat", "team", "symbol"):
            return
        for value in self.table.values_of(type):
            written = self.table.to_plain(value, type)
            for translator in voices:
                said = [translator.value(written, type), str(written)]
                if type.base == "team":
                    said += [translator.value(seat, SEAT) for seat in self.table.seats_of(value)]
                elif written in list(SUITS):
                    said.append(translator.say(f"suit.{written}"))
                yield from ((folded(it), value) for it in said)

    def answered(
        self, outcome: Outcome, prompt: Prompt, text: str, *, shortened: bool = False
    ) -> Outcome:
        """The deal with this answer in it. Raises `Refused`."""
        type = prompt.question.value.type
        answer = self.read(text, type, shortened=shortened)
        if answer is None:
            problem = self.say("unreadable", text=quoted(text)) if text else self.say("unanswered")
        elif isinstance(following := answering(outcome, prompt, answer), Impossible):
            problem = self._reason(prompt, answer, following)
        else:
            return following
        answers = [answer for answer, _ in possible(outcome, prompt)]
        hint = self.say("possible", options=self.options(answers, type))
        problem = f"{problem} {hint}" if answers else problem
        raise Refused(problem) if answer is None else ImpossibleAnswer(problem, answer)

    def _reason(self, prompt: Prompt, answer: int, blame: Impossible) -> str:
        """A question's note says in words what its `must` asks for."""
        question = blame.prompt.question
        if answer not in prompt.answers:
            reason = self.say("out_of_range")
        else:
            reason = self._against_play(blame, answer) if blame.prompt is prompt else ""
        if not (reason := reason or self._words(blame.outcome, blame.prompt, "note")):
            condition = " ".join(question.must.span.text.split()) if question.must else ""
            isolated = self.translator.grammar.isolated(condition)
            reason = self.say("must", condition=isolated) if condition else self.say("no_way_on")
        said = self.value(answer, prompt.question.value.type)
        if answer == NONE:
            said = self.say("cited", text=capitalised(said))
        return capitalised(self.say("impossible", answer=said, reason=reason))

    def _against_play(self, blame: Impossible, answer: int) -> str:
        """Why the rules of play forbid an answer that its question accepts, or else ""."""
        unchecked = evolve(blame.outcome, checks_calls=False)
        if (following := unchecked.answer(blame.prompt, answer)) is None:
            offence = unchecked.offence
            is_played = evolve(unchecked, offence=None).answer(blame.prompt, answer)
            return self.say("must_be_played") if offence and is_played else ""
        rules = map(self.translator.describe, following.rules_against())
        return " ".join([self.say("against_play"), *rules])
