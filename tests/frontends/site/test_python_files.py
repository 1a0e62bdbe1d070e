import subprocess
import sys

import pytest

from tarneeb_dsl import resources
from tarneeb_dsl.frontends.site import python_files
from tarneeb_dsl.frontends.site.build_cache import write_files

# With -S and -I, Python finds no installed package: only the bundle and the standard library.
AS_IN_A_BROWSER = """
import json, sys
folder, *left_out = sys.argv[1:]
sys.path.insert(0, folder)
sys.modules.update(dict.fromkeys(left_out))
from tarneeb_dsl.app.api import Application
for language in ("ar", "fa"):
    request = {"kind": "read.export", "rules": {"names": ["hokm"]}, "language": language}
    print(json.loads(Application().handle_json(json.dumps(request)))["kind"])
from tarneeb_dsl.words.language import language_named
print(*map(language_named("ar")._plural_rule, (1, 2, 3, 11)))
"""


def test_the_bundle_has_every_kernel_and_catalogue_but_no_front_end():
    files = python_files.own_package()
    package = resources.shipped("rulesets").parent
    data = [*package.glob("tarneeb_dsl/**/*.wasm"), *package.glob("rulesets/**/*.po")]
    assert {path.suffix for path in data} == {".wasm", ".po"}
    names = (path.relative_to(package).as_posix().removeprefix("tarneeb_dsl/") for path in data)
    not_in_a_browser = ("export/", "agents/")
    needed = {f"tarneeb_dsl/{name}" for name in names if not name.startswith(not_in_a_browser)}
    assert needed <= files.keys()
    assert not any("/frontends/" in name for name in files)


@pytest.mark.long
def test_the_application_needs_nothing_that_the_bundle_leaves_out(tmp_path):
    write_files(python_files.own_package() | python_files.libraries(), tmp_path)
    whole = {f"{name}.py": b"" for name in sys.stdlib_module_names}
    left_out = [name[:-3] for name in whole.keys() - python_files.standard_library(whole).keys()]
    left_out.remove("encodings")
    command = [sys.executable, "-S", "-I", "-c", AS_IN_A_BROWSER, tmp_path, *left_out]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.split() == ["read.page", "read.page", "one", "two", "few", "many"], (
        done.stderr
    )
