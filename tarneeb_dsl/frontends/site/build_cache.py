"""Keeps what the build makes under a fingerprint of its inputs, so that it is made once."""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from tarneeb_dsl import resources
from tarneeb_dsl.errors import UsageError

Files = dict[str, bytes]
"""The contents of files, by their relative paths, which have forward slashes."""

_VERSIONS_KEPT = 12
_SKIPPED_FOLDERS = {"__pycache__", "node_modules"}


def files_under(folder: Path, prefix: str = "") -> Files:
    """Every file in a folder and beneath it, with `prefix` before its path."""
    found = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = set(folders) - _SKIPPED_FOLDERS
        for path in (Path(parent, name) for name in names if not name.startswith(".")):
            found[prefix + path.relative_to(folder).as_posix()] = path.read_bytes()
    return found


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    """Writes the files beneath a folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def fingerprint(*inputs: str | bytes | Mapping[str, bytes]) -> str:
    """A short name that changes whenever any of the inputs does."""
    digest = hashlib.sha256()
    for given in inputs:
        if isinstance(given, Mapping):
            given = "".join(fingerprint(name, given[name]) for name in sorted(given))
        digest.update(hashlib.sha256(given.encode() if isinstance(given, str) else given).digest())
    return digest.hexdigest()[:16]


def cache_folder(name: str) -> Path:
    """A folder of the build's own, in the user's cache."""
    if (cache := resources.cache()) is None:
        hint = "Set XDG_CACHE_HOME to a folder that only you can write to."
        raise UsageError.saying("there is no cache folder in which to build the web app", hint)
    folder = cache / "web" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cached(name: str, key: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. It appears whole or not at all, so builds may run at once."""
    versions = cache_folder(name)
    folder = versions / key
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=cache_folder("unfinished")) as temporary:
            draft = Path(temporary, name)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():
                    raise
    os.utime(folder)
    last_used_first = sorted(versions.iterdir(), key=lambda it: -it.stat().st_mtime)
    for old in last_used_first[_VERSIONS_KEPT:]:
        shutil.rmtree(old, ignore_errors=True)
    return folder
