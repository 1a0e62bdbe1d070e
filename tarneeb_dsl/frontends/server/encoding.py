"""Writes messages as JSON text, several times faster than the application layer's `to_json`."""

from __future__ import annotations

import json

import attrs
import msgspec

from tarneeb_dsl.app.json_messages import to_json

_ENCODER = msgspec.json.Encoder()


def to_json_bytes(message: attrs.AttrsInstance) -> bytes:
    """The message as compact JSON in UTF-8."""
    try:
        return _ENCODER.encode(message)
    except UnicodeEncodeError:  # Half of a surrogate pair, which JSON from outside may hold.
        return json.dumps(to_json(message), separators=(",", ":")).encode()


def to_json_text(message: attrs.AttrsInstance) -> str:
    """The message as compact JSON, which UTF-8 can always encode."""
    return to_json_bytes(message).decode()
