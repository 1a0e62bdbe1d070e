"""Mutated real files get a result or a diagnostic, and never another exception."""

import json
import random
import re
from contextlib import suppress

import pytest

from tarneeb_dsl import RecordError, RulesError, load
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.games.bots.registry import play_move, seat_bots
from tarneeb_dsl.games.rules import Rules
from tarneeb_dsl.loading import ruleset_of
from tarneeb_dsl.pipeline import format_source, parse
from tarneeb_dsl.resources import shipped_files
from tests.compiler.test_fmt import meaning
from tests.support import GAMES, play_randomly

TOKEN = re.compile(r'"[^"\n]*"|[\w-]+|\s+|.')
ODD = ["none", "{}", "0", "-1", "99999", "player", "the", "?", ":", "\n", "\t", "\x00", "٣", "XS"]
ODD += ["deck", "seats", "1..0", "move", "true", "{1, 2}", "top of stock", "score", "\u2028", "{"]
ODD_VALUES = [
    None,
    True,
    -1,
    10**30,
    1.5,
    "",
    "AS",
    "pass",
    [],
    [[]],
    {},
    {"hands": None},
    "\ud800",
]


def mutated(text, chooser):
    text = re.sub(r"(?m)^ +(ar|fa) .*\n|^#.*\n", "", text).split("\nexample")
    tokens = TOKEN.findall("\nexample".join(text[:2]))
    for _ in range(chooser.choice([1, 1, 1, 2, 5])):
        words = [at for at, token in enumerate(tokens) if re.match(r"\w", token)] or [0]
        at, how = chooser.choice(words), chooser.random()
        if how < 0.55:
            tokens[at] = tokens[chooser.choice(words)]
        elif how < 0.8:
            tokens[at] = chooser.choice(ODD)
        elif how < 0.9:
            tokens[chooser.randrange(len(tokens))] = ""
        else:
            rows = "".join(tokens).splitlines(keepends=True)
            row = rows.pop(chooser.randrange(len(rows)))
            rows.insert(chooser.randrange(len(rows) + 1), row * chooser.randrange(3))
            tokens = TOKEN.findall("".join(rows)) or [""]
    return "".join(tokens)


def try_rules(source):
    """Returns whether the rules were accepted."""
    if not parse(source)[1]:
        tidy = Source(source.path, format_source(source))
        assert meaning(parse(tidy)[0]) == meaning(parse(source)[0])
        assert format_source(tidy) == tidy.text
    try:
        ruleset = ruleset_of([source]).playable()
    except RulesError as error:
        assert all(it.span for it in error.diagnostics), str(error)
        assert str(error) and json.dumps([it.to_json() for it in error.diagnostics])
        return False
    with suppress(RulesError):
        game = Rules(ruleset).new_game(seed=1)
        bot = seat_bots("basic", 1, 1)[0]
        for _ in range(70):
            if not game.is_over:
                play_move(game, bot)
        json.dumps(game.view(0).to_json())
    return True


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 16))]
)
def test_mutated_rules(seed):
    chooser, paths = random.Random(seed), list(shipped_files().values())
    accepted = 0
    for _ in range(100 if seed else 40):
        text = mutated(chooser.choice(paths).read_text(), chooser)
        try:
            accepted += try_rules(Source("mutant.rules", text))
        except Exception as error:
            error.add_note(text)
            raise
    assert accepted < (100 if seed else 40)


def places_in(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in list(keys)[:8]:
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("name", GAMES[::4])
def test_mutated_records(name):
    rules, chooser = load(name), random.Random(name)
    text = json.dumps(play_randomly(rules.new_game(seed=1), 70).record())
    refused = 0
    for _ in range(60):
        record = json.loads(text)
        holder, key = chooser.choice(list(places_in(record)))
        if chooser.random() < 0.2:
            del holder[key]
        else:
            holder[key] = chooser.choice(ODD_VALUES)
        try:
            rules.replay(record)
        except RecordError:
            refused += 1
    assert refused > 20
