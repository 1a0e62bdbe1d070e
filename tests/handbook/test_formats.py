"""The `handbook` command: its formats, templates and bad input."""

import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tarneeb_dsl.handbook.assembly import write
from tarneeb_dsl.handbook.document import Pictures
from tarneeb_dsl.handbook.rendering import render
from tarneeb_dsl.loading import load_ruleset
from tests.handbook.reading import LANGUAGES, blocks, clauses, ruleset_from, shipped
from tests.support import GAMES, command

AWKWARD = r"<script>x</script> {{ 7*7 }} a|b #1 $5 $6 *so* _it_ [a](b) `c` &amp; @d \\ // #"
AS_TYPED = AWKWARD.replace("\\\\", "\\")
AWKWARD_RULES = f"""
ruleset ours extends tarneeb
  en title "{AWKWARD}"
option knob = 1
  en term "{AWKWARD}"
rule odd on bid
  must number > knob
  en "{AWKWARD}"
  en note "{AWKWARD}"
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def read_pdf(tmp_path):
    """Runs the command, and gives the text of each page."""
    typst = pytest.importorskip("typst")
    if not shutil.which("pdftotext") or "Amiri" not in typst.Fonts().families():
        pytest.skip("needs poppler and the Amiri font")

    def read(*arguments, flag="-raw"):
        done = command("handbook", *arguments, "-o", tmp_path / "out.pdf")
        assert done.exit_code == 0, done.output
        text = subprocess.check_output(["pdftotext", flag, tmp_path / "out.pdf", "-"], text=True)
        return text.split("\f")[:-1] or [text]

    return read


def test_users_text_stays_text_in_markdown_and_html():
    document = write(ruleset_from(AWKWARD_RULES))
    from_markdown = MarkdownIt("commonmark").enable("table").render(render(document, "md"))
    for html in (from_markdown, render(document, "html").split("</head>")[1]):
        page = Page(html)
        assert "script" not in page.tags
        # The title, the rule, its ruling, the settings and the box's line for each of the two.
        assert page.text.count(AS_TYPED) == 6


def test_users_text_stays_text_in_a_pdf(read_pdf, tmp_path):
    (tmp_path / "ours.rules").write_text(AWKWARD_RULES, encoding="utf-8")
    text = re.sub(r"\s", "", "".join(read_pdf(tmp_path / "ours.rules", "--card")))
    assert text.count(AS_TYPED.replace(" ", "")) == 2


def test_the_html_file_stands_alone_and_has_its_pictures():
    document = shipped("egyptian", "ar")
    html = render(document, "html")
    page = Page(html)
    assert {("dir", "rtl"), ("lang", "ar")} <= set(page.attributes)
    assert all(value.startswith("#") for name, value in page.attributes if name in ("href", "src"))
    assert "url(" not in html and page.tags.count("svg") == 4
    pictures = [it for block in blocks(document, Pictures) for it in block.pictures]
    cards = [len(ElementTree.fromstring(it.svg).findall(".//{*}rect")) for it in pictures]
    assert cards == [0, 52, 4, 4]


def test_a_sign_stands_to_the_left_of_its_number_in_a_right_to_left_pdf(read_pdf):
    (boxes,) = read_pdf("tarneeb", "--card", "--lang", "ar", flag="-bbox")
    words = [re.sub("[\u2066-\u2069]", "", it) for it in re.findall(r">([^<]+)</word>", boxes)]
    assert "-16" in words and "+26" in words and "16-" not in words


@pytest.mark.parametrize("flag", ["--card", "--sheet"])
def test_the_card_and_the_sheet_are_one_page(read_pdf, flag):
    (page,) = read_pdf("egyptian", "--with", "long_suit", flag)
    assert "reach 41 points" in " ".join(page.split())


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_every_card_fits_its_page(read_pdf, game):
    (page,) = read_pdf(game, "--card")
    card = write(load_ruleset(game), layout="card")
    assert clauses(card)[-1].number in page and card.sections[-1].title in " ".join(page.split())


@pytest.mark.long
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_whole_pdf(read_pdf, language):
    assert 3 <= len(read_pdf("egyptian", "--lang", language)) <= 7


def test_the_sheet_has_a_column_for_each_question_and_team():
    lines = command("handbook", "egyptian", "--sheet").stdout.splitlines()
    head = next(line for line in lines if line.startswith("| Deal")).strip("| ").split(" | ")
    assert head == [
        *("Deal", "Dealer", "Bidder", "Bid", "Bidders' tricks", "Stake"),
        *("Points: South and North", "Points: East and West"),
        *("Total: South and North", "Total: East and West"),
    ]
    assert "| 20 |" + "  |" * 9 in lines


def test_a_template_may_extend_the_shipped_one(tmp_path):
    (tmp_path / "club.jinja").write_text(
        '{% extends "handbook.html.jinja" %}{% block footer %}<p>{{ "Our <club>" }}{% endblock %}'
    )
    done = command(
        "handbook", "hokm", "--template", tmp_path / "club.jinja", "-o", tmp_path / "a.html"
    )
    html = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert done.exit_code == 0 and "Our &lt;club&gt;" in html and "The hakem leads" in html


@pytest.mark.parametrize(
    ("template", "problem"),
    [
        ("fine\n{% if %}", "t.jinja:2:1"),
        ("fine\n\n{{ book.titel }}", "t.jinja:3:1"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ book.__class__.__mro__ }}", "unsafe"),
        ('{% extends "nope" %}', "no shipped template called `nope`"),
    ],
)
def test_a_broken_template_is_named_and_the_output_is_kept(tmp_path, template, problem):
    (tmp_path / "t.jinja").write_text(template)
    (output := tmp_path / "old.md").write_text("as it was")
    done = command("handbook", "hokm", "--sheet", "--template", tmp_path / "t.jinja", "-o", output)
    assert done.exit_code == 2 and problem in done.stderr
    assert output.read_text() == "as it was"


def test_a_missing_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    (output := tmp_path / "old.pdf").write_text("as it was")
    done = command("handbook", "hokm", "--sheet", "-o", output)
    assert done.exit_code == 2 and 'pip install ".[pdf]"' in done.stderr
    assert output.read_text() == "as it was"


def test_a_missing_font_says_what_to_install(tmp_path, monkeypatch):
    typst = pytest.importorskip("typst")
    without_system_fonts = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typst, "Fonts", lambda: without_system_fonts)
    done = command("handbook", "hokm", "--sheet", "--lang", "ar", "-o", tmp_path / "ar.pdf")
    assert done.exit_code == 2 and "fonts-hosny-amiri" in done.stderr
    assert not (tmp_path / "ar.pdf").exists()
    assert command("handbook", "hokm", "--sheet", "-o", tmp_path / "en.pdf").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["-o", "rules.docx"], "must end in .md, .html or .pdf"),
        (["--card", "--sheet"], "one at a time"),
        (["--lang", "xx"], "'en', 'ar', 'fa'"),
        (["--sheet", "-o", "no/such/folder/a.md"], "cannot write"),
        (["--template", "missing.jinja"], "cannot read"),
    ],
)
def test_a_wrong_call(arguments, problem):
    done = command("handbook", "hokm", *arguments)
    assert done.exit_code == 2 and problem in done.stderr


def test_warnings_go_to_standard_error(tmp_path):
    (tmp_path / "ours.rules").write_text(
        "ruleset ours extends tarneeb\n\nrule r on play\n  must card.rank + A > tricks_played\n"
    )
    done = command("handbook", tmp_path / "ours.rules", "--card")
    assert done.exit_code == 0 and "ours.rules:3:6: warning" in done.stderr
    assert "must card.rank + A" in done.stdout and "warning" not in done.stdout
