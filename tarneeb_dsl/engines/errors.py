"""Why a fast engine cannot run here."""

from __future__ import annotations

from tarneeb_dsl.errors import UsageError


class NoFastEngine(UsageError):
    """The engine that was asked for cannot run these rules on this machine."""


class NoCompiler(NoFastEngine):
    """There is no C compiler, or none that works."""
