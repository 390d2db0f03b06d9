import gc
import logging
from collections import defaultdict
from datetime import datetime
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

from bot.rules.rungs import find_puzzles
from bot.services.services import Services
from bot.storage.engines.file import SqliteFile
from bot.storage.engines.postgres_server import PostgresServer
from tests.postgres import Cluster

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


class Clock:
    """A time of day that only the test moves."""

    def __init__(self):
        self.set("2027-01-04T12:00Z")

    def __call__(self):
        return self.now

    def set(self, moment):
        self.now = datetime.fromisoformat(moment).timestamp()


@pytest.fixture
def clock():
    return Clock()


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="start a server, and test on that")


def pytest_collection_modifyitems(config, items):
    other = "sqlite" if config.getoption("postgres") else "postgres"
    items[:] = [item for item in items if not item.get_closest_marker(other)]
    gc.freeze()  # Or the collector would scan every module and test again and again.
    gc.set_threshold(50_000, 5, 5)


@pytest.fixture(scope="session")
def cluster(pytestconfig):
    if not pytestconfig.getoption("postgres"):
        yield None
        return
    with TemporaryDirectory() as folder, Cluster(folder) as running:
        yield running


@pytest.fixture
def location(cluster, tmp_path):
    """What ELEVENS_DATABASE would be."""
    return cluster.new_url() if cluster else str(tmp_path / "elevens.db")


@pytest.fixture
def storage(cluster, location):
    return PostgresServer(location) if cluster else SqliteFile(Path(location))


@pytest.fixture
async def database(storage):
    async with storage.open() as opened:
        yield opened


@pytest.fixture
def services(database, clock):
    return Services(database, clock)


@pytest.fixture(autouse=True)
def no_errors_are_logged(caplog):
    """A test that expects an error looks at it and then calls caplog.clear()."""
    yield
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, caplog.text


@cache
def _puzzle(rung, seed):
    return [*find_puzzles(rung, Random(seed))][-1]


@pytest.fixture
def quick_puzzles(monkeypatch):
    """Real ones, but two of each rung serve all tests."""
    seeds = defaultdict(lambda: cycle(range(2)))
    monkeypatch.setattr(
        "bot.services.worker_side.find_puzzles", lambda rung, _: [_puzzle(rung, next(seeds[rung]))]
    )
