"""Sets up the standard streams: UTF-8 in pipes, and control characters shown as text."""

from __future__ import annotations

import codecs
import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TextIO, cast

import click

from tarneeb_dsl.model.spelling import plain

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")
_SIGNS = str.maketrans({"→": "->", "…": "...", "·": "-", "±": "+/-", "—": "-"})


def controls_as_text(text: str) -> str:
    """The text with each character that a terminal would obey spelt out, as JSON spells it."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class OutputFailed(click.ClickException):
    """What was printed could not be written, as on a full disk."""

    exit_code = 2


class TextOutput:
    """Stands in for standard output or error, so that no command can print a control character.

    It has no `buffer`, or click would write past it on Windows.
    """

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        """Writes the text, with its control characters spelt out."""
        with explaining_write_errors():
            self.stream.write(controls_as_text(text))
        return len(text)

    def flush(self) -> None:
        """Flushes the stream."""
        with explaining_write_errors():
            self.stream.flush()

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":
            raise AttributeError(name)
        return getattr(self.stream, name)


@contextmanager
def explaining_write_errors() -> Iterator[None]:
    """Makes a closed pipe a `BrokenPipeError` on every system, and the rest `OutputFailed`."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second.
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
        raise OutputFailed(f"cannot write the output: {error.strerror or error}") from None


def unfiltered(stream: TextIO) -> TextIO:
    """The real stream, for our own escape codes. Pass all else through `controls_as_text`."""
    return cast(TextIO, getattr(stream, "stream", stream))


def print_styled(text: str) -> None:
    """Prints a line whose only escape codes are our own."""
    with explaining_write_errors():
        click.echo(text, file=unfiltered(sys.stdout), color=True)


def print_heading(text: str) -> None:
    """Prints a line, in bold where the terminal can."""
    text = controls_as_text(text)
    print_styled(click.style(text, bold=True) if text and obeys_escape_codes() else text)


def obeys_escape_codes() -> bool:
    """Whether standard output is a terminal that can show colour and clear its screen."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    return _turn_on_windows_escape_codes() if sys.platform == "win32" else True


@cache
def _turn_on_windows_escape_codes() -> bool:
    """The classic console obeys them only when asked to, and before Windows 10 not at all."""
    import ctypes

    standard_output, virtual_terminal_processing = -11, 0x4
    kernel = cast(Any, ctypes).WinDLL("kernel32")
    kernel.GetStdHandle.restype = ctypes.c_void_p
    handle, mode = ctypes.c_void_p(kernel.GetStdHandle(standard_output)), ctypes.c_ulong()
    return bool(
        kernel.GetConsoleMode(handle, ctypes.byref(mode))
        and kernel.SetConsoleMode(handle, mode.value | virtual_terminal_processing)
    )


def _nearest(error: UnicodeError) -> tuple[str, int]:
    """What to print on a console that lacks some characters: above all, letters for suits."""
    assert isinstance(error, UnicodeEncodeError)
    nearest = plain(error.object[error.start : error.end]).translate(_SIGNS)
    return nearest.encode("ascii", "replace").decode(), error.end


def set_up_streams() -> None:
    """A terminal keeps its own encoding. Files and pipes are UTF-8, whatever the code page."""
    codecs.register_error("nearest", _nearest)
    if isinstance(sys.stdin, io.TextIOWrapper):
        encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig"
        sys.stdin.reconfigure(encoding=encoding, errors="replace")
    for name in ("stdout", "stderr"):
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="nearest")
            setattr(sys, name, TextOutput(stream))
