"""Released functions and classes, and their members, are still at their import paths."""

from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

RELEASED = [line.split() for line in Path(__file__).with_name("names.txt").read_text().splitlines()]


@pytest.mark.parametrize("line", RELEASED, ids=lambda line: line[0])
def test_a_released_module_offers_what_it_did(line):
    module, *names = line
    for name in names:
        *owners, last = name.split(".")
        assert hasattr(reduce(getattr, owners, import_module(module)), last), name
