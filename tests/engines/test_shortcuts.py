from itertools import product

import pytest

from tarneeb_dsl.compiler.machine.operations import PARTIAL, TOTAL
from tarneeb_dsl.engines.interpreter import shortcuts
from tarneeb_dsl.model.cards import NONE

VALUES = [NONE, -(10**9), -1, 0, 1, 14, 63, 64, 10**9, 1 << 63, (1 << 64) - 1]


def giving(value):
    return lambda state: value


@pytest.mark.parametrize(("one", "other"), list(product(VALUES, repeat=2))[::3])
def test_each_shortcut_means_what_its_operation_means(one, other):
    for name, short in shortcuts.UNARY.items():
        assert short(giving(one))([]) == TOTAL[name](one)
    for name, short in shortcuts.BINARY.items():
        assert short(giving(one), giving(other))([]) == TOTAL[name](one, other)
    for name, short in shortcuts.WITH_CONSTANT.items():
        assert short(giving(one), other)([]) == TOTAL[name](one, other)
    for name, short in shortcuts.CHECKED.items():
        operands = (one,) if name == "known" else (one, other)
        assert short(lambda: None, *map(giving, operands))([]) == PARTIAL[name](*operands)
