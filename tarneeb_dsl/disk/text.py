"""Reads text as people save it, and writes it so that a failure loses nothing."""

from __future__ import annotations

import codecs
import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

from tarneeb_dsl.diagnostics import Diagnostic, Source, Span
from tarneeb_dsl.errors import UsageError
from tarneeb_dsl.store import plain_newlines

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def encoding_of(data: bytes) -> str:
    """By the byte-order mark, or without one, by where the zero bytes of UTF-16 fall."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:4000:2].count(0), data[1:4000:2].count(0)
    if max(even, odd) > len(data[:4000]) // 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8-sig"


def decode(data: bytes, path: str) -> str:
    """Text with plain newlines. A legacy code page cannot be told from another, so is refused."""
    encoding = encoding_of(data)
    try:
        return plain_newlines(data.decode(encoding))
    except UnicodeDecodeError as error:
        before = plain_newlines(error.object[: error.start].decode(error.encoding, "replace"))
        source = Source(path, plain_newlines(data.decode(encoding, "replace")))
        problem = Diagnostic(
            "this is not Unicode text: it may be in an old code page such as Windows-1256",
            Span(source, len(before), len(before) + 1),
            "Save the file again with the encoding UTF-8.",
        )
        raise UsageError([problem]) from None


def read_text(path: str | Path, most_bytes: int | None = None) -> str:
    """The text of a file in any Unicode encoding. Raises `UsageError`."""
    return decode(read_bytes(path, most_bytes), str(path))


def read_bytes(path: str | Path, most_bytes: int | None = None) -> bytes:
    """The content of a file. Raises `UsageError`."""
    try:
        with open(path, "rb") as file:
            data = file.read(-1 if most_bytes is None else most_bytes + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise UsageError([Diagnostic(f"cannot read {path}: {reason.lower()}")]) from None
    if most_bytes is not None and len(data) > most_bytes:
        raise UsageError([Diagnostic(f"{path} is larger than the limit of {most_bytes:,} bytes")])
    return data


def require_writable(path: str | Path) -> None:
    """Raises `UsageError` if it is plain already that `write_file` would fail."""
    target = Path(os.path.realpath(path)) if "\0" not in str(path) else None
    if target is None:
        reason = "that is no file name"
    elif os.path.isdir(target):
        reason = "it is a folder"
    elif os.path.exists(path) and not os.path.isfile(path):
        return
    elif not os.path.isdir(target.parent):
        reason = "there is no such folder"
    elif os.path.exists(target) and _is_read_only(target):
        reason = "it is read-only"
    elif not os.access(target.parent, os.W_OK):
        reason = "its folder is read-only"
    else:
        return
    raise UsageError.saying(f"cannot write {path}: {reason}")


def _is_read_only(file: Path) -> bool:
    """The mark counts even for root. Replacing a file needs no permission but its folder's."""
    return not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK))


def write_file(path: str | Path, content: str | bytes) -> None:
    """Replaces the file in one step, so that it is either as it was or wholly new."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    require_writable(path)
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name[:40]}.{os.getpid()}.part")
        try:
            with open(draft, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                with suppress(OSError):  # Some file systems have no modes.
                    shutil.copymode(target, draft)
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
        raise UsageError([Diagnostic(f"cannot write {path}: {reason}")]) from None


def _replace(draft: Path, target: Path) -> None:
    """On Windows a virus scanner or an indexer may hold either file open for a moment."""
    for pause in (0.02, 0.1, 0.4) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
