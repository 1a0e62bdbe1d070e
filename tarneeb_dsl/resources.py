"""Where the grammar, the shipped rulesets and the user's cache are."""

from __future__ import annotations

import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def shipped(name: str) -> Path:
    """`grammar` or `rulesets`: inside the package in a wheel, and beside it in a checkout."""
    return inside if (inside := _PACKAGE / name).is_dir() else _PACKAGE.parent / name


def cache() -> Path | None:
    """A folder that only this user can write to, or None if there is no such place."""
    try:
        if chosen := os.environ.get("XDG_CACHE_HOME"):
            base = Path(chosen)
        elif sys.platform == "win32":
            base = Path(os.environ.get("LOCALAPPDATA") or Path.home())
        else:
            base = Path.home() / ".cache"
        folder = base / "tarneeb-dsl"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        found = folder.stat()
    except (OSError, RuntimeError):
        return None
    if sys.platform != "win32" and (found.st_uid != os.getuid() or found.st_mode & 0o022):
        return None
    return folder if os.access(folder, os.W_OK) else None
