"""Writes the application layer's messages as TypeScript types, for the web app.

Run `python -m tools.message_types`, or `npm run check` in `web/`. The result is not committed.
Each package of `app/` becomes a namespace, so `app.play.protocol.Start` is `play.Start`.
"""

from __future__ import annotations

import json
import types
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from tarneeb_dsl.app import api
from tarneeb_dsl.app.choose.catalogue import Catalogue
from tarneeb_dsl.app.friends import protocol as friends

OUTPUT = Path(__file__).resolve().parent.parent / "web" / "src" / "engine" / "messages.ts"
SENT: dict[str, Any] = {
    "Request": api.Request,
    "TableRequest": friends.Request,
    "TableOpening": friends.OpenTable | friends.Hello,
}
RECEIVED: dict[str, Any] = {
    "Reply": api.Reply,
    "Catalogue": Catalogue,
    "TableReply": friends.Reply,
    "TablePush": friends.Push,
    "ServerInfo": friends.ServerInfo,
}

_SCALARS = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    type(None): "null",
    Any: "unknown",
    object: "unknown",
}


def _classes_in(annotations: Iterable[Any]) -> list[type]:
    """The message classes that these annotations lead to, through any depth of fields."""
    found: dict[type, None] = {}
    waiting = list(annotations)
    for annotation in waiting:
        if not (isinstance(annotation, type) and attrs.has(annotation)):
            waiting += get_args(annotation)
        elif annotation not in found:
            found[annotation] = None
            waiting += get_type_hints(annotation).values()
    return list(found)


def _namespace(message: type) -> str:
    """The package that holds the class. One directly in `app/` has no namespace."""
    packages = message.__module__.split(".")[1:-1]
    return "" if packages in ([], ["app"]) else packages[:2][-1]


def _spelt(annotation: Any) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (Union, types.UnionType):
        return " | ".join(dict.fromkeys(map(_spelt, arguments)))
    if origin is tuple and arguments[1:] != (...,):
        return f"readonly [{', '.join(map(_spelt, arguments))}]"
    if origin in (list, tuple, Sequence):
        return f"ReadonlyArray<{_spelt(arguments[0])}>"
    if origin is dict:
        return f"Readonly<Record<string, {_spelt(arguments[1])}>>"
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if isinstance(annotation, type) and attrs.has(annotation):
        return ".".join(filter(None, [_namespace(annotation), annotation.__name__]))
    raise TypeError(f"a message cannot hold {annotation}")


def _interface(message: type, is_received: bool) -> Iterator[str]:
    """A field with a default may be left out of what is sent, and is in all that is received."""
    hints = get_type_hints(message)
    yield f"/** {' '.join((message.__doc__ or '').split())} */"
    yield f"export interface {message.__name__} {{"
    for field in attrs.fields(message):
        is_optional = not is_received and field.default is not attrs.NOTHING
        mark = "?" if is_optional and field.name != "kind" else ""
        yield f"  readonly {field.name}{mark}: {_spelt(hints[field.name])};"
    yield "}"


def typescript(sent: Mapping[str, Any], received: Mapping[str, Any]) -> str:
    """A module with a type for each of these names, and an interface for each class in them."""
    received_classes = _classes_in(received.values())
    namespaces: dict[str, dict[str, type]] = defaultdict(dict)
    for message in _classes_in([*sent.values(), *received.values()]):
        if namespaces[_namespace(message)].setdefault(message.__name__, message) is not message:
            raise TypeError(f"two messages are called {_spelt(message)}")
    lines = ["// Written by tools/message_types.py from the Python classes. Do not edit.", ""]
    lines += (f"export type {name} = {_spelt(it)};" for name, it in {**sent, **received}.items())
    for name, messages in sorted(namespaces.items()):
        body = [line for it in messages.values() for line in _interface(it, it in received_classes)]
        if name:
            body = [f"export namespace {name} {{", *(f"  {line}" for line in body), "}"]
        lines += ["", *body]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    OUTPUT.write_text(typescript(SENT, RECEIVED), encoding="utf-8")
