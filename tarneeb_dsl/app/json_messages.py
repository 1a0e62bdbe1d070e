"""Converts the application's messages to and from JSON values, by their type annotations.

A message is a frozen attrs class. Its fields are `str`, `int`, `float`, `bool`, None, a `Literal`,
other messages, unions of these, `tuple[X, ...]`, `list[X]` and `dict[str, X]`. Each member of a
union of messages has a field `kind` with a `Literal` of its own. TypeScript can say all of that.
"""

from __future__ import annotations

import json
import types
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin, get_type_hints

import attr

from tarneeb_dsl.diagnostics import suggestion

if TYPE_CHECKING:
    from cattrs import Converter

_Hook = Callable[[Any, Any], Any]
_SCALARS = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    type(None): "null",
}
_MOST_PROBLEMS = 5


class BadMessage(ValueError):
    """A message is not of the shape that its type declares. The text names the field."""


def to_json(message: attr.AttrsInstance) -> dict[str, Any]:
    """The message as dicts, lists and scalars."""
    return attr.asdict(message)


def from_json_text(text: str | bytes, wanted: Any) -> Any:
    """Like `from_json`, from the JSON text."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadMessage(f"the message is not JSON: {error}") from None
    return from_json(data, wanted)


def from_json(data: object, wanted: Any) -> Any:
    """The message of a class, or of a union of classes. Nothing is coerced or dropped."""
    from cattrs import BaseValidationError, transform_error

    try:
        return _converter().structure(data, wanted)
    except (BaseValidationError, BadMessage) as error:
        found = transform_error(error, "message", _describe)[:_MOST_PROBLEMS]
        problems = (problem.rpartition(" @ ") for problem in found)
        raise BadMessage("; ".join(f"{place} {what}" for what, _, place in problems)) from None


def kind_of(message_class: type) -> str:
    """The tag that tells a class from the others of its union."""
    (kind,) = get_args(get_type_hints(message_class)["kind"])
    return str(kind)


def _describe(error: BaseException, wanted: type | None) -> str:
    from cattrs import ForbiddenExtraKeysError

    if isinstance(error, KeyError):
        return "is missing"
    if isinstance(error, ForbiddenExtraKeysError):
        return f"has no field {', '.join(sorted(map(repr, error.extra_fields))):.200}"
    return str(error)


@cache
def _converter() -> Converter:
    """Made on first use, since the command line never reads a message and cattrs loads slowly."""
    from cattrs import Converter
    from cattrs.cols import is_mapping, list_structure_factory, mapping_structure_factory
    from cattrs.gen import make_dict_structure_fn

    converter = Converter(forbid_extra_keys=True)

    def message(wanted: Any) -> _Hook:
        return _requiring(dict, "an object", make_dict_structure_fn(wanted, converter))

    def mapping(wanted: Any) -> _Hook:
        return _requiring(dict, "an object", mapping_structure_factory(wanted, converter))

    def sequence(wanted: Any) -> _Hook:
        as_list: Any = types.GenericAlias(list, get_args(wanted)[0])
        items: _Hook = list_structure_factory(as_list, converter)
        return _requiring(list, "a list", lambda data, _: get_origin(wanted)(items(data, as_list)))

    converter.register_structure_hook_factory(attr.has, message)
    converter.register_structure_hook_factory(is_mapping, mapping)
    converter.register_structure_hook_factory(_is_sequence, sequence)
    converter.register_structure_hook_factory(_is_union, lambda it: _union(it, converter))
    converter.register_structure_hook_func(_is_literal, _literal)
    for scalar in (str, int, float, bool):
        converter.register_structure_hook(scalar, _scalar)
    return converter


def _is_literal(wanted: Any) -> bool:
    return get_origin(wanted) is Literal


def _is_union(wanted: Any) -> bool:
    return get_origin(wanted) in (Union, types.UnionType)


def _is_sequence(wanted: Any) -> bool:
    origin = get_origin(wanted)
    return origin is list or (origin is tuple and get_args(wanted)[1:] == (...,))


def _should_be(what: str, data: object) -> BadMessage:
    return BadMessage(f"should be {what}, not {data!r:.40}")


def _requiring(container: type, what: str, hook: _Hook) -> _Hook:
    def checked(data: object, wanted: Any) -> Any:
        if not isinstance(data, container):
            raise _should_be(what, data)
        return hook(data, wanted)

    return checked


def _fits(data: object, scalar: type) -> bool:
    """By the exact type, since Python's booleans are also integers."""
    return type(data) is scalar or (scalar is float and type(data) is int)


def _scalar(data: Any, wanted: type) -> Any:
    if not _fits(data, wanted):
        raise _should_be(_SCALARS[wanted], data)
    return data


def _literal(data: object, wanted: Any) -> object:
    if data not in get_args(wanted):
        raise _should_be(" or ".join(map(repr, get_args(wanted))), data)
    return data


def _union(union: Any, converter: Converter) -> _Hook:
    scalars = [it for it in get_args(union) if it in _SCALARS]
    others = [it for it in get_args(union) if it not in _SCALARS]
    by_kind = {kind_of(it): it for it in others} if len(others) > 1 else {}

    def structure(data: object, _: Any) -> Any:
        if any(_fits(data, scalar) for scalar in scalars):
            return data
        if not others:
            raise _should_be(" or ".join(_SCALARS[it] for it in scalars), data)
        if not by_kind:
            return converter.structure(data, others[0])
        kind = data.get("kind") if isinstance(data, dict) else None
        if not isinstance(kind, str):
            raise _should_be('an object with a "kind"', data)
        if kind not in by_kind:
            hint = suggestion(kind[:80], by_kind) or f"The kinds are {', '.join(by_kind)}."
            raise BadMessage(f"cannot be of the kind {kind!r:.40}. {hint}")
        return converter.structure(data, by_kind[kind])

    return structure
