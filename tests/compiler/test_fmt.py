import random
import re

import pytest
from attrs import fields, has

from tarneeb_dsl.diagnostics import Source, Span
from tarneeb_dsl.pipeline import format_source, parse
from tests.support import ROOT, command

SHIPPED = sorted((ROOT / "rulesets").rglob("*.rules"))


def meaning(node):
    """The syntax tree without its places. A requirement is named by its own text."""
    if isinstance(node, tuple):
        return tuple(map(meaning, node))
    if isinstance(node, Span | Source):
        return None
    if has(type(node)):
        skipped = "name" if getattr(node, "kind", "") == "requires" else ""
        return tuple(
            meaning(getattr(node, f.name)) for f in fields(type(node)) if f.name != skipped
        )
    return node


def untidied(text, chooser):
    lines = []
    for line in text.splitlines():
        code, rest = re.match(r'([^"#]*)(.*)', line).groups()
        body = re.sub(
            r" |(?<=[(\[,])|(?=[)\],:])", lambda m: m[0] + " " * chooser.randrange(3), code.lstrip()
        )
        lines.append(
            "\t" * ((len(code) - len(code.lstrip())) // 2)
            + body
            + rest
            + " " * chooser.randrange(2)
        )
        lines += [""] * chooser.randrange(3) if not line else []
    return "\n".join(lines)


def test_the_shipped_rules_are_formatted():
    result = command("fmt", "--check", ROOT / "rulesets")
    assert (result.output, result.exit_code) == ("", 0)


@pytest.mark.long
@pytest.mark.parametrize("path", SHIPPED[::3], ids=lambda path: path.stem)
def test_an_untidy_file_comes_back_to_the_one_layout(path):
    tidy = Source("x", format_source(Source("x", path.read_text())))
    untidy = Source("x", untidied(tidy.text, random.Random(1)))
    assert format_source(untidy) == tidy.text == format_source(tidy)
    assert meaning(parse(untidy)[0]) == meaning(parse(tidy)[0])


BEFORE = """

   # at the top
ruleset   ours extends tarneeb،lebanese
state a:int=-١
state b [ seat ] : int ?
# about the rule
rule r on bid,pass :   # why
\twhen( a-1 )>-2 and not( a in 1 .. 3 )
\t\t\t   or a==-a


      # inside
\tmust count (hand [player] of ♠)>=a*-1
\ten  “a # b,c”
\t# the end of it
define c=(
1+   # one
2)
# the very end"""
AFTER = """# at the top
ruleset ours extends tarneeb, lebanese

state a: int = -١
state b[seat]: int?

# about the rule
rule r on bid, pass  # why
  when (a - 1) > -2 and not (a in 1..3)
      or a == -a

  # inside
  must count(hand[player] of ♠) >= a * -1
  en “a # b,c”
  # the end of it

define c = (
  1 +  # one
  2)
# the very end
"""


def test_the_layout():
    before = BEFORE.replace("\n1+", "\n 1+").replace("\n2)", "\n 2)")
    assert format_source(Source("x", before)) == AFTER == format_source(Source("x", AFTER))


def test_a_file_that_does_not_parse_is_left_alone_and_the_others_are_not(tmp_path):
    broken, untidy = tmp_path / "a.rules", tmp_path / "b.rules"
    broken.write_text("ruleset  a\nrule\n")
    untidy.write_text("ruleset  b", encoding="utf-16")
    assert command("fmt", "--check", untidy).exit_code == 1
    assert untidy.read_text(encoding="utf-16") == "ruleset  b"
    result = command("fmt", broken, untidy)
    assert result.exit_code == 1
    assert "a.rules:2:5" in result.stderr
    assert (broken.read_text(), untidy.read_text()) == ("ruleset  a\nrule\n", "ruleset b\n")
