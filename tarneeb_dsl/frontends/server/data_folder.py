"""The folder in which a server keeps its tables. Only one server may use it at a time."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from tarneeb_dsl.errors import UsageError

DATABASE_FILE = "tables.sqlite"


def default_folder() -> Path:
    """The user's folder for data, which unlike the cache is not there to be cleared."""
    if os.path.isabs(chosen := os.environ.get("XDG_DATA_HOME", "")):
        base = Path(chosen)
    elif sys.platform == "win32":
        base = Path(os.environ.get("APPDATA") or Path.home())
    else:
        base = Path.home() / ".local" / "share"
    return base / "tarneeb-dsl"


@contextmanager
def locked_folder(chosen: Path | None, port: int) -> Iterator[Path]:
    """The chosen folder, or else the default one. If another server has that, one for this port."""
    candidates = [chosen] if chosen else [default_folder(), default_folder() / f"port-{port}"]
    for folder in candidates:
        if lock := _lock(folder):
            try:
                yield folder
            finally:
                lock.release()
            return
    problem = f"another server keeps its tables in {candidates[-1]}"
    raise UsageError.saying(problem, "Stop it, or choose another folder with --data.")


def _lock(folder: Path) -> FileLock | None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(folder / "server.lock")
        lock.acquire(timeout=0)
    except Timeout:
        return None
    except OSError as error:
        problem = f"cannot keep the tables in {folder}: {error.strerror or error}"
        raise UsageError.saying(problem, "Choose another folder with --data.") from None
    return lock
