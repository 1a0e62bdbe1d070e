"""Finds Node.js, installs the web app's npm packages, and runs scripts with them."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.frontends.site.build_cache import Files, cached, fingerprint, write_files

_OLDEST_NODE = (20, 19)
_INSTALL_NODE = (
    "Install Node.js 20.19 or later, with npm, from https://nodejs.org or your package manager. "
    "It is needed only to build the app, which is done once."
)
_LINES_OF_OUTPUT_SHOWN = 25


def run(what: str, *command: str | Path, folder: Path) -> str:
    """Runs a program in a folder and gives its output. `what` names the step in an error."""
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        lines = (done.stdout + done.stderr).strip().splitlines()[-_LINES_OF_OUTPUT_SHOWN:]
        raise UsageError.saying(f"could not {what}", "\n".join(lines))
    return done.stdout


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise UsageError.saying(f"building the web app needs `{name}`, which is missing", _INSTALL_NODE)


class NodeProject:
    """A folder in which Node.js finds the packages of the web app's lock file."""

    def __init__(self, web: Path, sources: Files, say: Callable[[str], None]) -> None:
        self.node = _program("node")
        version = run("start Node.js", self.node, "--version", folder=web).strip()
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < _OLDEST_NODE:
            raise UsageError.saying(f"Node.js {version} is too old for the build", _INSTALL_NODE)
        lock = {name: sources[name] for name in ("package.json", "package-lock.json")}

        def install(folder: Path) -> None:
            say("Fetching the web app's packages with npm.")
            write_files(lock, folder)
            flags = ("--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")
            run("install the web app's packages", _program("npm"), "ci", *flags, folder=folder)

        # A contributor's checkout has its own packages.
        is_installed = (web / "node_modules").is_dir()
        self.folder = web if is_installed else cached("npm", fingerprint(lock), install)

    def package(self, name: str) -> Path:
        """The folder of an installed package."""
        return self.folder / "node_modules" / name

    def version_of(self, name: str) -> str:
        """The version of an installed package."""
        return str(json.loads((self.package(name) / "package.json").read_bytes())["version"])
