"""A house rule may name any part of a shipped game, so each needs something to be called by.

The tests of the catalogues see to it that every such line is translated.
"""

import re

from tarneeb_dsl import resources
from tarneeb_dsl.compiler.translations.notation import facet_of
from tarneeb_dsl.disk.rulesets import read_source
from tarneeb_dsl.pipeline import parse
from tests.handbook.reading import WORDS_LINE

SAID_BY_FRAMES = {"winners", "next_dealer"}
ALWAYS_NAMED = ("state", "place", "move", "add")
RULES = ("rule", "move", "phase", "effect", "score", "case", "adjust", "question", "penalty")


def has_a_name(line):
    return any(facet_of(it) in ("phrase", "term") for it in line.words)


def used_by_rules(lines, named):
    """The declarations of a file that its rules use, rather than only its advice or its odds."""
    used = [it for it in lines if it.kind in RULES or it.name.text in named]
    for line in used:
        names = set(re.findall(r"\w+", WORDS_LINE.sub("", line.span.text + "\n")))
        used += [
            it for it in lines if it.kind == "define" and it.name.text in names and it not in used
        ]
    return used


def test_all_that_the_shipped_rules_use_has_a_phrase_or_a_term():
    files = [parse(read_source(path))[0] for path in resources.shipped_files().values()]
    defines = [it for file in files for it in file.declarations if it.kind == "define"]
    named = SAID_BY_FRAMES | {it.name.text for it in defines if has_a_name(it)}
    checked = [
        (file.name.text, line)
        for file in files
        for used in [used_by_rules(file.declarations, named)]
        for line in file.declarations
        if line.mode == "declare" and line.name.text not in SAID_BY_FRAMES
        if line.kind in ALWAYS_NAMED or (line.kind == "define" and line in used)
    ]
    assert len(checked) > 250
    assert [(file, line.name.text) for file, line in checked if not has_a_name(line)] == []
