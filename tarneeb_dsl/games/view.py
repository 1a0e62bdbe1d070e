"""The names under which pickles of release 0.1.0 look for a seat's view."""

from tarneeb_dsl.games.game import View
from tarneeb_dsl.games.snapshot import Beginning

__all__ = ["Beginning", "View"]
