"""Moves as a person at the table types them, and how to offer them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby, pairwise, product

from tarneeb_dsl.app.play.protocol import Refused
from tarneeb_dsl.app.play.spelt_out import SpeltOut
from tarneeb_dsl.app.play.table import LegalMove
from tarneeb_dsl.app.values import Value
from tarneeb_dsl.compiler.machine.program import Ask
from tarneeb_dsl.games.refusals import refusal
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import CARDS, SUITS, members
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.spelling import plain
from tarneeb_dsl.model.types import Type
from tarneeb_dsl.words.language import FALLBACK, language_named
from tarneeb_dsl.words.refusals import plainly
from tarneeb_dsl.words.translator import Translator

_FEW = 5
_ALIFS = str.maketrans("أإآة", "اااه")


def folded(text: str) -> str:
    """Without the differences that people do not mean: case, spaces, digits, hamzas."""
    return (
        "".join(plain(text).casefold().translate(_ALIFS).split()).replace("-", "").replace("_", "")
    )


class MoveReader:
    """Reads moves as people type them in one language, and says them back."""

    def __init__(self, ruleset: CompiledRuleset, translator: Translator) -> None:
        self._ruleset, self._translator, self._machine = ruleset, translator, ruleset.machine
        self._spellings: dict[int, list[dict[str, set[int]]]] = {}

    def read(self, typed: str, state: list[int], legal: int) -> int | Refused:
        """The one legal action that is meant, or why there is none. No text makes a forced move."""
        ruleset, translator, text = self._ruleset, self._translator, plain(typed).strip()[:200]
        ask = ruleset.interpreter.stopped_at(state)
        assert isinstance(ask, Ask)
        meant = self.meant(text, ask, legal) if text else members(legal)
        if len(meant) > 1:
            said = translator.listed([self.said(action) for action in meant[:6]], "or")
            phrase = "play.which" if text else "play.choose"
            return Refused("ambiguous", translator.say(phrase, moves=said))
        if meant and legal >> meant[0] & 1:
            return meant[0]
        spelt = ruleset.moves.spellings[meant[0]] if meant else self.with_name(text, ask)
        refused = refusal(ruleset, state, "".join(filter(str.isprintable, spelt)))
        words = plainly(refused, translator)
        if refused.rules:
            words = translator.say("play.refused", move=self.said(meant[0]), reason=words)
        if refused.reason == "unreadable":
            return Refused("unreadable", words)
        return Refused("illegal", words, tuple(rule.name for rule in refused.rules))

    def described(self, action: int) -> LegalMove:
        """An action with its spelling, its words and its arguments."""
        described = _describer_without_names(self._ruleset, self._translator.language)(action)
        names_a_player = any(it.type in ("seat", "team") for it in described.arguments)
        return self.described_afresh(action) if names_a_player else described

    def described_afresh(self, action: int) -> LegalMove:
        made, table = self._machine.actions[action], self._ruleset.table
        move = self._machine.moves[made.move]
        arguments = tuple(
            Value.of(table.to_plain(value, it.type), it.type, self._translator)
            for value, it in zip(made.arguments, move.arguments, strict=True)
        )
        spelling = str(self._ruleset.moves.spellings[action])
        term = self._translator.term(move)
        return LegalMove(spelling, move.name, self.said(action), term, arguments)

    def meant(self, text: str, ask: Ask, legal: int) -> list[int]:
        """The actions that the text could mean. A legal one hides any that is not.

        A move has its name, its term in the language, or the start of either. The name may be
        left out, and so may the suit of a card if that leaves no doubt.
        """
        if (exact := self._ruleset.moves.read(text)) is not None:
            return [exact]
        if found := self._meant_by(folded(text), ask, legal):
            return found
        readings = (self._meant_by(key, ask, legal) for key in self._spelt_out.shortened(text))
        return next(filter(None, readings), [])

    @cached_property
    def _spelt_out(self) -> SpeltOut:
        return SpeltOut([language_named(FALLBACK), self._translator.grammar], folded)

    def _meant_by(self, key: str, ask: Ask, legal: int) -> list[int]:
        tiers = zip(*map(self._spellings_of, ask.targets), strict=True)
        whole, begun, loose = ({a for it in tier for a in it.get(key, ())} for tier in tiers)
        for found in (whole, begun, loose):
            if allowed := sorted(action for action in found if legal >> action & 1):
                return allowed
            if found and found is not loose:
                return [min(found)]
        return []

    def with_name(self, text: str, ask: Ask) -> str:
        """Text that is no move, put so that the refusal can say what the move takes."""
        moves = [self._machine.moves[number] for number in ask.targets]
        first, _, rest = plain(text).strip().partition(" ")
        for move in moves:
            if folded(first) in self._names(move):
                return f"{move.name} {rest}".strip()
        numbered = [it for it in moves if it.arguments and it.arguments[0].type.base == "int"]
        return f"{numbered[0].name} {text}" if first.isdigit() and len(numbered) == 1 else text

    def _names(self, move: p.Move) -> set[str]:
        return self._with_and_without_article([move.name, self._translator.term(move)])

    def _with_and_without_article(self, words: Iterable[str]) -> set[str]:
        article, forms = self._translator.say("play.article"), {folded(word) for word in words}
        return forms | {form.removeprefix(article) for form in forms} - {""}

    def _forms(self, value: int, type: Type) -> set[str]:
        table, translator = self._ruleset.table, self._translator
        if type.base == "card":
            card = CARDS[value].casefold()
            forms = {it for c in (card, card[::-1]) for it in (c, c.replace("t", "10"))}
            if name := table.joker_name(CARDS[value]):
                forms |= self._with_and_without_article([name, translator.cards([CARDS[value]])])
            return forms
        words = [table.spell(value, type), translator.value(table.to_plain(value, type), type)]
        if type.base == "symbol" and value < len(SUITS):
            name = translator.say(f"suit.{SUITS[value]}")
            words += [name, name.removesuffix("s")]
        return self._with_and_without_article(words)

    def _spellings_of(self, number: int) -> list[dict[str, set[int]]]:
        if number in self._spellings:
            return self._spellings[number]
        move = self._machine.moves[number]
        names = self._names(move)
        starts = {name[:length] for name in names for length in range(1, len(name))}
        whole, begun, loose = self._spellings[number] = [{}, {}, {}]
        for action, made in self._machine.actions.items():
            if made.move != number:
                continue
            given = list(zip(made.arguments, move.arguments, strict=True))
            endings = {"".join(it) for it in product(*(self._forms(v, a.type) for v, a in given))}
            ranks = set()
            if len(given) == 1 and move.arguments[0].type.base == "card":
                rank = CARDS[made.arguments[0]].rank.casefold()
                ranks = {rank, rank.replace("t", "10")}
            for tier, heads, tails in (
                (whole, {*names, ""}, endings),
                (begun, starts, endings),
                (loose, {*names, ""}, ranks),
            ):
                for head, tail in product(heads, tails):
                    tier.setdefault(head + tail, set()).add(action)
        return self._spellings[number]

    def said(self, action: int) -> str:
        """An action in words."""
        made = self._machine.actions[action]
        move, to_plain = self._machine.moves[made.move], self._ruleset.table.to_plain
        given = zip(made.arguments, move.arguments, strict=True)
        return self._translator.move(move.name, [to_plain(value, it.type) for value, it in given])

    def cards_named(self, legal: int) -> set[str]:
        """The cards that any of these actions names."""
        cards = set()
        for made in map(self._machine.actions.__getitem__, members(legal)):
            for value, it in zip(
                made.arguments, self._machine.moves[made.move].arguments, strict=True
            ):
                if it.type.base == "card":
                    cards.add(str(CARDS[value]))
        return cards

    def offered(self, legal: int, hand: Sequence[str]) -> list[str]:
        """The legal moves in brief: each move once, with what it can take."""
        actions = self._machine.actions
        offers: list[str] = []
        for number, group in groupby(members(legal), lambda action: actions[action].move):
            move, own = self._machine.moves[number], list(group)
            columns = [
                sorted({*it}) for it in zip(*(actions[a].arguments for a in own), strict=True)
            ]
            if len(own) == 1 or (len(own) < _FEW and len(columns) > 1):
                offers += map(self.said, own)
                continue
            taken = (self._choices(*it, hand) for it in zip(columns, move.arguments, strict=True))
            offers.append(" ".join([self._translator.term(move), *taken]))
        return offers

    def _choices(self, values: Sequence[int], argument: p.Argument, hand: Sequence[str]) -> str:
        translator, type = self._translator, argument.type
        if type.base == "card" and all(CARDS[card] in hand for card in values):
            return translator.say("play.marked_card")
        said = [
            translator.value(self._ruleset.table.to_plain(value, type), type) for value in values
        ]
        steps = {after - before for before, after in pairwise(values)}
        if type.base == "int" and len(values) >= _FEW - 1 and len(steps) == 1:
            return f"{said[0]}–{said[-1]}" if steps == {1} else f"{said[0]}/{said[1]}/…/{said[-1]}"
        return " / ".join(said) if any(" " in it for it in said) else "/".join(said)


@lru_cache(maxsize=32)
def _describer_without_names(ruleset: CompiledRuleset, language: str) -> Callable[[int], LegalMove]:
    """It knows no player's name, so all tables share what it has described."""
    return cache(MoveReader(ruleset, Translator(ruleset.model, language)).described_afresh)
