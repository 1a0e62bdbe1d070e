"""Diagnostics and exceptions as messages."""

from __future__ import annotations

import json
from typing import Literal

from attrs import frozen

from tarneeb_dsl.app.json_messages import BadMessage
from tarneeb_dsl.diagnostics import Diagnostic, Span
from tarneeb_dsl.errors import RulesError, UsageError


@frozen
class Place:
    """A stretch of a rules text. Lines and columns count from 1, and `length` is in characters."""

    file: str
    line: int
    column: int
    length: int

    @staticmethod
    def of(span: Span) -> Place:
        """The place of a span."""
        return Place(span.source.path, span.line, span.column, span.end - span.start)


@frozen
class RelatedPlace:
    """A second place that bears on a problem."""

    message: str
    place: Place


@frozen
class Problem:
    """One diagnostic: what is wrong, where, and what to do about it."""

    severity: Literal["error", "warning"]
    message: str
    hint: str
    place: Place | None
    related: tuple[RelatedPlace, ...]

    @staticmethod
    def of(found: Diagnostic) -> Problem:
        """The diagnostic as plain data."""
        related = tuple(RelatedPlace(it.message, Place.of(it.span)) for it in found.labels)
        place = Place.of(found.span) if found.span else None
        return Problem(found.severity, found.message, found.hint, place, related)


@frozen
class Failure:
    """The reply to a request that could not be carried out.

    The `cause` is a `message` of the wrong shape, a `usage` such as an unknown name, a mistake
    in the `rules`, or an impossible `record`. For a fault in play, `record` is the JSON text of
    the match that leads to it.
    """

    cause: Literal["message", "usage", "rules", "record"]
    message: str
    problems: tuple[Problem, ...] = ()
    record: str | None = None
    kind: Literal["failure"] = "failure"

    @staticmethod
    def of(error: Exception) -> Failure:
        """The failure that a `BadMessage`, a `RulesError` or a `RecordError` stands for."""
        if not isinstance(error, RulesError):
            return Failure("message" if isinstance(error, BadMessage) else "record", str(error))
        return Failure(
            "usage" if isinstance(error, UsageError) else "rules",
            str(error),
            tuple(map(Problem.of, error.diagnostics)),
            json.dumps(error.record) if error.record else None,
        )
