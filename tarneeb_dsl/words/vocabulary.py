"""Says the values, terms and written words of one ruleset in one language."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache

from tarneeb_dsl.model.cards import RANKS, SUIT_SIGNS, SUITS
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.rule_model import RuleModel
from tarneeb_dsl.model.table import Plain
from tarneeb_dsl.model.types import CARD, SEAT, Type
from tarneeb_dsl.words.language import FALLBACK, Noun, language_named
from tarneeb_dsl.words.order_of_play import OrderOfPlay
from tarneeb_dsl.words.reliance import Reliance
from tarneeb_dsl.words.score_wording import points_are_bad, score_unit

_SUIT_TERMS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_TERMS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_NEVER_NAMED = ("effect", "score", "note", "invariant", "advice", "tell", "display", "grid")
_SIGNS = dict(zip(SUITS, SUIT_SIGNS, strict=True))


def capitalised(text: str) -> str:
    """The text with a capital first letter."""
    return text[:1].upper() + text[1:]


def sorted_hand(cards: Sequence[str]) -> list[str]:
    """As a player holds them: jokers, then by suit, in alternate colours, and from the top."""
    return sorted(cards, key=lambda it: (it[0] != "X", "SHCD".index(it[1]), -RANKS.index(it[0])))


def is_rank(expression: e.Expression) -> bool:
    """Whether it is a rank written as a letter, such as `A`."""
    return isinstance(expression, e.Constant) and expression.name in set(RANKS[10:])


@lru_cache(maxsize=16)
def _reliance_of(model: RuleModel) -> Reliance:
    """What it has worked out holds for every language and every table."""
    return Reliance(model)


class Vocabulary:
    """The values, terms and written words of one ruleset in one language.

    `names` are what to call the seats, if not by their numbers. `numbered` gathers the parts that
    had to be called by a number.
    """

    def __init__(self, model: RuleModel, language: str = "en", names: Sequence[str] = ()) -> None:
        self.model, self.language, self.names = model, language, names
        self.grammar = language_named(language)
        self.numbered: dict[p.Part, str] = {}

    @cached_property
    def reliance(self) -> Reliance:
        """What tells which words a variant has outdated."""
        return _reliance_of(self.model)

    @cached_property
    def order(self) -> OrderOfPlay:
        """When in a deal each part is read."""
        return OrderOfPlay(self.model)

    @cached_property
    def score_unit(self) -> str:
        """The name of the noun that counts the score."""
        return score_unit(self.model)

    @cached_property
    def points_are_bad(self) -> bool:
        return points_are_bad(self.model)

    def line(self, part: p.Part, facet: str) -> p.Words | None:
        """A line of a part's words in this language, unless a variant has outdated it."""
        words = part.words_in(self.language, facet)
        return None if self.reliance.changes(part, words) else words

    def are_removed_moves(self, changes: Sequence[p.Part]) -> bool:
        """Whether nothing has changed but that some moves with a term can no longer be made."""
        return all(
            it.kind == "move" and it in self.model.removed and self.line(it, "term")
            for it in changes
        )

    def marked(self, text: str, changes: Sequence[p.Part]) -> str:
        """Words with the warning that the rules have changed since they were written."""
        if self.are_removed_moves(changes):
            names = [self.say("handbook.quoted", text=self.words(it, "term")) for it in changes]
            return self.say("outdated_move", text=text, moves=self.listed(names, "or"))
        return self.say("outdated", text=text)

    def current_words(self, part: p.Part, facet: str) -> str:
        """Words in any language, marked if a variant has outdated them."""
        text = self.any_words(part, facet)
        changes = self.reliance.changes(part, self._in_any_language(part, facet))
        return self.marked(text, changes) if changes else text

    def name_in_a_sentence(self, part: p.Part) -> str:
        """A part's term, or its name. A name in another script gives way to a number."""
        if words := self.line(part, "term") or self.line(part, "title"):
            return self.fill(words.texts[0])
        name = re.sub("[-_]", " ", part.name)
        if part.kind == "value" and (known := self.grammar.data.get(f"value_names.{name.lower()}")):
            return str(known)
        if not name.isascii() or not self.grammar.has_frame("numbered_other"):
            return name
        if part not in self.numbered:
            frame = self._numbering(part)
            nameless = self._nameless(frame)
            number = nameless.index(part.full_name) + 1 if part.full_name in nameless else 0
            self.numbered[part] = self.say(f"frame.{frame}", n=number)
        return self.numbered[part]

    def _numbering(self, part: p.Part) -> str:
        frame = f"numbered_{'case' if part.kind == 'adjust' else part.kind}"
        return frame if self.grammar.has_frame(frame) else "numbered_other"

    def _nameless(self, frame: str) -> list[str]:
        """The parts that share a numbering. The latest variant's come first."""
        files = [it.name for it in reversed(self.model.files)]
        parts = sorted(
            (*self.model.parts, *self.model.removed), key=lambda it: files.index(it.origin)
        )
        return [
            it.full_name
            for it in parts
            if self._numbering(it) == frame
            and it.kind not in _NEVER_NAMED
            and not self.line(it, "term")
            and not self.line(it, "title")
        ]

    def say(self, phrase: str, /, **values: object) -> str:
        """One of the fixed phrases of the language."""
        return self.grammar.say(phrase, **values)

    def listed(self, items: Sequence[str], joint: str = "and") -> str:
        return self.grammar.listed(items, joint)

    def number(self, number: int, signed: bool = False) -> str:
        return self.grammar.number(number, signed)

    def count(self, number: int, noun: str, *styles: str) -> str:
        """A number of a declared `term`, or of one of the language's own nouns."""
        return self.grammar.count(number, self.noun(noun), styles)

    def noun(self, name: str) -> Noun:
        part = self.model.part(name, "term")
        if part and (words := part.words_in(self.language, "term")):
            return Noun(tuple(map(self.fill, words.texts)), "".join(words.tags[:1]))
        if own := self.grammar.noun(name):
            return own
        borrowed = self._in_any_language(part, "term") if part else None
        forms = [self.fill(borrowed.texts[-1])] if borrowed else [name.replace("_", " ")]
        return Noun(tuple(forms * len(self.grammar["grammar.forms"])))

    def words(
        self, part: p.Part | None, facet: str = "text", values: Mapping[str, Plain] = {}
    ) -> str:
        """A part's words with their placeholders filled, or "" if it has none."""
        words = part and part.words_in(self.language, facet)
        return self.fill(words.texts[0], values) if words else ""

    def any_words(self, part: p.Part, facet: str = "text", values: Mapping[str, Plain] = {}) -> str:
        """Likewise, but in another language rather than not at all."""
        words = self._in_any_language(part, facet)
        if words is None:
            return ""
        if words.language == self.language:
            return self.fill(words.texts[0], values)
        return Vocabulary(self.model, words.language, self.names).fill(words.texts[0], values)

    def _in_any_language(self, part: p.Part, facet: str) -> p.Words | None:
        return (
            part.words_in(self.language, facet)
            or part.words_in(FALLBACK, facet)
            or next((words for words in part.words if words.facet == facet), None)
        )

    def label(self, part: p.Part, values: Mapping[str, Plain] = {}) -> str:
        """The words of a question, display, role, measure or odds. It is never empty."""
        return self.any_words(part, values=values) or self.term(part)

    def term(self, part: p.Part) -> str:
        """A part's short name. A case has none in another language, or one that is outdated."""
        if isinstance(part, p.Case):
            return self.name_in_a_sentence(part)
        return self.any_words(part, "term") or part.name.replace("_", " ")

    def title(self) -> str:
        roots = [file for file in self.model.files if file.name in self.model.names]
        roots = [it for it in roots if not self.reliance.is_superseded(it)] or [
            it for it in self.model.files if it.kind == "ruleset"
        ][:1]
        titles = (
            self.any_words(it, "title") or (it.name if it.kind == "ruleset" else "") for it in roots
        )
        return " + ".join(filter(None, titles)) or roots[0].name

    def fill(self, text: p.Text, values: Mapping[str, Plain] = {}) -> str:
        """`values` are those of the placeholders that vary, by their text."""
        return self.fill_with(text, lambda it: self._styled(it, values[it.value.span.text]))

    def fill_with(self, text: p.Text, varying: Callable[[p.Placeholder], str]) -> str:
        def said(piece: p.Placeholder) -> str:
            if piece.constant is None:
                return varying(piece)
            return self._styled(piece, self.model.table.to_plain(piece.constant, piece.value.type))

        return "".join(piece if isinstance(piece, str) else said(piece) for piece in text)

    def _styled(self, placeholder: p.Placeholder, value: Plain) -> str:
        type, styles = placeholder.value.type, placeholder.style
        if isinstance(value, list) and ("or" in styles or "named" in styles):
            say = self.named if "named" in styles else self.value
            return self.listed(
                [say(it, type.one) for it in value], "or" if "or" in styles else "and"
            )
        if type.base != "int" or not isinstance(value, int):
            return self.named(value, type) if "named" in styles else self.value(value, type)
        if "rank" in styles or is_rank(placeholder.value):
            return self.rank(value)
        if styles and styles[0] not in ("signed", "spelt"):
            return self.count(value, *styles)
        return self.grammar.count(value, None, styles)

    def value(self, value: Plain, type: Type) -> str:
        if value is None or isinstance(value, bool):
            return self.say("none" if value is None else "yes" if value else "no")
        if isinstance(value, list):
            if type.base == "seat" and len(value) > 1:
                return self._seats([seat for seat in value if isinstance(seat, int)])
            one = type.one
            said = [self.value(member, one) for member in value]
            return " ".join(said) if said and type.base == "card" else self.listed(said)
        if isinstance(value, str):
            if type.base == "card" and (name := self.model.table.joker_name(value)):
                joker = self.model.part(name, "joker")
                return self.term(joker) if joker else name
            if type.base == "card":
                return self.grammar.isolated(value[0].replace("T", "10") + _SIGNS[value[1]])
            added = self.model.part(value, "value")
            return _SIGNS.get(value) or (added and self.any_words(added, "term")) or value
        if type.base == "team":
            return self.value([*self.model.table.seats_of(value)], SEAT.set)
        if type.base == "seat":
            return self.names[value] if self.names else self.say("seat", number=value)
        return self.number(value)

    def _seats(self, seats: Sequence[int]) -> str:
        table = self.model.table
        is_team = list(seats) == list(table.seats_of(table.team_of(seats[0])))
        if self.names:
            listed = self.listed([self.names[seat] for seat in seats])
            return self.say("named_team", names=listed) if is_team else listed
        listed = self.listed([self.number(seat) for seat in seats])
        return self.say("team" if is_team else "seats", numbers=listed)

    def named(self, value: Plain, type: Type) -> str:
        """Like `value`, but a suit has its name before its sign."""
        said = self.value(value, type)
        if not (said and said in SUIT_SIGNS):
            return said
        return f"{self._own_term(_SUIT_TERMS[str(value)]) or self.say(f'suit.{value}')} {said}"

    def _own_term(self, name: str) -> str:
        """What this game's players call a suit or a rank, if it has a `term` of that name."""
        return self.words(self.model.part(name, "term"), "term")

    def rank(self, rank: int) -> str:
        is_named = 10 < rank < len(RANKS)
        if not is_named:
            return self.number(rank)
        return self._own_term(_RANK_TERMS.get(RANKS[rank], "")) or self.say(f"rank.{RANKS[rank]}")

    def seat(self, seat: int) -> str:
        return self.value(seat, SEAT)

    def cards(self, cards: Sequence[str]) -> str:
        return self.value([*cards], CARD.set)

    def move(self, name: str, arguments: Sequence[Plain]) -> str:
        move = self.model.moves[name]
        given = zip(arguments, move.arguments, strict=True)
        return " ".join(
            [self.term(move), *("?" if v is None else self.value(v, a.type) for v, a in given)]
        )
