"""The sessions and jobs that a front end has open, under names of its own choosing."""

from __future__ import annotations

from typing import Generic, TypeVar

from tarneeb_dsl.errors import UsageError

Session = TypeVar("Session")


class Sessions(Generic[Session]):
    """The open sessions of one sort. `noun` is what an error calls one."""

    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._open: dict[str, Session] = {}

    def open(self, name: str, session: Session) -> Session:
        """Keeps a session under a name that is not in use, and gives it back."""
        if name in self._open:
            raise UsageError.saying(f"the {self._noun} {name!r:.40} is open already")
        self._open[name] = session
        return session

    def __getitem__(self, name: str) -> Session:
        if name not in self._open:
            raise UsageError.saying(f"no {self._noun} called {name!r:.40} is open")
        return self._open[name]

    def close(self, name: str) -> Session:
        """Forgets a session, and gives it back."""
        session = self[name]
        del self._open[name]
        return session
