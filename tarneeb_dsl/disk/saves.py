"""The file in which a match or a score sheet is saved. No one else's work is written over."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Literal

from attrs import frozen

from tarneeb_dsl import resources
from tarneeb_dsl.disk.text import read_text, require_writable, write_file
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.words.language import Language

_LOCK_SECONDS = 5


def is_taken(path: str) -> bool:
    """Whether writing here would destroy something. An empty file or a device is free."""
    return os.path.isfile(path) and os.path.getsize(path) > 0


@frozen
class SavedElsewhere:
    """The save went to the file `new`, and later ones will, because of what became of `old`."""

    reason: Literal["changed", "unwritable"]
    old: str
    new: str

    def told(self, language: Language) -> str:
        """What to tell the person."""
        old, new = language.isolated(self.old), language.isolated(self.new)
        return language.say(f"saves.{self.reason}", old=old, new=new)


class SaveFile:
    """One session's file, which is replaced whole at each save.

    It is replaced only while it holds `last_text`, what this session last read or wrote there.
    So of two programs on one file, the second to save goes on in a new file, and both are kept.

    `path` is None until a file with a default name has first been written.
    """

    def __init__(self, path: str | None, default_stem: str = "", last_text: str = "") -> None:
        self.path, self._default_stem, self._last_text = path, default_stem, last_text
        self._failure: UsageError | None = None

    @staticmethod
    def chosen(
        save: str | None, resumed: str | None, default_stem: str, resumed_text: str | None = None
    ) -> SaveFile:
        """The file of `--save`, which must be new; or else of `--resume`; or else `STEM.json`.

        `resumed_text` is what the caller read from the resumed file.
        """
        if resumed and (not save or os.path.realpath(save) == os.path.realpath(resumed)):
            return SaveFile(resumed, default_stem, resumed_text or _text_in(resumed))
        if not save:
            return SaveFile(None, default_stem)
        if is_taken(save) or os.path.isdir(save):
            hint = "Go on with it by --resume, or choose another name."
            raise UsageError.saying(f"{save} already exists", hint)
        require_writable(save)
        return SaveFile(save)

    def write(self, text: str) -> SavedElsewhere | None:
        """Saves the text. On a `UsageError` the file is as it was, and the next save may work."""
        try:
            elsewhere = self._write(text)
        except UsageError as error:
            self._failure = error
            raise
        self._failure, self._last_text = None, text
        return elsewhere

    def require_saved(self) -> None:
        """Raises the `UsageError` of the last save, if that failed."""
        if self._failure:
            raise self._failure

    def _write(self, text: str) -> SavedElsewhere | None:
        if self.path is None:
            self.path = _write_new_file(Path(), self._default_stem, text)
            return None
        old = Path(self.path)
        reason: Literal["changed", "unwritable"] = "changed"
        failure = None
        try:
            with _locked(self.path):
                found = _text_in(self.path)
                if found == text:
                    return None
                if found in ("", self._last_text):
                    write_file(self.path, text)
                    return None
        except UsageError as error:
            reason, failure = "unwritable", error
        if old.exists() and not old.is_file() and not old.is_dir() and failure:
            raise failure  # Nothing belongs beside a device.
        try:
            self.path = _write_new_file(old.parent, old.stem, text)
        except UsageError as error:
            raise failure or error from None
        return SavedElsewhere(reason, str(old), self.path)


def _text_in(path: str) -> str:
    return read_text(path) if is_taken(path) else ""


@contextmanager
def _locked(path: str) -> Iterator[None]:
    """Keeps this user's other programs from saving between our look at the file and our write."""
    from filelock import FileLock

    with ExitStack() as held:
        if folder := resources.cache():
            # Files share a few locks, so that those do not pile up.
            name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(path))))
            with suppress(OSError, NotImplementedError):  # The look alone is nearly as safe.
                lock = folder / f"save-{name.hexdigest()[0]}.lock"
                held.enter_context(FileLock(lock, timeout=_LOCK_SECONDS))
        yield


def _write_new_file(first_folder: Path, stem: str, text: str) -> str:
    """Writes a file of a free name, in this folder or failing that the home folder."""
    for folder in (first_folder, Path(os.path.expanduser("~"))):
        with suppress(OSError, UsageError):
            path = _new_empty_file(folder, stem)
            try:
                write_file(path, text)
            except BaseException:
                path.unlink()
                raise
            return str(path)
    problem = "nothing can be saved in this folder, or in the home folder"
    raise UsageError.saying(problem, "Name a file with `--save FILE`.")


def _new_empty_file(folder: Path, stem: str) -> Path:
    numbers = count(2)
    path = folder / f"{stem}.json"
    while True:
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            path = folder / f"{stem}-{next(numbers)}.json"
        else:
            return path
