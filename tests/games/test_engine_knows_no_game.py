import ast
import re
from functools import partial

import pytest

from tarneeb_dsl.compiler.check.predefined import RESERVED
from tarneeb_dsl.compiler.machine.builtins import FUNCTIONS
from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.compiler.translations.catalogues import catalogue_of
from tarneeb_dsl.compiler.translations.po_files import Message, read_po, write_po
from tarneeb_dsl.loading import load_ruleset
from tests.support import ROOT, command

GAME_WORDS = re.compile(
    r"(?<![a-z])(bids?|bidders?|bidding|trumps?|hakem|tricks?|auction|kaboot|hokm|lebanese"
    r"|egyptian|baloot|trix|euchre)(?![a-z])",
    re.IGNORECASE,
)
READ_BY_THE_ENGINE = {"winners", "next_dealer", "each deal", "at start"}
ALSO_THE_LANGUAGE = {
    "table",
    "card",
    "deck",
    "hands",
    "play",
    "set",
    "deal",
    "seat",
    "team",
    "move",
}
ALSO_THE_LANGUAGE |= {"suit", "rank", "points", "hand", "score", "turn", "value", "stock", "player"}


def names_and_tested_text(tree):
    """Identifiers, and strings that are compared or looked up. Examples in messages are free."""
    for node in ast.walk(tree):
        for field in ("id", "attr", "name", "arg"):
            if isinstance(name := getattr(node, field, None), str):
                yield name
        if isinstance(node, ast.Compare | ast.Subscript | ast.MatchValue):
            constants = (it.value for it in ast.walk(node) if isinstance(it, ast.Constant))
            yield from (value for value in constants if isinstance(value, str))


def test_no_python_names_anything_of_a_game():
    found = [
        (path.name, name)
        for path in (ROOT / "tarneeb_dsl").rglob("*.py")
        for name in names_and_tested_text(ast.parse(path.read_text()))
        if GAME_WORDS.search(name)
    ]
    assert found == []


def renamed(text, new_names):
    """Changes names in code and in placeholders, and leaves the words themselves alone."""

    def in_code(code):
        return re.sub(r"[\w-]*\w", lambda word: rename(word[0]), code)

    def rename(word):
        return "-" + rename(word[1:]) if word.startswith("-") else new_names.get(word, word)

    def piece(found):
        if found[0].startswith('"'):
            return re.sub(r"\{[^{}]*\}", lambda placeholder: in_code(placeholder[0]), found[0])
        return found[0] if found[1] else in_code(found[0])

    return re.sub(
        r'"(?:[^"\\\n]|\\.)*"|(^ *(?:en|ar|fa) [a-z ]*)|[^"\n]+?(?=["\n])', piece, text, flags=re.M
    )


def renamed_assumptions(new_names, line):
    """The texts of `assumes` are names, not words."""
    spelt = {**new_names, "play": "lay"}
    return re.sub(r'"([^"]*)"', lambda text: f'"{spelt.get(text[1], text[1])}"', line[0])


def renamed_catalogue(catalogue, new_names):
    def changed(message):
        part, colon, facet = message.context.rpartition(": ")
        kind, space, name = part.partition(" ")
        name = "lay" if part == "move play" else renamed(name + "\n", new_names).strip()
        texts = (message.english, message.translation)
        english, translation = (renamed(f'"{it}"', new_names)[1:-1] for it in texts)
        return Message(kind + space + name + colon + facet, english, translation)

    return write_po(changed(it) for it in read_po(catalogue) if it.english)


@pytest.mark.parametrize("language", ["en", "ar"])
@pytest.mark.parametrize("name", ["lebanese", "egyptian", "hokm_2p"])
def test_with_every_name_changed_the_match_plays_and_is_told_as_before(name, language, tmp_path):
    ruleset = load_ruleset(name)
    files = ruleset.family.files
    names = {part.name.text for f in files for d in f.declarations for part in (d, *d.cases)}
    lines = tuple(line for file in files for line in file.declarations)
    names |= {node.name.text for node in tree.walk(lines) if isinstance(node, tree.Binder)}
    names |= {group for move in ruleset.model.moves.values() for group in move.groups}
    names -= {*READ_BY_THE_ENGINE, *ALSO_THE_LANGUAGE, *RESERVED, *FUNCTIONS}
    new_names = {old: f"x{number}" for number, old in enumerate(sorted(names, reverse=True))}
    new_names |= {file.name.text: f"file_{number:02}" for number, file in enumerate(files)}
    for file in files:
        text = renamed(file.source.text, new_names)
        text = re.sub(r"(?m)^ +en assumes .*", partial(renamed_assumptions, new_names), text)
        text = re.sub(
            r"^(move |rule .* on |advice .* on |  +ask .* to )play\b", r"\1lay", text, flags=re.M
        )
        text = re.sub(r"^example .*\n(?:  .*\n)*", "", text, flags=re.M)
        assert not GAME_WORDS.search(re.sub(r'".*"|#.*', "", text))
        (tmp_path / f"{new_names[file.name.text]}.rules").write_text(text)
        if catalogue := catalogue_of(file.source, language):
            path = tmp_path / "translations" / language / f"{new_names[file.name.text]}.po"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(renamed_catalogue(catalogue, new_names))
    flags = ("--seed", 4, "--verbose", "--lang", language)
    after = command("run", tmp_path / f"{new_names[name]}.rules", *flags)
    assert after.output == command("run", name, *flags).output
    assert after.exit_code == 0
