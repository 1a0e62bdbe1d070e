"""Packs Pyodide and our Python for the browser's worker.

Python starts four times sooner from bytecode than from source. Bytecode must come from Pyodide's
own version of Python, so Pyodide writes it, under Node.js.

Each download is gzipped here and unpacked by the worker, so that it is small on any host. The
suffix is `.gzip` because some hosts give `.gz` a meaning of their own.
"""

from __future__ import annotations

import gzip
import io
import json
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.site import python_files
from tarneeb_dsl.frontends.site.build_cache import (
    Files,
    cache_folder,
    cached,
    files_under,
    fingerprint,
    write_files,
)
from tarneeb_dsl.frontends.site.node import NodeProject, run

_WITHOUT_DOCSTRINGS, _AS_WRITTEN = 2, 0  # levels of optimisation for `compile`
_PARSER_INPUTS = ("lark/", "tarneeb_dsl/grammar/", "tarneeb_dsl/compiler/syntax/parser.py")
_THIS_MODULE = Path(__file__).read_bytes()


def _zipped(files: Files) -> bytes:
    """Uncompressed, since gzip does better on the whole than zip does on each file."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name in sorted(files):
            opened.writestr(zipfile.ZipInfo(name), files[name])
    return archive.getvalue()


class PythonBundle:
    """The files of the site's folder `engine`. Each is made again only if its inputs changed."""

    def __init__(self, project: NodeProject, scripts: Path, say: Callable[[str], None]) -> None:
        self._project, self._scripts, self._say = project, scripts, say
        self._pyodide = project.package("pyodide")
        self._version = project.version_of("pyodide")
        self._toolchain = fingerprint(self._version, files_under(scripts), _THIS_MODULE)
        self._files: Files = {}
        self._downloads: dict[str, dict[str, object] | None] = {}

    def build(self, libraries: Files, package: Files) -> tuple[Files, dict[str, object]]:
        """The files, and the `EngineManifest` by which the worker finds them."""
        info = json.loads((self._pyodide / "pyodide-lock.json").read_bytes())["info"]
        stdlib = python_files.unzipped((self._pyodide / "python_stdlib.zip").read_bytes())
        wasm = (self._pyodide / "pyodide.asm.wasm").read_bytes()
        self._add("wasm", fingerprint(wasm), lambda: wasm)
        self._add_modules("stdlib", python_files.standard_library(stdlib), _WITHOUT_DOCSTRINGS)
        self._add_modules("libraries", libraries, _WITHOUT_DOCSTRINGS)
        self._add_modules("package", package, _AS_WRITTEN)
        self._add_parser_tables(libraries | package)
        try:
            hypothesis = python_files.hypothesis(stdlib, info["python"], info["abi_version"])
        except UsageError as error:
            self._say(f"{error}\nThe app is built without it: all works but Verify.")
            self._say(f"To try again, delete {cache_folder('site')}.")
            self._downloads["hypothesis"] = None
        else:
            self._add_modules("hypothesis", hypothesis, _AS_WRITTEN, keep_source="hypothesis/")
        folder = f"engine/pyodide-{self._version}/"
        for name in ("pyodide.mjs", "pyodide.asm.mjs"):
            self._files[folder + name] = (self._pyodide / name).read_bytes()
        return self._files, {"pyodide": folder, "info": info, **self._downloads}

    def _add(self, name: str, key: str, content: Callable[[], bytes]) -> None:
        def make(folder: Path) -> None:
            self._say(f"Packing Python for the browser: {name}.")
            (folder / "packed").write_bytes(gzip.compress(content(), mtime=0))

        key = fingerprint(self._toolchain, key)
        packed = (cached(name, key, make) / "packed").read_bytes()
        path = f"engine/{name}-{fingerprint(packed)}.gzip"
        self._files[path] = packed
        self._downloads[name] = {"path": path, "bytes": len(packed)}

    def _add_modules(self, name: str, files: Files, optimise: int, keep_source: str = "") -> None:
        """Modules under `keep_source` stay as text, for a library that reads its own source."""
        kept = {p: it for p, it in files.items() if keep_source and p.startswith(keep_source)}
        modules = {p: it for p, it in files.items() if p.endswith(".py") and p not in kept}
        others = {p: it for p, it in files.items() if p not in modules}
        self._add(
            name, fingerprint(files), lambda: _zipped(others | self._bytecode(modules, optimise))
        )

    def _add_parser_tables(self, files: Files) -> None:
        inputs = {path: it for path, it in files.items() if path.startswith(_PARSER_INPUTS)}
        self._add(
            "parser", fingerprint(inputs), lambda: _zipped(self._run("parser_tables.py", files))
        )

    def _bytecode(self, modules: Files, optimise: int) -> Files:
        store = cache_folder(f"bytecode-{self._version}")
        kept = {path: store / fingerprint(path, it, str(optimise)) for path, it in modules.items()}
        if missing := {path: modules[path] for path in modules if not kept[path].exists()}:
            compiled = self._run("write_bytecode.py", missing, str(optimise))
            with tempfile.TemporaryDirectory(dir=store) as temporary:
                for path in missing:
                    draft = Path(temporary, "draft")
                    draft.write_bytes(compiled[f"{path}c"])
                    draft.replace(kept[path])
        return {f"{path}c": kept[path].read_bytes() for path in modules}

    def _run(self, script: str, files: Files, *arguments: str) -> Files:
        """Runs a script in Pyodide with the files in `/input`, and gives those of `/output`."""
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            write_files(files, folder / "input")
            (folder / "output").mkdir()
            runner = (self._project.node, self._scripts / "run-in-pyodide.mjs", self._pyodide)
            run("run Pyodide", *runner, self._scripts / script, *arguments, folder=folder)
            return files_under(folder / "output")
