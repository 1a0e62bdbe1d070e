"""Shortens a typed move whose end is spelt out in words, such as `king of hearts` to `kh`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import product

from tarneeb_dsl.model.cards import RANKS, SUITS
from tarneeb_dsl.words.language import Language


class SpeltOut:
    """The words for cards in some languages. Texts are compared in the form that `fold` gives."""

    def __init__(self, languages: list[Language], fold: Callable[[str], str]) -> None:
        self._fold, self._short = fold, dict[str, str]()
        self._plurals = {it.say("typed.plural") for it in languages} - {""}
        for language in languages:
            links, starts = {"", fold(language.say("typed.of"))}, {"", language.say("typed.the")}
            for rank in RANKS:
                short = rank.replace("T", "10").casefold()
                ranks = self._forms(language, short, *language.say(f"typed.rank.{rank}").split("|"))
                self._short |= dict.fromkeys(ranks, short)
                for suit in SUITS:
                    name = language.say(f"suit.{suit}")
                    suits = self._forms(language, suit, name, name.removesuffix("s"))
                    ways = (*product(starts, ranks, links, suits), *product(suits, ranks))
                    self._short |= dict.fromkeys(map("".join, ways), short + suit.casefold())

    def _forms(self, language: Language, *words: str) -> set[str]:
        forms = set(map(self._fold, words))
        return forms | {form.removeprefix(language.say("play.article")) for form in forms}

    def shortened(self, text: str) -> Iterator[str]:
        """Other readings of the text, folded, with the likeliest first."""
        words = text.split()
        for at in range(len(words)):
            if short := self._short.get(self._fold("".join(words[at:]))):
                yield self._fold("".join(words[:at])) + short
        key = self._fold(text)
        for ending in self._plurals:
            # Only a word has a plural: the `s` of `8s` is a suit.
            if re.search(rf"[^\W\d]{{3}}{re.escape(ending)}$", key):
                yield key.removesuffix(ending)
