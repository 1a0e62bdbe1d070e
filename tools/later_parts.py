"""`python -m tools.later_parts` lists the parts that released games have gained since."""

import zipfile

from tarneeb_dsl import resources
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.pipeline import parse
from tools.freeze import RELEASES

LIST = resources.shipped("rulesets") / "later_parts.txt"
HEADING = """\
# Parts that a shipped file has gained since a release. A user's file may have the same name
# already, so these give way to it. `python -m tools.later_parts` writes this list.
"""


def parsed(texts):
    files = (parse(Source("shipped.rules", text))[0] for text in texts)
    return {file.name.text: file for file in files}


def inherited_parts(files, name):
    """The file that declares each part of this one and of its ancestors."""
    found = {}
    for parent in files[name].parents:
        found |= inherited_parts(files, parent.text)
    declared = (it for it in files[name].declarations if it.mode == "declare")
    return found | {f"{it.kind} {it.name.text}": name for it in declared if it.kind != "requires"}


def text():
    today, lines = parsed(map(resources.shipped_text, resources.shipped_files())), set()
    for path in RELEASES.glob("*/rules.zip"):
        with zipfile.ZipFile(path) as archive:
            names = (it for it in archive.namelist() if it.endswith(resources.RULES_SUFFIX))
            released = parsed(archive.read(it).decode() for it in names)
        for name in released.keys() & today.keys():
            then, now = inherited_parts(released, name), inherited_parts(today, name)
            lines |= {f"{file}: {part}\n" for part, file in now.items() if part not in then}
    return HEADING + "".join(sorted(lines))


if __name__ == "__main__":
    LIST.write_text(text(), encoding="utf-8")
