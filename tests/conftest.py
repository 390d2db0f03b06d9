import gc
import logging
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from itertools import count, cycle
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

from bot.rules.dealer import SECRET_DEALS, fair, find_deal
from bot.rules.grades import has_grade
from bot.rules.variants import SUIT_ELEVENS
from bot.services import worker_side
from bot.services.services import Services
from bot.storage.engines.file import SqliteFile, migrations
from bot.storage.engines.postgres_server import PostgresServer
from tests.found import FAIR_DEALS, PUZZLES, graded_deal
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
    # The tests that start the bot mostly wait. Each worker begins with an equal share of the list,
    # so half of the workers begin with those tests, while the others keep the cores busy.
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    waiting = [item for item in items if {"wire", "test_cli.py"} & {*item.path.parts}]
    share, half = len(items) // workers, ceil(workers / 2)
    items[:] = [item for item in items if item not in waiting]
    for worker in range(half):
        items[worker * share : worker * share] = waiting[worker::half]
    gc.freeze()  # Or the collector would scan every module and test again and again.
    gc.set_threshold(400_000, 50, 50)


@pytest.fixture(scope="session")
def cluster(pytestconfig):
    if not pytestconfig.getoption("postgres"):
        yield None
        return
    with TemporaryDirectory() as folder, Cluster(folder, fsync=False) as running:
        yield running


@pytest.fixture
def location(cluster, tmp_path):
    """What ELEVENS_DATABASE would be."""
    return cluster.new_url() if cluster else str(tmp_path / "elevens.db")


@pytest.fixture
def storage(cluster, location):
    return PostgresServer(location) if cluster else SqliteFile(Path(location))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A file to copy, which is far quicker than running every migration for each test."""
    path = tmp_path_factory.mktemp("empty") / "elevens.db"
    with closing(sqlite3.connect(path)) as file:
        file.executescript(
            f"""BEGIN; {"".join(migrations())} PRAGMA user_version = {len(migrations())}; COMMIT;
                PRAGMA journal_mode = WAL;"""
        )
    return path


@pytest.fixture
async def database(storage, cluster, location, empty_database):
    if not (cluster or Path(location).exists()):
        shutil.copyfile(empty_database, location)
    async with storage.open() as opened:
        yield opened


@pytest.fixture
async def services(database, cluster, clock):
    if not cluster:  # Only a power cut could tell. The storage and wire tests do sync the disk.
        await database._connection.execute("PRAGMA synchronous = OFF")
    return Services(database, clock)


@pytest.fixture(autouse=True)
def no_errors_are_logged(caplog):
    """A test that expects an error looks at it and then calls caplog.clear()."""
    yield
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, caplog.text


@pytest.fixture(autouse=True)
def quick_searches(request, monkeypatch):
    """Unless a test is marked `searches`, it gets puzzles and daily deals found beforehand.

    A graded deal is searched for once, and then remembered for later tests.
    """
    if request.node.get_closest_marker("searches"):
        return
    puzzles, deals = {rung: cycle(each) for rung, each in PUZZLES.items()}, cycle(FAIR_DEALS)
    seeds = count()

    def deal(variant, standard, rng, among):
        if getattr(standard, "func", None) is has_grade:
            return graded_deal(variant, *standard.args, among, seed=next(seeds))
        is_a_daily = (variant, standard, among) == (SUIT_ELEVENS, fair, SECRET_DEALS)
        return next(deals) if is_a_daily else find_deal(variant, standard, rng, among)

    monkeypatch.setattr(worker_side, "find_puzzles", lambda rung, _: [(rung, next(puzzles[rung]))])
    monkeypatch.setattr(worker_side, "find_deal", deal)
