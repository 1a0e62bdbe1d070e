"""The file in which a match or a score sheet is saved. No other file is ever written over."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path

from tarneeb_dsl.disk.text import write_file
from tarneeb_dsl.errors import UsageError


def is_taken(path: str) -> bool:
    """Whether writing here would destroy something. An empty file or a device is free."""
    return os.path.isfile(path) and os.path.getsize(path) > 0


class SaveFile:
    """One session's file, which is replaced whole at each save.

    `path` is None until a file with a default name has first been written.
    """

    def __init__(self, path: str | None, default_stem: str = "") -> None:
        self.path, self._default_stem = path, default_stem

    @staticmethod
    def chosen(save: str | None, resumed: str | None, default_stem: str) -> SaveFile:
        """The file of `--save`, which must be new; or else of `--resume`; or else `STEM.json`."""
        if not save or save == resumed:
            return SaveFile(resumed, default_stem)
        if is_taken(save) or os.path.isdir(save):
            hint = "Go on with it by --resume, or choose another name."
            raise UsageError.saying(f"{save} already exists", hint)
        if not Path(save).resolve().parent.is_dir():
            raise UsageError.saying(f"cannot write {save}: there is no such folder")
        return SaveFile(save)

    def write(self, text: str) -> None:
        """Saves the text. On a `UsageError` the file is as it was, and the next save may work."""
        self.path = self.path or _new_empty_file(self._default_stem)
        write_file(self.path, text)


def _new_empty_file(stem: str) -> str:
    """Makes a file of a free name, in the working folder or failing that the home folder."""
    for folder in (Path(), Path(os.path.expanduser("~"))):
        for number in count(1):
            path = folder / (f"{stem}.json" if number == 1 else f"{stem}-{number}.json")
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            except OSError:
                break
            return str(path)
    problem = "nothing can be saved in this folder, or in the home folder"
    raise UsageError.saying(problem, "Name a file with `--save FILE`.")
