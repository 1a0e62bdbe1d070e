"""Typesets Typst source as a PDF."""

from __future__ import annotations

import tempfile
from pathlib import Path

from tarneeb_dsl.diagnostics import Diagnostic
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.words.language import Language


def typeset(source: str, language: Language) -> bytes:
    """The PDF. Raises `UsageError` if Typst or a font is missing."""
    try:
        import typst
    except ImportError:
        hint = 'Run `pip install ".[pdf]"` in a clone of tarneeb-dsl, or print the HTML handbook.'
        raise UsageError([Diagnostic("a PDF needs the package `typst`", hint=hint)]) from None
    fonts = typst.Fonts()
    wanted = language["grammar.fonts"]
    if not {name.casefold() for name in wanted} & {it.casefold() for it in fonts.families()}:
        problem = f"a PDF in `{language.code}` needs one of these fonts: {', '.join(wanted)}"
        raise UsageError([Diagnostic(problem, hint=language["grammar.font_advice"])])
    try:
        # The root holds nothing else, so the document can read no other file.
        with tempfile.TemporaryDirectory() as root:
            main = Path(root, "handbook.typ")
            main.write_text(source, encoding="utf-8")
            return bytes(typst.compile(str(main), root=root, font_paths=fonts, timestamp=0))
    except typst.TypstError as error:
        raise UsageError([Diagnostic(f"the PDF cannot be typeset: {error}")]) from None
