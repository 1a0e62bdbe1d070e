"""Handbooks of rules given as text, for the tests of this folder."""

import re
import textwrap
from functools import cache

from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.handbook.document import Clauses, Table
from tarneeb_dsl.handbook.outline import Outline
from tarneeb_dsl.handbook.rendering import render
from tarneeb_dsl.handbook.variants import Variation
from tarneeb_dsl.loading import load_ruleset, ruleset_of
from tarneeb_dsl.words.translator import Translator

LANGUAGES = ["en", "ar", "fa"]
NINE = [
    *("tarneeb", "lebanese", "dealer_forced_bid", "forced_trump_lead", "egyptian", "long_suit"),
    *("hokm", "hokm_2p", "hokm_3p"),
]
WORDS_LINE = re.compile(r'^ +(en|ar|fa)( \w+)* ".*\n', re.MULTILINE)


def ruleset_from(text, **options):
    return ruleset_of([Source("ours.rules", textwrap.dedent(text).lstrip("\n"))], options)


@cache
def shipped(names, language="en", layout="handbook"):
    """`names` are joined by spaces."""
    return write(load_ruleset(*names.split()), language, layout)


def outline_of(ruleset, language="en"):
    return Outline(ruleset, Translator(ruleset.model, language), Variation(ruleset).is_new)


def markdown(document):
    return render(document, "md")


def blocks(document, type):
    return [it for section in document.sections for it in section.blocks if isinstance(it, type)]


def clauses(document):
    return [clause for block in blocks(document, Clauses) for clause in block.clauses]


def rules_text(document):
    told = (it for clause in clauses(document) for it in (clause, *clause.exceptions))
    return "\n".join(
        filter(None, (text for it in told for text in (it.text, it.ruling, it.source)))
    )


def score_table(document):
    return next(table for table in blocks(document, Table) if table.style == "figures")
