"""Builds the parser's tables into /output. It runs in Pyodide, with the package in /input.

Lark accepts its tables only with the paths and options that made them, so the folders here are
those of `src/engine/python.ts`.
"""

import importlib
import os
import shutil
import site

shutil.copytree("/input", site.getsitepackages()[0], dirs_exist_ok=True)
importlib.invalidate_caches()
os.environ["XDG_CACHE_HOME"] = "/cache"
importlib.import_module("tarneeb_dsl.pipeline").parser()
for name in os.listdir("/cache/tarneeb-dsl"):
    shutil.copyfile(f"/cache/tarneeb-dsl/{name}", f"/output/{name}")
