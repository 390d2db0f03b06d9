"""Released functions and classes are at their import paths, and take the calls that they did."""

from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from tests.released.files import RELEASES
from tests.scripts.pin import arguments


@pytest.fixture(params=RELEASES)
def released(request):
    lines = (Path(__file__).parent / request.param / "names.txt").read_text().splitlines()
    return [line.split() for line in lines]


def takes_the_same_calls(now, then):
    """Arguments keep their names, places and defaults, and any new one has a default."""
    places = [[a.rstrip("=") for a in each if not a.startswith("*")] for each in (now, then)]
    needed_now, needed_then = ({a.strip("*="): a[-1] != "=" for a in each} for each in (now, then))
    return (
        places[0][: len(places[1])] == places[1]
        and needed_then.keys() <= needed_now.keys()
        and all(needed_then.get(name) for name, needed in needed_now.items() if needed)
    )


def test_every_name_is_in_its_place_with_its_arguments(released):
    for module, name, *then in released:
        thing = reduce(getattr, name.split("."), import_module(module))
        if not hasattr(thing, "__members__"):
            assert takes_the_same_calls(arguments(thing), then), f"{module}.{name}"


def test_a_star_imports_them_too(released):
    offered = {}
    for module, name, *_ in released:
        if module not in offered:
            exec(f"from {module} import *", offered.setdefault(module, {}))
        assert name.partition(".")[0] in offered[module], f"{module}.{name}"
