"""Marks that say which suite a case belongs to, and what it needs."""

import pytest

from tarneeb_dsl.engines.c.library import available
from tests.support import GAMES

needs_compiler = pytest.mark.skipif(not available(), reason="needs a C compiler")


def quick_for(*quick, among=GAMES):
    """Every case, with all but these left to the long suite."""
    return [it if it in quick else pytest.param(it, marks=pytest.mark.long) for it in among]
