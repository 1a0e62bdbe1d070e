"""The C text of a kernel: its includes written out, and its declarations filled in for an engine.

kernel.h says what the declarations mean.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Protocol

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine import layout
from tarneeb_dsl.engines.codegen.program import HOOK_SEPARATOR
from tarneeb_dsl.engines.codegen.statements import STOPS
from tarneeb_dsl.model import chance

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)
_DECLARATION = re.compile(
    r"^(?:(?P<kind>CONSTANTS|TABLE|RUNNER)\((?P<items>[^)]*)\)"
    r"|GENERATED (?P<prototype>Value (?P<name>\w+)\([^)]*\)));",
    re.MULTILINE,
)
_FIXED = {
    "GREATEST_INTEGER": limits.INTEGER,
    "LOOP_ROUNDS": limits.LOOP_ROUNDS,
    "MOST_SEATS": limits.SEATS,
    "PC": layout.PC,
    "PLAYER": layout.PLAYER,
    "ORDER": layout.ORDER,
    "FOR_FIRST_DEALER": chance.FIRST_DEALER,
    "FOR_PLACES": chance.PLACES,
    "FOR_DEAL": chance.DEAL,
    "FOR_BOT": chance.BOT,
    **{stop: number for number, stop in enumerate(STOPS)},
}
_EVENT_HOOK = "int at, const Value *values, int count"
_HOOKS = {
    "choose": "const Actions *open",
    "moved": "int at, int action",
    "put": "int at, Mask cards, int from, int to",
    "dealt": "int at, int seat, const Value *cards, int count",
    "shown": "int at, Mask cards, int slot",
    **dict.fromkeys(
        ["emit", "began", "swapped", "announced", "told", "scored", "ended"], _EVENT_HOOK
    ),
}
"""The parameters of each kind of hook, after the context and the state."""


class Declarer(Protocol):
    """How an engine writes a kernel's declarations as C."""

    def constants(self, names: Sequence[str]) -> str: ...

    def table(self, kind: str, name: str) -> str: ...

    def procedure(self, name: str, prototype: str, hooks: Sequence[str]) -> str: ...


def kernel_text(path: str, declarer: Declarer) -> str:
    """One C file, which is to follow definitions of EXPORT and HOOK. `path` is in the package."""

    def declared(found: re.Match[str]) -> str:
        if found["prototype"]:
            return declarer.procedure(found["name"], found["prototype"], ())
        items = [item.strip() for item in found["items"].split(",")]
        if found["kind"] == "CONSTANTS":
            return declarer.constants(items)
        if found["kind"] == "TABLE":
            return declarer.table(*items)
        runner, hooks = items[0], dict(item.split("=") for item in items[1:])
        prototype = f"Value {runner}(State *s, void *c, Value action)"
        wrappers = [_hook(runner, kind, function) for kind, function in hooks.items()]
        return "\n".join([*wrappers, declarer.procedure(runner, prototype, list(hooks))])

    fixed = ", ".join(f"{name} = {value}" for name, value in _FIXED.items())
    return f"enum {{ {fixed} }};\n\n" + _DECLARATION.sub(declared, _with_includes(path, set()))


def _with_includes(path: str, included: set[str]) -> str:
    if path in included:
        return ""
    included.add(path)
    text = files("tarneeb_dsl").joinpath(path).read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda found: _with_includes(found[1], included), text)


def _hook(runner: str, kind: str, function: str) -> str:
    """The function that a runner calls, which has a fixed name and fixed types."""
    names = ", ".join(re.findall(r"(\w+)(?:,|$)", _HOOKS[kind]))
    result, giving = ("int", "return ") if kind == "choose" else ("void", "")
    head = f"HOOK {result} {runner}{HOOK_SEPARATOR}{kind}(void *c, State *s, {_HOOKS[kind]})"
    return f"{head} {{ {giving}{function}(c, s, {names}); }}"
