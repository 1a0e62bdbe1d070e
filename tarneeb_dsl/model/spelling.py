"""One spelling for what people type in many ways."""

from __future__ import annotations

import unicodedata

_SPACES = "\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
INVISIBLE = (
    "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069"
    "\ufe0e\ufe0f\ufeff"
)

LOOKALIKES = str.maketrans(
    {
        **dict(zip("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "0123456789" * 2, strict=True)),
        **dict(zip("♣♦♥♠♧♢♡♤", "CDHS" * 2, strict=True)),
        **dict.fromkeys(_SPACES, " "),
        **dict.fromkeys("\u2010\u2011\u2212\u2013", "-"),
        "،": ",",
        "؟": "?",
        "×": "*",
    }
)
"""Replaces one character by one, so that columns stay where they were."""

_FOLDED = str.maketrans(
    {
        "ی": "ي",
        "ى": "ي",
        "ک": "ك",
        **dict.fromkeys(INVISIBLE + "\u0640\u200c\u200d\u0670"),
        **dict.fromkeys(map(chr, range(0x064B, 0x0653))),
    }
)

CHANGED_BY_PLAIN = "".join(map(chr, (*LOOKALIKES, *_FOLDED)))
"""The characters that `plain` replaces or drops."""


def plain(text: str) -> str:
    """The form in which names, moves and answers are compared."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text).translate(LOOKALIKES).translate(_FOLDED)
