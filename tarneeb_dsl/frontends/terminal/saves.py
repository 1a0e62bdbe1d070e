"""Where a match is saved. No other file is ever written over."""

from __future__ import annotations

import os
from itertools import count
from pathlib import Path

from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.disk.text import write_file
from tarneeb_dsl.errors import UsageError


def is_taken(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def new_save(stem: str, text: str) -> str:
    """Writes a file of a free name, in the working folder or failing that the home folder."""
    for folder in (Path(), Path(os.path.expanduser("~"))):
        for number in count(1):
            path = folder / (f"{stem}.json" if number == 1 else f"{stem}-{number}.json")
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                continue
            except OSError:
                break
            write_file(path, text)
            return str(path)
    problem = "the match cannot be saved in this folder, or in the home folder"
    raise UsageError([Diagnostic(problem, hint="Name a file with `--save FILE`.")])
