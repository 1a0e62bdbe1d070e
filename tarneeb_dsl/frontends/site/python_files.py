"""Chooses the Python files that the browser gets, by their paths in Pyodide's file system."""

from __future__ import annotations

import io
import pickle
import re
import sys
import zipfile
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from tarneeb_dsl import resources
from tarneeb_dsl.frontends.site.build_cache import Files, cached, files_under, fingerprint
from tarneeb_dsl.frontends.site.node import run
from tarneeb_dsl.words.language import language_codes

_LIBRARIES = ("attr", "attrs", "babel", "cattrs", "jinja2", "lark", "markupsafe")
_SINGLE_FILE_LIBRARIES = ("typing_extensions",)
_UNUSED_IN_LIBRARIES = ("babel/messages/", "cattrs/preconf/", "lark/tools/", "lark/__pyinstaller/")
# Babel only gives the rules for plurals. Its other tables are emptied.
_BABEL_TABLES_USED = ("plural_form", "parent_exceptions")
_NOT_FOR_BROWSERS = (
    "frontends/",
    "agents/",
    "export/",
    "web/",
    "editors/",
    "grammar/",
    "rulesets/",
)
_COMMENT_FOR_TRANSLATORS = re.compile(rb"^#\..*\n", re.MULTILINE)

_STDLIB_UNUSED = """
    __phello__ _aix_support _android_support _apple_support _ios_support _osx_support _pydatetime
    _pyio _pyrepl antigravity cProfile compileall dbm doctest filecmp fileinput ftplib imaplib
    mailbox modulefinder netrc optparse pickletools plistlib poplib profile pstats pyclbr pydoc
    smtplib socketserver symtable tabnanny tarfile this timeit trace wave webbrowser wsgiref xml
    xmlrpc zipapp
"""
_STDLIB_FOR_HYPOTHESIS = """
    argparse bdb cmd configparser ctypes email http mimetypes multiprocessing pdb sqlite3
    tracemalloc unittest
"""
_ENCODINGS = "__init__ aliases ascii cp437 idna latin_1 raw_unicode_escape unicode_escape utf_"


def unzipped(archive: bytes) -> Files:
    """The files of a zip archive."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def _top_module(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")


def standard_library(whole: Files) -> Files:
    """The standard library, less what the app never imports and what only Hypothesis does."""
    left_out = {*_STDLIB_UNUSED.split(), *_STDLIB_FOR_HYPOTHESIS.split()}
    encodings = tuple(f"encodings/{name}" for name in _ENCODINGS.split())
    return {
        path: content
        for path, content in whole.items()
        if _top_module(path) not in left_out
        and (_top_module(path) != "encodings" or path.startswith(encodings))
    }


def _installed(module: str) -> Path:
    spec = find_spec(module)
    assert spec and spec.origin, f"{module} is a dependency"
    return Path(spec.origin)


def _modules_of(package: str) -> Files:
    folder = _installed(package).parent
    return {
        f"{package}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for pattern in ("*.py", "*.lark")
        for path in folder.rglob(pattern)
    }


def _used_tables(babel_data: bytes) -> bytes:
    tables = pickle.loads(babel_data)
    return pickle.dumps(
        {name: it if name in _BABEL_TABLES_USED else {} for name, it in tables.items()}
    )


def libraries() -> Files:
    """The installed libraries that the application layer imports, with Babel's data trimmed."""
    found = {f"{name}.py": _installed(name).read_bytes() for name in _SINGLE_FILE_LIBRARIES}
    for name in _LIBRARIES:
        found |= _modules_of(name)
    babel = _installed("babel").parent
    for name in ("global", *(f"locale-data/{code}" for code in ("root", *language_codes()))):
        if (babel / f"{name}.dat").is_file():
            found[f"babel/{name}.dat"] = _used_tables((babel / f"{name}.dat").read_bytes())
    return {path: it for path, it in found.items() if not path.startswith(_UNUSED_IN_LIBRARIES)}


def own_package() -> Files:
    """This package with its grammar and its rules, laid out as in a wheel."""
    found = files_under(_installed("tarneeb_dsl").parent)
    found = {path: it for path, it in found.items() if not path.startswith(_NOT_FOR_BROWSERS)}
    for name in ("grammar", "rulesets"):
        found |= files_under(resources.shipped(name), f"{name}/")
    for path in (it for it in found if it.endswith(".po")):
        found[path] = _COMMENT_FOR_TRANSLATORS.sub(b"", found[path])
    return {f"tarneeb_dsl/{path}": content for path, content in found.items()}


def _pip() -> tuple[str, ...]:
    """The command that runs pip. uv and pipx install none, but Python carries a copy."""
    if not find_spec("pip") and find_spec("ensurepip"):
        for wheel in _installed("ensurepip").parent.glob("_bundled/pip-*.whl"):
            return (sys.executable, str(wheel / "pip"))
    return (sys.executable, "-m", "pip")


def hypothesis(stdlib: Files, python: str, abi: str) -> Files:
    """Hypothesis and what it imports. It has a native part, so pip fetches Pyodide's wheel."""
    wanted = f"hypothesis=={version('hypothesis')}"

    def download(folder: Path) -> None:
        target = ("--python-version", python, "--platform", f"pyemscripten_{abi}_wasm32")
        pip = (*_pip(), "download", "--no-deps", "--only-binary", ":all:")
        run("fetch Hypothesis for the browser", *pip, *target, wanted, folder=folder)

    [wheel] = cached("hypothesis-wheel", fingerprint(wanted, python, abi), download).glob("*.whl")
    found = unzipped(wheel.read_bytes()) | _modules_of("sortedcontainers")
    needed = _STDLIB_FOR_HYPOTHESIS.split()
    return found | {path: it for path, it in stdlib.items() if _top_module(path) in needed}
