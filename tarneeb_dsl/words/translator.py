"""Speaks of one ruleset in one language."""

from __future__ import annotations

from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.words.sentences import account
from tarneeb_dsl.words.vocabulary import Vocabulary, capitalised, is_rank, sorted_hand

__all__ = ["Translator", "capitalised", "is_rank", "sorted_hand"]


class Translator(Vocabulary):
    """A vocabulary that can also put a whole part into a sentence."""

    def describe(self, part: p.Part) -> str:
        """What a part says, in a sentence: its own words, or else ones made from the rule."""
        told = account(part, self)
        if told.how == "source":
            return self.any_words(part) or self.grammar.isolated(" ".join(told.text.split()))
        if told.how == "made" and isinstance(part, p.Conditional):
            beaten = (self.model.part(name, part.kind) for name in part.overrides)
            notices = (
                self.say("overriding", name=self.name_in_a_sentence(it)) for it in beaten if it
            )
            return " ".join([told.text, *notices])
        return told.text
