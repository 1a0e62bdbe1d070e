"""The package's own files: the grammar, the shipped rules, the phrases, and a cache for it.

Code beneath `disk` reads files only through this module, and none of them is a user's document.
"""

from __future__ import annotations

import functools
import os
import sys
from pathlib import Path

RULES_SUFFIX = ".rules"
TRANSLATIONS = "translations"
"""The folder beside rules files that holds their catalogues, as `LANGUAGE/NAME.po`."""

_PACKAGE = Path(__file__).resolve().parent


def shipped(name: str) -> Path:
    """A folder such as `rulesets`: inside the package in a wheel, and beside it in a checkout."""
    return inside if (inside := _PACKAGE / name).is_dir() else _PACKAGE.parent / name


def grammar() -> str:
    """The text of the language's grammar."""
    return (shipped("grammar") / "rules.lark").read_text(encoding="utf-8")


@functools.cache
def shipped_files() -> dict[str, Path]:
    """Every shipped ruleset and module, by name."""
    return {path.stem: path for path in sorted(shipped("rulesets").rglob(f"*{RULES_SUFFIX}"))}


def shipped_text(name: str) -> str:
    """The text of the shipped ruleset or module of this name."""
    return shipped_files()[name].read_text(encoding="utf-8")


def catalogue(rules_path: str, language: str) -> tuple[str, str] | None:
    """The path and the text of the gettext catalogue of a shipped rules file, if it has one.

    One in the folder that `TARNEEB_DSL_LANGUAGES` names comes before the shipped one.
    """
    name = Path(rules_path).stem
    if str(shipped_files().get(name)) != rules_path or not language.replace("-", "").isalpha():
        return None
    own = os.environ.get("TARNEEB_DSL_LANGUAGES")
    for folder in (*([Path(own)] if own else []), shipped("rulesets") / TRANSLATIONS):
        if (path := folder / language / f"{name}.po").is_file():
            return str(path), path.read_text(encoding="utf-8-sig", errors="replace")
    return None


def is_shipped(path: str) -> bool:
    """Whether a path leads into the folder of the shipped rules."""
    return Path(path).resolve().is_relative_to(shipped("rulesets"))


def portable_path(path: str) -> str:
    """A path of this system with `/` between its parts, which every system reads."""
    return path.replace(os.sep, "/")


def is_house_rule(name: str) -> bool:
    """Whether the shipped ruleset of this name is filed among the house rules."""
    return shipped_files()[name].is_relative_to(shipped("rulesets") / "house")


def cache() -> Path | None:
    """A folder that only this user can write to, or None if there is no such place."""
    try:
        if os.path.isabs(chosen := os.environ.get("XDG_CACHE_HOME", "")):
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
    others_can_write = found.st_mode & 0o022
    if sys.platform != "win32" and (found.st_uid != os.getuid() or others_can_write):
        return None
    return folder if os.access(folder, os.W_OK) else None
