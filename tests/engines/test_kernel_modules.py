"""The precompiled modules of the kernels are those that their C gives."""

import shutil

import pytest

from tarneeb_dsl.engines.wasm.module import Module
from tools import build_kernels

each_kernel = pytest.mark.parametrize("kernel", build_kernels.kernels())


@each_kernel
def test_a_module_was_made_from_the_present_text(kernel):
    assert build_kernels.is_fresh(kernel), "run `python -m tools.build_kernels`"


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("clang"), reason="it needs clang and lld")
@each_kernel
def test_building_a_module_again_gives_the_same(kernel):
    """Another release of clang writes other instructions, for the same imports and exports."""
    kept, built = build_kernels.module_of(kernel).read_bytes(), build_kernels.compiled(kernel)
    ours, theirs = Module(kept), Module(built)
    assert set(ours.imports) == set(theirs.imports)
    assert {*ours.functions, *ours.variables} == {*theirs.functions, *theirs.variables}
    assert kept == built or ours.notes["clang"] != theirs.notes["clang"]
