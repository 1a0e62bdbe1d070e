"""Writes a table's choices as one rules file, with the parts that it can replace in comments."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence

from tarneeb_dsl.compiler.syntax.excerpts import source_without_words
from tarneeb_dsl.compiler.translations.notation import as_line_of_rules
from tarneeb_dsl.diagnostics import Source
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.games.ruleset import CompiledRuleset
from tarneeb_dsl.model.rules import expressions as e
from tarneeb_dsl.model.rules import parts as p
from tarneeb_dsl.model.types import INT
from tarneeb_dsl.pipeline import parse
from tarneeb_dsl.resources import shipped_files
from tarneeb_dsl.words.language import FALLBACK
from tarneeb_dsl.words.translator import Translator

_SECTIONS = ("options", "play", "scoring")
_SCORING = ("winners", "next_dealer")


def draft(
    name: str,
    parents: Sequence[str],
    ruleset: CompiledRuleset,
    language: str,
    title: str = "",
    *,
    for_terminal: bool = False,
) -> str:
    """The text of a ruleset that extends `parents` and keeps the options that were set.

    With no `title`, one is made from the name. A file `for_terminal` names the commands that
    check it, and its remarks are wrapped. The web app's editor wraps them to its own width.
    """
    from_name = re.sub("[_-]+", " ", name).strip()
    title = " ".join(title.split()) or from_name[:1].upper() + from_name[1:]
    return "\n".join(_Draft(ruleset, language, for_terminal).lines(name, parents, title)) + "\n"


def check_name(name: str, ruleset: CompiledRuleset) -> None:
    """Raises `UsageError` unless a new ruleset that extends these rules can have this name."""
    file, mistakes = parse(Source(name, f"ruleset {name}\n"))
    if mistakes or file.name.text != name:
        hint = (
            "A name starts with a letter, and has only letters, digits and `_`, as in `our_club`."
        )
        raise UsageError.saying(f"`{name}` cannot be the name of a ruleset", hint)
    if name in shipped_files() or any(it.name.text == name for it in ruleset.family.files):
        raise UsageError.saying(f"there is already a ruleset called `{name}`", f"Try `our_{name}`.")


def quoted(path: str) -> str:
    """A text in quotes, such as a path after `extends`."""
    return '"' + path.replace("\\", "\\\\").replace('"', '\\"') + '"'


class _Draft:
    """Writes the lines of one file."""

    def __init__(self, ruleset: CompiledRuleset, language: str, for_terminal: bool) -> None:
        self._for_terminal = for_terminal
        self._model, self._translator = ruleset.model, Translator(ruleset.model, language)
        outermost = (it for file in ruleset.family.files for it in file.declarations)
        self._written = {it.span: it for outer in outermost for it in (outer, *outer.cases)}

    def lines(self, name: str, parents: Sequence[str], title: str) -> Iterator[str]:
        model, translator = self._model, self._translator
        for file in (file for root in model.names for file in model.files if file.name == root):
            summary = translator.any_words(file, "summary")
            yield from self._remark(f"{file.name}: {summary}" if summary else file.name)
        yield f"ruleset {name} extends {', '.join(parents)}"
        without_placeholders = quoted(title).replace("{", "\\{")
        yield f"  {translator.language} title {without_placeholders}"
        for option in model.options.values():
            if option.value != option.default:
                yield from ("", self._option(option))
        yield ""
        advice = [translator.say("catalogue.how_to_replace")]
        if self._for_terminal:
            advice.append(translator.say("catalogue.how_to_check", name=name))
        yield from self._remark(" ".join(advice))
        for section in _SECTIONS:
            if parts := [part for part in model.parts if self._section(part) == section]:
                yield from ("", *self._remark(translator.say(f"catalogue.{section}")))
            for part in parts:
                yield from ("", *(f"# {line}" for line in self._replacement(part)))

    def _section(self, part: p.Part) -> str | None:
        """None for a part that means nothing to a player, or that stands under its define."""
        model = self._model
        if isinstance(part, p.Option):
            return "options" if part.value == part.default else None
        if isinstance(part, p.Case):
            if (define := model.defines.get(part.owner)) is None:
                return "scoring"
            if part in self._own_cases(define) or not self._translator.any_words(part):
                return None
            return "scoring" if part.owner in _SCORING else "play"
        if part.kind == "define" and part.name in _SCORING:
            return "scoring"
        is_number = (
            isinstance(part, p.Define) and isinstance(part.value, e.Constant) and part.type == INT
        )
        is_worded = part.kind in (
            "define",
            "move",
            "phase",
            "effect",
        ) and self._translator.any_words(part)
        return "play" if part.kind == "rule" or is_worded or is_number else None

    def _own_cases(self, define: p.Define) -> list[p.Case]:
        """Those written under it, which would go if it were replaced without them."""
        names = {case.name.text for case in self._written[define.span].cases}
        return [case for case in define.cases if case.name in names]

    def _option(self, option: p.Option) -> str:
        value = self._model.table.spell(option.value, option.type)
        return f"replace option {option.name} = {value}  # {self._translator.term(option)}"

    def _replacement(self, part: p.Part) -> list[str]:
        if isinstance(part, p.Option):
            return [self._option(part)]
        first, *rest = self._source(part, f" of {part.owner}" if isinstance(part, p.Case) else "")
        for case in self._own_cases(part) if isinstance(part, p.Define) else ():
            rest += (f"  {line}" for line in self._source(case, ""))
        return [f"replace {first}", *rest]

    def _source(self, part: p.Part, owner: str) -> list[str]:
        """Its lines, without `replace`, and with its description in one language."""
        first, *rest = source_without_words(self._written[part.span])
        first = re.sub(r"^replace\s+", "", first)
        if isinstance(part, p.Case):
            first = re.sub(r"^(\w+\s+[^\s:]+)(\s+of\s+[^\s:]+)?", rf"\g<1>{owner}", first)
        margin = " " * (part.span.column - 1)
        language = (
            self._translator.language if part.words_in(self._translator.language) else FALLBACK
        )
        words = filter(None, (part.words_in(language, facet) for facet in ("text", "note")))
        return [
            first,
            *(line.removeprefix(margin) for line in rest),
            *(
                f"  {as_line_of_rules(it)}"
                for it in words
                if it.texts[0] or it.language == FALLBACK
            ),
        ]

    def _remark(self, text: str) -> list[str]:
        if not self._for_terminal:
            return [f"## {' '.join(text.split())}"]
        return [f"## {line}" for line in textwrap.wrap(text, 96, break_on_hyphens=False)]
