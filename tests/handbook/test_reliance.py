"""No sentence outlives a change in what its part does.

Changes are found by evaluating each part in positions of real play, with and without the variant.
That owes nothing to how the handbook finds them.
"""

import random
from itertools import product

import pytest
from attrs import evolve

from tarneeb_dsl import RulesError, resources
from tarneeb_dsl.compiler.possible_values import PossibleValues, one, sole
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.games.game import Game
from tarneeb_dsl.games.match import Match
from tarneeb_dsl.games.setup import set_up
from tarneeb_dsl.handbook.unasked_state import known_from
from tarneeb_dsl.loading import load_ruleset, ruleset_of
from tarneeb_dsl.model.cards import NONE, members
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.rules.uses import expressions_of
from tarneeb_dsl.model.types import BOOL, INT
from tarneeb_dsl.words.reliance import Reliance, is_bookkeeping
from tarneeb_dsl.words.warnings import word_warnings
from tests.handbook.reading import WORDS_LINE, outline_of, ruleset_from

SHIPPED = [
    it for it in resources.shipped_files() if "\nruleset " in "\n" + resources.shipped_text(it)
]


def sentences(ruleset):
    return {part.full_name: it.text for part, it in outline_of(ruleset).clause_of.items()}


def positions(ruleset):
    """Some states of a deal of random play, and the state that it leaves."""
    chance, match = random.Random(0), Match(ruleset, set_up(ruleset, 1, 0))
    game, states = Game(match), []
    while game.turn is not None and not match.finished and len(states) < 200:
        states.append(list(match.state))
        game.apply(chance.choice(game.legal_moves()))
    states = [*states[::7], *filter(None, [match.finished])]
    return [known_from(it, ruleset, ruleset.model.state) for it in states]


def some_variables(expression, model):
    types = {it.name: it.type for it in expression.walk() if isinstance(it, e.Variable)}
    choices = {
        "seat": [0, 1],
        "team": [0, 1],
        "int": [2, 8],
        "card": members(model.table.deck)[::9],
    }
    for values in product(*(choices.get(it.base, [0])[:6] for it in types.values())):
        yield dict(zip(types, map(one, values), strict=True))


def spelt_out(model):
    """The defines of a named value for which one description gives every result."""
    found = set()
    for words in filter(None, (it.words_in("en") for it in model.parts)):
        calls = [it.value for it in words.placeholders if isinstance(it.value, e.Call)]
        for call in (it for it in calls if len(it.operands) == 1):
            given = {getattr(it.operands[0], "value", None) for it in calls if it.name == call.name}
            type = model.defines[call.name].parameters[0][1]
            if type.base == "symbol" and set(model.table.values_of(type)) - {NONE} <= given:
                found.add(call.name)
    return found


def changed_parts(before, after):
    """The described parts that a variant left alone, and that now behave otherwise.

    A define with a description, or with none to give, is taken as the variant has it: words speak
    of it by name, and its own clause says what it is. So is one that the book spells out.
    """
    old, new = before.model, after.model
    symbols = old.table.symbols
    if old.table.seats != new.table.seats or symbols != new.table.symbols[: len(symbols)]:
        return
    named = {it.name for it in new.defines.values() if it.is_described or is_bookkeeping(it)}
    named |= spelt_out(new)
    as_now, standing = PossibleValues(new), {it.full_name: it for it in new.parts}

    class AsBefore(PossibleValues):
        def of_define(self, define, known, variables):
            if define.name in named:
                return as_now.of_define(new.defines[define.name], known, variables)
            return super().of_define(define, known, variables)

    as_before = AsBefore(evolve(new, defines={**new.defines, **old.defines}))
    knowns = positions(after)

    def differs(was, now):
        as_before.start_afresh(), as_now.start_afresh()
        for known, variables in product(knowns, list(some_variables(was, new))[:8]):
            values = {
                sole(it.of(x, known, variables)) for it, x in ((as_before, was), (as_now, now))
            }
            if None not in values and len(values) > 1:
                return True
        return False

    for part in old.parts:
        twin, words = standing.get(part.full_name), part.words_in("en")
        is_told = isinstance(part, p.Rule | p.Case | p.Define) and part.kind != "advice"
        if is_told and twin and words and twin.words_in("en") and twin.span == part.span:
            is_reworded = twin.words_in("en").span != words.span
            if not is_reworded and any(map(differs, expressions_of(part), expressions_of(twin))):
                yield part.full_name


def stale_sentences(before, after):
    changed = list(changed_parts(before, after))
    old, new = (sentences(before), sentences(after)) if changed else ({}, {})
    return changed, [it for it in changed if old.get(it) and old[it] == new.get(it)]


def mutants(name):
    """The rules with one define that has no description made to give something else."""
    model = load_ruleset(name).model
    told = (it for it in model.parts if it.words_in("en") and it.kind in ("rule", "case", "define"))
    called = {
        x.name for it in told for y in expressions_of(it) for x in y.walk() if isinstance(x, e.Call)
    }
    for define in sorted(map(model.defines.get, called), key=lambda it: it.origin != name):
        if define.type in (INT, BOOL) and not define.is_described and not define.moves:
            parameters = ", ".join(it for it, _ in define.parameters)
            text = " ".join(define.value.span.text.split())
            value = f"({text}) + 1" if define.type == INT else f"not ({text})"
            head = f"{define.name}({parameters})" if parameters else define.name
            yield define.name, f"ruleset mutant extends {name}\nreplace define {head} = {value}\n"


def test_the_search_finds_a_stale_sentence_if_reliance_is_switched_off(monkeypatch):
    mutant = ruleset_from("ruleset mutant extends hokm\nreplace define shut_out = true\n")
    assert stale_sentences(load_ruleset("hokm"), mutant) == (["define kot"], [])
    monkeypatch.setattr(Reliance, "changes", lambda *_: [])
    assert stale_sentences(load_ruleset("hokm"), mutant)[1] == ["define kot"]


@pytest.mark.long
@pytest.mark.parametrize("name", SHIPPED)
def test_no_sentence_outlives_a_change_in_its_part(name):
    ruleset = load_ruleset(name)
    base = load_ruleset(ruleset.model.standard_game.name)
    wordless = WORDS_LINE.sub("", resources.shipped_text(name).split("\nexample ")[0] + "\n")
    pairs = [(base, ruleset)] if base is not ruleset else []
    texts = [(base, wordless)] if pairs and "words for" not in wordless else []
    ordered = sorted(dict(mutants(name)).items())
    chosen = random.Random(name).sample(ordered, min(len(ordered), 1 if pairs else 4))
    for before, text in [*texts, *((ruleset, text) for _, text in chosen)]:
        try:
            after = ruleset_of([Source("mutant.rules", text)])
            assert stale_sentences(before, after)[1] == [], text
        except RulesError:  # A mutant may not load, or may leave a player without a move.
            continue
    for before, after in pairs:
        assert stale_sentences(before, after)[1] == []


@pytest.mark.long
@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_book_has_no_mark_and_no_source(name):
    ruleset = load_ruleset(name)
    assert word_warnings(ruleset.model) == []
    outline = outline_of(ruleset, "ar")
    assert not outline.warnings
    assert not [it for it in outline.clause_of.values() if "⚠" in it.text + it.ruling or it.source]
