"""The request and reply of the standings, and what answers it."""

from __future__ import annotations

from typing import Literal

from attrs import Factory, frozen

from tarneeb_dsl.app.rules_choice import checked_language
from tarneeb_dsl.app.score.export import ExportedFile, ExportFormat
from tarneeb_dsl.app.score.saving import Saved
from tarneeb_dsl.app.standings.ranking import RankedBy, Standing
from tarneeb_dsl.app.standings.table import StandingsTable
from tarneeb_dsl.store import Store


@frozen
class Rank:
    """Asks for the standings of some saved `sheets`, each under a name that the notes can use.

    `texts` are the user's rules files that they need. With a `format`, the reply has a `file`.
    """

    sheets: dict[str, str]
    by: RankedBy = "pairs"
    language: str = "en"
    texts: dict[str, str] = Factory(dict)
    format: ExportFormat | None = None
    kind: Literal["standings.rank"] = "standings.rank"


@frozen
class Standings:
    """The standings, best first. `table` has them in words, under a row of headings.

    `order` says how they are ranked.
    """

    title: str
    standings: tuple[Standing, ...]
    table: tuple[tuple[str, ...], ...]
    order: str
    notes: tuple[str, ...]
    file: ExportedFile | None
    kind: Literal["standings.table"] = "standings.table"


@frozen
class StandingsService:
    """Answers the request for standings."""

    _store: Store

    def handle(self, request: Rank) -> Standings:
        """The reply to one request."""
        sheets = (Saved.read(text, name) for name, text in request.sheets.items())
        store, language = self._store.with_texts(request.texts), checked_language(request.language)
        table = StandingsTable(sheets, store, request.by, language)
        return Standings(
            title=table.title,
            standings=tuple(table.standings),
            table=tuple(map(tuple, table.worded_rows())),
            order=table.order,
            notes=tuple(table.notes),
            file=table.printout().exported(request.format) if request.format else None,
        )
