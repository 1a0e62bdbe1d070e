"""The handbook as plain lines, for reading at the table."""

from __future__ import annotations

from collections.abc import Iterator

from tarneeb_dsl.app.play.typed_moves import folded
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.handbook import document as d
from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.text_columns import tabulated


def rule_book(ruleset: CompiledRuleset, language: str, word: str = "") -> list[str]:
    """With a word, only the sections named by it and the rules that mention it."""
    document, wanted = write(ruleset, language, "handbook"), folded(word)
    lines = [] if wanted else [document.title, document.summary]
    for section in filter(None, [document.differences, *document.sections]):
        passages = [passage for block in section.blocks for passage in _passages(block)]
        if wanted not in folded(section.title):
            passages = [it for it in passages if wanted in folded(" ".join(it))]
        if passages:
            lines += ["", f"{section.number} {section.title}".strip()]
            lines += (line for passage in passages for line in passage)
    return lines


def _passages(block: d.Block) -> Iterator[list[str]]:
    match block:
        case d.Clauses():
            yield from (list(_clause(clause, "  ")) for clause in block.clauses)
        case d.Heading() | d.Paragraph():
            yield [f"  {block.text}"]
        case d.Items():
            yield from ([f"  - {item}"] for item in block.items)
        case d.Table(style="figures"):
            yield [f"  {line}" for line in tabulated([block.head, *block.rows], "  ", ">")]
        case d.Table():
            yield from ([f"  - {' · '.join(filter(None, row))}"] for row in block.rows)
        case d.Pictures():
            yield from ([f"  {line}" for line in it.lines] for it in block.pictures)


def _clause(clause: d.Clause, indent: str) -> Iterator[str]:
    said = (clause.number, clause.text, " ".join(clause.source.split()), clause.ruling)
    yield indent + " ".join(filter(None, said))
    for exception in clause.exceptions:
        yield from _clause(exception, indent + "  ")
