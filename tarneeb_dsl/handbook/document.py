"""A handbook as plain text in blocks. This is all that a template sees."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from attrs import define, field, frozen

from tarneeb_dsl.diagnostics import Diagnostic

Layout = Literal["handbook", "card", "sheet"]


@define(eq=False)
class Clause:
    """One rule. `source` is set when no sentence could be made of it, and `text` is then empty
    or in another language. `is_variant` marks what the standard game lacks."""

    text: str = ""
    source: str = ""
    ruling: str = ""
    exceptions: list[Clause] = field(factory=list)
    is_variant: bool = False
    number: str = ""


@frozen
class Clauses:
    """A block of numbered rules."""

    clauses: Sequence[Clause]
    kind: Literal["clauses"] = "clauses"


@frozen
class Heading:
    """A heading within a section."""

    text: str
    kind: Literal["heading"] = "heading"


@frozen
class Paragraph:
    """A block of running text."""

    text: str
    kind: Literal["paragraph"] = "paragraph"


@frozen
class Items:
    """A list with bullets."""

    items: Sequence[str]
    kind: Literal["items"] = "items"


@frozen
class Table:
    """A table with a row of headings.

    The cells of a table of `figures` are centred, and those of a `blank` one are written in.
    """

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    style: Literal["text", "figures", "blank"] = "text"
    kind: Literal["table"] = "table"


@frozen
class Picture:
    """A drawing.

    `lines` say the same in words, and `width` is its share of the page.
    """

    svg: str
    lines: Sequence[str]
    width: float


@frozen
class Pictures:
    """Drawings side by side."""

    pictures: Sequence[Picture]
    kind: Literal["pictures"] = "pictures"


Block = Clauses | Heading | Paragraph | Items | Table | Pictures


@frozen
class Section:
    """Blocks under a title.

    Only the sections of rules have a `number`.
    """

    title: str
    blocks: Sequence[Block]
    number: str = ""


@frozen(kw_only=True)
class Document:
    """A whole handbook, table card or score sheet."""

    layout: Layout
    language: str
    direction: str
    title: str
    summary: str
    differences: Section | None = None
    sections: Sequence[Section]
    warnings: Sequence[Diagnostic] = ()

    @property
    def length(self) -> int:
        """Roughly the room that its clauses and tables take, in letters."""
        blocks = [block for section in self.sections for block in section.blocks]
        clauses = [it for block in blocks if isinstance(block, Clauses) for it in block.clauses]
        told = [it for clause in clauses for it in (clause, *clause.exceptions)]
        rows = sum(len(block.rows) for block in blocks if isinstance(block, Table))
        return sum(len(it.text) + len(it.source) + 30 for it in told) + 100 * rows
