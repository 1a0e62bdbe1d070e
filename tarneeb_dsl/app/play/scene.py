"""What one seat sees of the table."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from tarneeb_dsl.games import events as ev


@frozen
class Scene:
    """A masked state and the match's events up to it. With no `legal` move, the deal is over."""

    state: Sequence[int]
    events: Sequence[ev.Event]
    legal: int = 0
