"""Every module and class of the package says in its first line what it is."""

import ast

from tests.support import ROOT


def test_every_module_and_class_has_a_docstring_that_opens_with_words():
    lacking = []
    for path in sorted((ROOT / "tarneeb_dsl").rglob("*.py")):
        module = ast.parse(path.read_text(encoding="utf-8"))
        classes = [node for node in ast.walk(module) if isinstance(node, ast.ClassDef)]
        for node in (module, *classes):
            if (ast.get_docstring(node) or "`").startswith("`"):
                lacking.append(f"{path.relative_to(ROOT)}: {getattr(node, 'name', 'the module')}")
    assert not lacking, "\n".join(lacking)
