"""The primitives in C and WebAssembly against the table that defines them, at their edges."""

import functools
import random
import struct
from importlib.resources import files
from itertools import product
from types import SimpleNamespace

import pytest
import wasmtime

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine.expressions import Load
from tarneeb_dsl.compiler.machine.operations import PARTIAL, TOTAL
from tarneeb_dsl.engines.c.library import build
from tarneeb_dsl.engines.codegen import statements as s
from tarneeb_dsl.engines.wasm.encoding import I32, I64
from tarneeb_dsl.engines.wasm.functions import FunctionEncoder
from tarneeb_dsl.engines.wasm.memory import StaticMemory
from tarneeb_dsl.engines.wasm.module import Module, Signature
from tarneeb_dsl.model.cards import EVERY_CARD, NONE, members
from tarneeb_dsl.model.chance import Chance
from tests.marks import needs_compiler

NUMBERS = [-(10**9), -31623, -17, -16, -3, -1, 0, 1, 2, 3, 4, 15, 16, 63, 64, 1000, 1001, 10**9]
OPTIONAL = [NONE, *NUMBERS]
MASKS = [0, 1, 6, 1 << 40, 1 << 63, 1 << 63 | 1, 0x7FFC7FFC7FFC7FFC, EVERY_CARD]
OPERANDS = {
    **dict.fromkeys(["add", "subtract", "multiply", "divide", "modulo"], (NUMBERS, NUMBERS)),
    **dict.fromkeys(["plus", "equal", "less", "at_most", "min", "max"], (OPTIONAL, OPTIONAL)),
    **dict.fromkeys(["not", "abs", "negate", "single", "suit", "rank", "known"], (OPTIONAL,)),
    **dict.fromkeys(["suit_cards", "rank_cards", "rounds"], (OPTIONAL,)),
    **dict.fromkeys(["union", "common", "without"], (MASKS, MASKS)),
    **dict.fromkeys(["count", "lowest", "highest", "only", "one_case"], (MASKS,)),
    "has": (MASKS, OPTIONAL),
    "card": (NUMBERS, range(4)),
}
KERNELS = files("tarneeb_dsl.engines.kernels")
PRELUDE = f"""
#include <stdint.h>
#define INLINE static inline
#define NONE ((Value)INT32_MIN)
enum {{ GREATEST_INTEGER = {limits.INTEGER}, LOOP_ROUNDS = {limits.LOOP_ROUNDS} }};
typedef int64_t Value;
typedef uint64_t Mask;
"""


@functools.cache
def library(prelude=""):
    calls = {"nth": "nth_member(a, (int)b)", "chance": "chance_of3(a, b, 2, 3)"}
    for name, operands in OPERANDS.items():
        given = ", ".join(f"(Value){letter}" for letter in "ab"[: len(operands)])
        calls[name] = f"op_{name}({given})"
        if name in PARTIAL:
            calls[f"bad_{name}"] = f"bad_{name}({given})"
    parts = [(KERNELS / f"{name}.h").read_text("utf-8") for name in ("operations", "chance")]
    heads = {name: f"uint64_t try_{name}(uint64_t a, uint64_t b)" for name in calls}
    parts += [f"{heads[name]} {{ return (Mask){call}; }}" for name, call in calls.items()]
    return build("\n".join([PRELUDE, prelude, *parts]), ";".join(heads.values()) + ";").lib


def in_c(operation):
    return getattr(library(), f"try_{operation}")


def in_wasm(operation):
    """A module whose one function applies the operation to the first slots of a state."""
    arity = len(OPERANDS[operation.removeprefix("bad_")])
    result = s.op(operation, *map(Load, range(arity)))
    procedure = s.Procedure("try", 0, [s.Assign(Load(0), result), s.Return(Load(0))])
    module, memory = Module(b""), StaticMemory(64)
    body = FunctionEncoder(procedure, SimpleNamespace(memory=memory)).body()
    module.functions["try"] = module.add_function(Signature(bytes([I32]), bytes([I64])), body)
    store = wasmtime.Store()
    binary = wasmtime.Module(store.engine, module.encode(memory.end, memory.segments()))
    exports = wasmtime.Instance(store, binary, []).exports(store)

    def call(*operands):
        exports["memory"].write(store, struct.pack("<2Q", *operands), 8 * s.HEADER_WORDS)
        return exports["try"](store, 0) & EVERY_CARD

    return call


@pytest.mark.parametrize("compiled", [pytest.param(in_c, marks=needs_compiler), in_wasm])
@pytest.mark.parametrize("name", [*TOTAL, *PARTIAL])
def test_an_operation_means_what_it_means_in_python(name, compiled):
    value, faults = compiled(name), compiled(f"bad_{name}") if name in PARTIAL else None
    for operands in product(*OPERANDS[name]):
        expected = (TOTAL | PARTIAL)[name](*operands)
        given = [it & EVERY_CARD for it in (*operands, 0)[:2]]
        assert bool(faults and faults(*given)) == (expected is None), operands
        found = value(*given)  # It is evaluated even where it faults, so it must never trap.
        assert expected is None or found == expected & EVERY_CARD, operands


@needs_compiler
@pytest.mark.parametrize("prelude", ["", "#undef __BMI2__"])
def test_the_nth_member_with_and_without_pdep(prelude):
    lib, chooser = library(prelude), random.Random(1)
    sparse = [chooser.getrandbits(64) & chooser.getrandbits(64) for _ in range(200)]
    for mask in [*MASKS, *sparse]:
        assert [lib.try_nth(mask, n) for n in range(mask.bit_count())] == members(mask)


@needs_compiler
def test_chance_starts_alike():
    for seed in (0, 7, EVERY_CARD):
        assert library().try_chance(seed, 5) == Chance(seed, 5, 2, 3).state
