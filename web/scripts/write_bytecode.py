"""Compiles each module of /input into /output. It runs in Pyodide, and takes a level of -O."""

import py_compile
import sys
from pathlib import Path

for source in Path("/input").rglob("*.py"):
    name = source.relative_to("/input")
    py_compile.compile(
        str(source),
        f"/output/{name}c",
        dfile=str(name),
        doraise=True,
        optimize=int(sys.argv[1]),
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
