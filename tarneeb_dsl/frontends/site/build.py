"""Builds the whole web app into the cache, from the sources in `web/`."""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import tarneeb_dsl
from tarneeb_dsl import resources
from tarneeb_dsl.app.choose.catalogue import catalogue
from tarneeb_dsl.app.json_messages import to_json
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.site import python_files
from tarneeb_dsl.frontends.site.build_cache import (
    Files,
    cached,
    files_under,
    fingerprint,
    write_files,
)
from tarneeb_dsl.frontends.site.licences import licences
from tarneeb_dsl.frontends.site.node import NodeProject, run
from tarneeb_dsl.frontends.site.python_bundle import PythonBundle

_LANGUAGES = ("en", "ar", "fa")
_SOURCE_FOLDERS = ("src", "public", "scripts")
_SOURCE_FILES = (
    "index.html",
    "package.json",
    "package-lock.json",
    "tsconfig.json",
    "vite.config.ts",
)
_TYPES_ONLY = "src/engine/messages.ts"
_HIGHLIGHTING = "rules.tmLanguage.json"


def built_site(say: Callable[[str], None]) -> Path:
    """The folder of the app's static files. `say` is told of each step that takes time."""
    web = resources.shipped("web")
    sources, libraries, package = (
        _sources(web),
        python_files.libraries(),
        python_files.own_package(),
    )
    key = fingerprint(
        sources, libraries, package, files_under(Path(__file__).parent), version("hypothesis")
    )

    def make(site: Path) -> None:
        project = NodeProject(web, sources, say)
        say("Building the web app. This is done once, and can take a minute.")
        engine, engine_manifest = PythonBundle(project, web / "scripts", say).build(
            libraries, package
        )
        catalogues, catalogue_paths = _catalogues(package)
        manifest = {
            "version": tarneeb_dsl.__version__,
            "engine": engine_manifest,
            "catalogues": catalogue_paths,
        }
        generated = {f"public/{path}": it for path, it in (engine | catalogues).items()}
        generated["build-manifest.json"] = json.dumps(manifest).encode()
        _run_vite(project, sources | generated, site)
        with (site / "licences.txt").open("a", encoding="utf-8") as listed:
            listed.write(licences(project))

    try:
        return cached("site", key, make)
    except OSError as error:
        raise UsageError.saying(f"could not build the web app: {error}") from None


def _sources(web: Path) -> Files:
    found = {name: (web / name).read_bytes() for name in _SOURCE_FILES}
    for name in _SOURCE_FOLDERS:
        found |= files_under(web / name, f"{name}/")
    found.pop(_TYPES_ONLY, None)
    found[_HIGHLIGHTING] = (resources.shipped("editors") / "vscode" / _HIGHLIGHTING).read_bytes()
    return found


def _catalogues(package: Files) -> tuple[Files, dict[str, str]]:
    """The list of games in each language, so that the first screen need not wait for Python."""

    def make(folder: Path) -> None:
        for language in _LANGUAGES:
            text = json.dumps(to_json(catalogue(language)), ensure_ascii=False)
            (folder / language).write_bytes(text.encode())

    made = files_under(cached("catalogues", fingerprint(package), make))
    paths = {code: f"assets/games-{code}-{fingerprint(made[code])}.json" for code in _LANGUAGES}
    return {paths[code]: made[code] for code in _LANGUAGES}, paths


def _run_vite(project: NodeProject, files: Files, site: Path) -> None:
    """The files are copied to a folder beside `node_modules`, where Node.js looks for packages."""
    with tempfile.TemporaryDirectory(prefix=".build-", dir=project.folder) as temporary:
        folder = Path(temporary)
        write_files(files, folder)
        vite = project.package("vite") / "bin" / "vite.js"
        run("build the web app", project.node, vite, "build", folder=folder)
        shutil.copytree(folder / "dist", site, dirs_exist_ok=True)
