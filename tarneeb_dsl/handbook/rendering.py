"""Fills the templates. Whatever a template prints is escaped for its format."""

from __future__ import annotations

import re
from functools import cache
from typing import Literal

import jinja2
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from tarneeb_dsl.diagnostics import Diagnostic, Source, Span
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.handbook.document import Document
from tarneeb_dsl.words.language import language_named

Format = Literal["md", "html", "typ"]

_MARKDOWN = re.compile(
    r"""[\\`<>|$\[\]~]
    | &(?=\#?\w+;)                         # an entity
    | (?<!\w)_ | _(?!\w)                   # emphasis
    | ^[\#+-](?!\d) | (?<=\s)\#(?=\#*$)    # a heading or a bullet
    | (?<=^\d)[.)](?=\s) | (?<=^\d\d)[.)](?=\s)""",
    re.VERBOSE,
)
_LONE_ASTERISK = re.compile(r"[^*]*\w\*\w[^*]*")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_RED = re.compile("[♥♦]")
_USERS_TEMPLATE = "<your template>"


def _markdown(text: str) -> str:
    entities = {"<": "&lt;", ">": "&gt;"}
    line = " ".join(text.split("\n"))
    escaped = _MARKDOWN.sub(lambda found: entities.get(found[0], "\\" + found[0]), line)
    return escaped if _LONE_ASTERISK.fullmatch(line) else escaped.replace("*", "\\*")


def _typst(text: str) -> str:
    """A string literal, in which Typst reads no markup."""
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", "\\n") + '"'


def _suits(text: str) -> Markup:
    """Colours the red suits, and keeps phones from drawing any suit as an emoji."""
    coloured = _RED.sub(r'<span class="red">\g<0></span>', str(escape(text)))
    return Markup(re.sub("[♠♥♦♣]", "\\g<0>\ufe0e", coloured))


def _fenced(text: str) -> Markup:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return Markup(f"{fence}text\n{text}\n{fence}")


@cache
def _environment(format: str) -> jinja2.Environment:
    @jinja2.pass_context  # Or Jinja would escape constants for HTML before it came here.
    def finalize(context: object, value: object) -> object:
        if isinstance(value, Markup):
            return value
        if format == "md":
            return Markup(_markdown(_CONTROLS.sub(" ", str(value))))
        if not isinstance(value, str):
            return value
        text = _CONTROLS.sub(" ", value)
        return _typst(text) if format == "typ" else text

    environment = SandboxedEnvironment(
        loader=jinja2.PackageLoader("tarneeb_dsl.handbook"),
        # For Markdown this only marks what a macro or a block gives as escaped already.
        autoescape=format != "typ",
        finalize=finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(suits=_suits, fenced=_fenced)
    return environment


def draw(name: str, **values: object) -> str:
    """The SVG of one of the template's pictures."""
    macro = getattr(_environment("svg").get_template("pictures.svg.jinja").module, name)
    return " ".join(str(macro(**values)).split())


def render(document: Document, format: Format, template: Source | None = None) -> str:
    """`template` is a user's own, which may extend the shipped `handbook.FORMAT.jinja`."""
    environment, language = _environment(format), language_named(document.language)

    def say(phrase: str) -> str:
        return language.say(f"handbook.{phrase}")

    fonts, digits = language["grammar.fonts"], language["grammar.digits"]
    values = {"book": document, "say": say, "fonts": fonts, "digits": digits}
    if template is None:
        return environment.get_template(f"handbook.{format}.jinja").render(values)
    try:
        code = environment.compile(template.text, filename=_USERS_TEMPLATE)
        made = environment.template_class.from_code(environment, code, environment.globals)
        return made.render(values)
    except Exception as error:
        raise UsageError([_template_problem(error, template)]) from None


def _template_problem(error: Exception, template: Source) -> Diagnostic:
    """A template is a program, and can fail in any way."""
    line, frame = getattr(error, "lineno", 1), error.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename == _USERS_TEMPLATE:
            line = frame.tb_lineno
        frame = frame.tb_next
    lines = template.text.splitlines(keepends=True) or [""]
    start = sum(map(len, lines[: min(line, len(lines)) - 1]))
    span = Span(template, start, start + len(lines[min(line, len(lines)) - 1].rstrip()))
    problem = getattr(error, "message", None) or str(error)
    if isinstance(error, jinja2.TemplateNotFound):
        problem = f"there is no shipped template called `{error.name}`"
    return Diagnostic(f"this template fails: {problem}", span)
