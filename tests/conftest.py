import logging
from datetime import datetime

import pytest
from hypothesis import settings

from bot.services.services import Services
from bot.storage.file import open_database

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


@pytest.fixture
async def database(tmp_path):
    async with open_database(tmp_path / "elevens.db") as opened:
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
