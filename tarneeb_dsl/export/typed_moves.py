"""The tables with which `kernel/typed_moves.h` reads what `Moves.read` reads in Python."""

from __future__ import annotations

import string
import unicodedata
from collections.abc import Iterable
from itertools import accumulate

from tarneeb_dsl.engines.kernels.kernel import Values
from tarneeb_dsl.games.moves import squeezed
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.cards import CARDS
from tarneeb_dsl.model.spelling import CHANGED_BY_PLAIN, plain
from tarneeb_dsl.model.table import Table


def typed_move_tables(ruleset: CompiledRuleset, actions: range) -> Values:
    """By the names that the kernel declares. `actions` has every number that a lane holds."""
    machine, spellings = ruleset.machine, ruleset.moves.spellings
    forms = [_forms(_card_spellings(card, ruleset.table)) for card in CARDS]
    numbers: dict[str, int] = {}

    def word_number(word: str) -> int:
        if word not in numbers:
            numbers[word] = len(forms)
            forms.append(_forms([word]))
        return numbers[word]

    firsts, words = [0] * len(actions), list[int]()
    for action, made in machine.actions.items():
        firsts[action], move = len(words), machine.moves[made.move]
        words.append(word_number(move.name))
        for value, argument in zip(made.arguments, move.arguments, strict=True):
            word = ruleset.table.spell(value, argument.type)
            words.append(
                value if argument.type.base == "card" and value >= 0 else word_number(word)
            )
        words.append(-1)
    jokers = (joker.name for joker in ruleset.table.jokers)
    folded = _folded_characters("".join([*numbers, *jokers]))
    return {
        "SPELLINGS": [spellings.get(action, "") for action in actions],
        "FOLDED_COUNT": len(folded),
        "FOLDED_FROM": list(folded),
        "FOLDED_TO": list(folded.values()),
        "FIRST_WORD": firsts,
        "WORDS": words,
        "FIRST_FORM": [0, *accumulate(map(len, forms))],
        "FORMS": [form for listed in forms for form in listed],
    }


def _card_spellings(card: str, table: Table) -> list[str]:
    spellings = [it for order in (card, card[::-1]) for it in (order, order.replace("T", "10"))]
    return [*spellings, table.joker_name(card) or card]


def _folded(character: str) -> str:
    return " " if plain(character).isspace() else squeezed(character)


def _forms(spellings: Iterable[str]) -> list[str]:
    """The kernel folds one character at a time, so accents may come joined or apart."""
    texts = (unicodedata.normalize(form, it) for it in spellings for form in ("NFC", "NFD"))
    return list(dict.fromkeys("".join(map(_folded, text)) for text in texts))


def _folded_characters(used: str) -> dict[str, str]:
    """The characters that stand for something else, given those that the moves use."""
    characters = {*string.printable, *CHANGED_BY_PLAIN, *used, *used.upper(), *used.lower()}
    return {it: _folded(it) for it in sorted(characters) if _folded(it) != it or it == " "}
