import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage.file import migrations, open_database
from tests.ui.conftest import room  # noqa: F401


@pytest.fixture
def version_5(tmp_path):
    """Ada, Bo and Cy have played three dailies, some free games and two parties."""
    rows = Path(__file__).with_name("version_5.sql").read_text()
    with closing(sqlite3.connect(tmp_path / "released.db")) as file:
        file.executescript(f"{''.join(migrations()[:5])} {rows} PRAGMA user_version = 5;")
    return tmp_path / "released.db"


@pytest.fixture
async def database(version_5, clock):
    clock.set("2027-01-04T12:08Z")
    async with open_database(version_5) as opened:
        yield opened
