"""A WebAssembly module that clang has compiled, taken apart so that it can be added to."""

from __future__ import annotations

from attrs import frozen

from tarneeb_dsl.engines.wasm import encoding as w

_MAGIC = b"\0asm\1\0\0\0"
_CUSTOM, _TYPES, _IMPORTS, _FUNCTIONS, _TABLES, _MEMORY, _GLOBALS = range(7)
_EXPORTS, _START, _ELEMENTS, _CODE, _DATA = range(7, 12)
_FUNCTION, _GLOBAL = b"\0", b"\3"
_FUNCTION_TYPE = b"\x60"


@frozen
class Signature:
    """The types of a function's parameters and results, a byte for each."""

    parameters: bytes
    results: bytes


class Module:
    """The sections of a module, with those that linking changes as lists.

    Functions are numbered with the imports first. `bodies` has None for an import, and when each
    of those has been given a body, the module imports nothing and no number has changed.

    `functions` and `variables` are what it exports: the number of each, and the address of each.
    """

    def __init__(self, binary: bytes) -> None:
        self._sections: dict[int, bytes] = {}
        self.notes: dict[str, bytes] = {}
        reader = w.Reader(binary.removeprefix(_MAGIC))
        while not reader.is_at_end:
            [kind], section = reader.take(1), w.Reader(reader.sized())
            if kind == _CUSTOM:
                name = section.sized().decode()
                self.notes[name] = section.rest()
            else:
                self._sections[kind] = section.rest()
        self._types = self._read_types()
        self.imports: list[str] = []
        self.signatures: list[Signature] = []
        self.bodies: list[bytes | None] = []
        self._read_functions()
        self.functions: dict[str, int] = {}
        self.variables: dict[str, int] = {}
        self._read_exports()

    def _reader(self, kind: int) -> w.Reader:
        return w.Reader(self._sections.get(kind, w.vector([])))

    def _read_types(self) -> list[Signature]:
        reader, types = self._reader(_TYPES), []
        for _ in reader.each():
            reader.take(len(_FUNCTION_TYPE))
            types.append(Signature(reader.sized(), reader.sized()))
        return types

    def _read_functions(self) -> None:
        imports, functions, code = map(self._reader, (_IMPORTS, _FUNCTIONS, _CODE))
        for _ in imports.each():
            _, name, kind = imports.sized(), imports.sized().decode(), imports.take(1)
            assert kind == _FUNCTION, name
            self.imports.append(name)
            self.add_function(self._types[imports.unsigned()])
        for _ in zip(functions.each(), code.each(), strict=True):
            self.add_function(self._types[functions.unsigned()], w.sized(code.sized()))

    def _read_exports(self) -> None:
        reader, addresses = self._reader(_GLOBALS), []
        for _ in reader.each():
            reader.take(3)  # Its type, whether it can change, and `i32.const`.
            addresses.append(reader.unsigned())
            reader.take(len(w.END))
        reader = self._reader(_EXPORTS)
        for _ in reader.each():
            name, kind, index = reader.sized().decode(), reader.take(1), reader.unsigned()
            if kind == _FUNCTION:
                self.functions[name] = index
            elif kind == _GLOBAL:
                self.variables[name] = addresses[index]

    def add_function(self, signature: Signature, body: bytes | None = None) -> int:
        """Gives its number."""
        self.signatures.append(signature)
        self.bodies.append(body)
        return len(self.bodies) - 1

    def encode(self, memory_size: int, segments: list[bytes]) -> bytes:
        """The module with more data, and no imports. It exports `functions` and its memory."""
        types = [
            *self._types,
            *(it for it in dict.fromkeys(self.signatures) if it not in self._types),
        ]
        numbers = {signature: w.unsigned(number) for number, signature in enumerate(types)}
        bodies = [body for body in self.bodies if body]
        assert len(bodies) == len(self.bodies)
        exports = [
            w.sized(name.encode()) + _FUNCTION + w.unsigned(index)
            for name, index in self.functions.items()
        ]
        data = self._reader(_DATA)
        sections = self._sections | {
            _TYPES: w.vector(
                [_FUNCTION_TYPE + w.sized(it.parameters) + w.sized(it.results) for it in types]
            ),
            _IMPORTS: w.vector([]),
            _FUNCTIONS: w.vector([numbers[it] for it in self.signatures]),
            _MEMORY: w.vector([b"\0" + w.unsigned(-(-memory_size // w.PAGE))]),
            _EXPORTS: w.vector([w.sized(b"memory") + b"\2\0", *exports]),
            _CODE: w.vector(bodies),
            _DATA: w.unsigned(data.unsigned() + len(segments)) + data.rest() + b"".join(segments),
        }
        kinds = sorted(kind for kind in sections if kind <= _DATA)
        return _MAGIC + b"".join(bytes([kind]) + w.sized(sections[kind]) for kind in kinds)


def with_note(binary: bytes, name: str, note: bytes) -> bytes:
    """The module with a custom section at its end."""
    return binary + bytes([_CUSTOM]) + w.sized(w.sized(name.encode()) + note)
