"""Imports the Python code of a user's bot, and imports it anew for each run that asks."""

from __future__ import annotations

import hashlib
import importlib
import sys
import threading
from pathlib import Path
from types import ModuleType

from tarneeb_dsl.errors import UsageError

_PACKAGE = Path(__file__).resolve().parents[1]


class _Imports:
    """What this process has imported for bots. A worker of a cluster outlives edits to them."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._runs: set[str] = set()
        self._folders: set[Path] = set()
        self._earlier_modules: set[str] = set()

    def look_in(self, folder: Path) -> None:
        if not self._folders:
            self._earlier_modules = set(sys.modules)
        self._folders.add(folder)
        if str(folder) not in sys.path:
            sys.path.append(str(folder))

    def begin(self, run: str) -> None:
        """Forgets the bots' modules, and those beside them, the first time a run is seen."""
        if run in self._runs:
            return
        self._runs.add(run)
        for name in set(sys.modules) - self._earlier_modules if self._folders else ():
            file = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
            if isinstance(file, str) and self._is_users_source(Path(file)):
                del sys.modules[name]
        importlib.invalidate_caches()

    def _is_users_source(self, file: Path) -> bool:
        installed = (_PACKAGE, Path(sys.prefix, "lib"), Path(sys.base_prefix, "lib"))
        if "site-packages" in file.parts or any(map(file.is_relative_to, installed)):
            return False
        return file.suffix == ".py" and any(map(file.is_relative_to, self._folders))


_imports = _Imports()


def bot_module(where: str, run: str = "") -> ModuleType:
    """The module of a file or of a dotted name. Its code is run once for each `run`."""
    with _imports.lock:
        _imports.begin(run)
        # Cached bytecode would hide an edit of the same size within the same second.
        before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            return _from_file(Path(where)) if where.endswith(".py") else _imported(where)
        finally:
            sys.dont_write_bytecode = before


def _from_file(path: Path) -> ModuleType:
    """Like a script, the file can import the files beside it."""
    if not path.is_file():
        raise UsageError.saying(f"there is no file {path} to take a bot from")
    path = path.resolve()
    name = f"_bot_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    if name not in sys.modules:
        _imports.look_in(path.parent)
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        try:
            exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _imported(name: str) -> ModuleType:
    _imports.look_in(Path.cwd())
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        hint = "Name a bot as FILE.py, FILE.py:CLASS or MODULE:CLASS."
        raise UsageError.saying(f"there is no module `{name}`", hint) from None
