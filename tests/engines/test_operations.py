"""The primitives in C against the table that defines them, on their own and at their edges."""

import random
from importlib.resources import files
from itertools import product

import pytest

from tarneeb_dsl import limits
from tarneeb_dsl.compiler.machine.operations import PARTIAL, TOTAL
from tarneeb_dsl.engines.c.library import build
from tarneeb_dsl.model.cards import EVERY_CARD, NONE, members
from tarneeb_dsl.model.chance import Chance
from tests.engines.side_by_side import needs_compiler

pytestmark = needs_compiler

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


def library(prelude=""):
    calls = {"nth": "nth_member(a, (int)b)", "chance": "chance_of3(a, b, 2, 3)"}
    for name, operands in OPERANDS.items():
        given = ", ".join(f"(Value){letter}" for letter in "ab"[: len(operands)])
        calls[f"op_{name}"] = f"op_{name}({given})"
        calls[f"bad_{name}"] = f"bad_{name}({given})" if name in PARTIAL else "0"
    parts = [(KERNELS / f"{name}.h").read_text("utf-8") for name in ("operations", "chance")]
    heads = {name: f"uint64_t try_{name}(uint64_t a, uint64_t b)" for name in calls}
    parts += [f"{heads[name]} {{ return (Mask){call}; }}" for name, call in calls.items()]
    return build("\n".join([PRELUDE, prelude, *parts]), ";".join(heads.values()) + ";").lib


@pytest.mark.parametrize("name", [*TOTAL, *PARTIAL])
def test_an_operation_means_in_c_what_it_means_in_python(name):
    lib = library()
    for operands in product(*OPERANDS[name]):
        expected = (TOTAL | PARTIAL)[name](*operands)
        given = [it & EVERY_CARD for it in (*operands, 0)[:2]]
        assert getattr(lib, f"try_bad_{name}")(*given) == (expected is None), operands
        if expected is not None:
            assert getattr(lib, f"try_op_{name}")(*given) == expected & EVERY_CARD, operands


@pytest.mark.parametrize("prelude", ["", "#undef __BMI2__"])
def test_the_nth_member_with_and_without_pdep(prelude):
    lib, chooser = library(prelude), random.Random(1)
    sparse = [chooser.getrandbits(64) & chooser.getrandbits(64) for _ in range(200)]
    for mask in [*MASKS, *sparse]:
        assert [lib.try_nth(mask, n) for n in range(mask.bit_count())] == members(mask)


def test_chance_starts_alike():
    for seed in (0, 7, EVERY_CARD):
        assert library().try_chance(seed, 5) == Chance(seed, 5, 2, 3).state
