"""Calls a Python function in the web app's Pyodide, under Node, for tests and benchmarks."""

import inspect
import json
import tempfile
from pathlib import Path

from tarneeb_dsl import resources
from tarneeb_dsl.frontends.site import python_files
from tarneeb_dsl.frontends.site.build_cache import write_files
from tarneeb_dsl.frontends.site.node import NodeProject, run

_SCRIPT = """
import json, sys
sys.path.insert(0, "/input")
{source}
with open("/output/result.json", "w") as file:
    json.dump({name}(*json.loads(sys.argv[1])), file)
"""


def call_in_pyodide(function, *arguments):
    """The function must import all that it uses. Its arguments and its result travel as JSON."""
    web = resources.shipped("web")
    lock = {name: (web / name).read_bytes() for name in ("package.json", "package-lock.json")}
    project = NodeProject(web, lock, print)
    script = _SCRIPT.format(source=inspect.getsource(function), name=function.__name__)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write_files(python_files.libraries() | python_files.own_package(), folder / "input")
        (folder / "output").mkdir()
        (folder / "script.py").write_text(script, encoding="utf-8")
        runner = (project.node, web / "scripts/run-in-pyodide.mjs", project.package("pyodide"))
        run("run Pyodide", *runner, "script.py", json.dumps(arguments), folder=folder)
        return json.loads((folder / "output/result.json").read_bytes())
