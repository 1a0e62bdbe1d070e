"""How a line of words is named and written in a catalogue."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from attrs import evolve

from tarneeb_dsl.compiler.syntax import tree
from tarneeb_dsl.model.rules import parts as p

ENGLISH = "en"
_BETWEEN_FORMS = "|"
_GENDER = re.compile(r"\[([mfn])\]\s*")
_PIECES = re.compile(r"\\([{}|])|\{([^{}:]+)(?::([^{}]*))?\}|[{}]")


def context_of(full_name: str, facet: str) -> str:
    """What tells a line of words from all others, such as `case made of bidders_points: term`."""
    return f"{full_name}: {facet}"


def facet_of(words: tree.Words) -> str:
    """Its kind of words. A description is `text`."""
    return words.tags[0].text if words.tags else "text"


def spelt_text(text: Sequence[str | p.Placeholder | tree.Placeholder], escaped: str = "{}|") -> str:
    """One form of some words, with its placeholders as they are written."""

    def spelt_piece(piece: str | p.Placeholder | tree.Placeholder) -> str:
        if isinstance(piece, str):
            return "".join(f"\\{it}" if it in escaped else it for it in piece)
        if isinstance(piece, p.Placeholder):
            written, style = piece.written, " ".join(piece.style)
        else:
            written, style = piece.value.span.text, " ".join(it.text for it in piece.style)
        return f"{{{written}: {style}}}" if style else f"{{{written}}}"

    return "".join(map(spelt_piece, text))


def spelt(words: p.Words | tree.Words) -> str:
    """A line of words as it stands in a catalogue, without its gender."""
    return f" {_BETWEEN_FORMS} ".join(map(spelt_text, words.texts))


def spelt_translation(words: tree.Words) -> str:
    """Likewise, after its gender: `[f] أكلة | أكلات`."""
    return "".join(f"[{tag.text}] " for tag in words.tags[1:2]) + spelt(words)


def as_line_of_rules(words: p.Words) -> str:
    """A line of words as it would stand in a rules file."""
    tags = () if words.facet == "text" else (words.facet, *words.tags)
    texts = ", ".join('"' + spelt_text(text, escaped='{}"\\') + '"' for text in words.texts)
    return " ".join((words.language, *tags, texts))


def read_translation(
    translation: str,
    english: p.Words,
    placeholders: Mapping[str, p.Placeholder],
    styles: Sequence[str],
) -> p.Words:
    """The English line with the translation's texts. Raises `ValueError`, saying what is wrong.

    `placeholders` are those that it may use, by their text without spaces.
    """
    gender = _GENDER.match(translation)
    forms = [translation[gender.end() :] if gender else translation]
    if english.facet in ("term", "phrase", "afterwards", "meanwhile"):
        forms = re.split(rf"(?<!\\)\{_BETWEEN_FORMS}", forms[0])
    texts = tuple(_read_text(form.strip(), placeholders, styles) for form in forms)
    return evolve(english, tags=(gender[1],) if gender else (), texts=texts)


def _read_text(form: str, known: Mapping[str, p.Placeholder], styles: Sequence[str]) -> p.Text:
    pieces: list[str | p.Placeholder] = []
    done = 0
    for found in _PIECES.finditer(form):
        pieces.append(form[done : found.start()])
        done = found.end()
        if found[1]:
            pieces.append(found[1])
            continue
        if not found[2]:
            raise ValueError(f"has a `{found[0]}` that belongs to no placeholder")
        placeholder, style = known.get("".join(found[2].split())), (found[3] or "").split()
        if placeholder is None:
            raise ValueError(f"has the placeholder `{found[0]}`, which the English lacks")
        if unknown := [name for name in style if name not in styles]:
            raise ValueError(f"has `{unknown[0]}` in a placeholder, which is no noun or style")
        pieces.append(evolve(placeholder, style=tuple(style)))
    return tuple(piece for piece in (*pieces, form[done:]) if piece)
