"""Counts the lines that state a file's rules.

`python -m tools.line_counts` brings the counts in docs/performance.md up to date, and
`python -m tools.line_counts NAME…` prints those of some files.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from tarneeb_dsl.compiler.syntax.tree import File
from tarneeb_dsl.diagnostics import Span
from tarneeb_dsl.disk.rulesets import source_named
from tarneeb_dsl.loading import load_ruleset
from tarneeb_dsl.pipeline import parse

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/performance.md"

_TABLES = re.compile(r"(?<=<!-- line counts -->\n).*(?=<!-- end of line counts -->)", re.DOTALL)
_NOT_RULES = ("tell", "note", "term", "advice")


def _left_out(file: File) -> Iterator[Span]:
    yield from (part.span for part in (*file.words, *file.examples))
    for part in file.declarations:
        if part.kind in _NOT_RULES or part.mode == "reword":
            yield part.span
        yield from (words.span for owner in (part, *part.cases) for words in owner.words)


def rule_lines(name: str) -> int:
    """Leaves out blank lines, comments, words, tells, notes, terms, examples and advice.

    `name` is a path, or a shipped ruleset or module. The files that it extends are not counted.
    """
    source = source_named(name)
    file, mistakes = parse(source)
    if mistakes:
        raise ValueError(str(mistakes[0]))
    skipped = {
        span.line + offset
        for span in _left_out(file)
        for offset in range(span.text.rstrip().count("\n") + 1)
    }
    lines = enumerate(map(str.strip, source.text.split("\n")), 1)
    return sum(line[:1] not in ("", "#") and number not in skipped for number, line in lines)


def _names_in(folder: str) -> list[str]:
    return sorted(path.stem for path in (ROOT / folder).glob("*.rules"))


def _tables() -> Iterator[str]:
    games, modules = _names_in("rulesets"), _names_in("rulesets/library")
    lines = {name: rule_lines(name) for name in games + modules}
    uses = {game: {file.name for file in load_ruleset(game).model.files} - {game} for game in games}
    yield "| Game | Own lines | From the game that it extends | From the library |"
    yield "|---|--:|--:|--:|"
    for game in games:
        inherited = [
            sum(lines[it] for it in among if it in uses[game]) for among in (games, modules)
        ]
        yield f"| `{game}` | {lines[game]} | {inherited[0] or ''} | {inherited[1]} |"
    yield ""
    yield "| Library module | Lines | Games that use it |"
    yield "|---|--:|--:|"
    for module in modules:
        yield f"| `{module}` | {lines[module]} | {sum(module in used for used in uses.values())} |"
    yield f"| The whole library | {sum(lines[module] for module in modules)} | {len(games)} |"
    yield ""


def page_with_true_counts() -> str:
    return _TABLES.sub("\n".join(_tables()), PAGE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"{rule_lines(name):4} {name}")
    if not sys.argv[1:]:
        PAGE.write_text(page_with_true_counts(), encoding="utf-8", newline="\n")
