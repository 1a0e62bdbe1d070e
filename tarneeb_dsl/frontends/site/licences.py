"""The licences of what the site carries besides its scripts, whose licences Vite lists."""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib.metadata import distribution

from tarneeb_dsl.frontends.site.node import NodeProject

_DISTRIBUTIONS = """
    attrs babel cattrs hypothesis jinja2 lark markupsafe sortedcontainers typing_extensions
"""
_FONT = "@fontsource-variable/vazirmatn"
_RUNTIME = """## Pyodide and Python

Pyodide is under the Mozilla Public License 2.0, and its source is at
https://github.com/pyodide/pyodide. It includes Python, copyright the Python Software Foundation,
under the licence at https://docs.python.org/3/license.html.
"""


def licences(project: NodeProject) -> str:
    """Those of Pyodide, the font and the Python libraries, as Markdown."""
    font = (project.package(_FONT) / "LICENSE").read_text(encoding="utf-8")
    return "\n".join(["", _RUNTIME, f"## Vazirmatn\n\n{font}", *_of_python_libraries()])


def _of_python_libraries() -> Iterator[str]:
    for name in _DISTRIBUTIONS.split():
        library = distribution(name)
        yield f"## {name} - {library.version}\n"
        for file in library.files or ():
            if re.search(r"\.dist-info/.*LICENSE", file.as_posix()):
                yield file.read_text(encoding="utf-8")
