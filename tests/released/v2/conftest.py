import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import asyncpg
import pytest


async def _fill_postgres(url, path):
    connection = await asyncpg.connect(url)
    for script in sorted((files("bot.storage") / "postgres_migrations").iterdir())[:3]:
        await connection.execute(script.read_text())
    await connection.execute("UPDATE elevens_version SET version = 11")
    lines = Path(__file__).with_name("rows.sql").read_text().splitlines()[1:]
    with closing(sqlite3.connect(path)) as file:
        for table in dict.fromkeys(line.split('"')[1] for line in lines):
            rows = file.execute(f"SELECT * FROM {table}").fetchall()
            await connection.copy_records_to_table(table, records=rows)
    await connection.close()


@pytest.fixture
def version_11(file_of):
    """Ada, Bo and Cy have played a week, two challenges, a puzzle, bowling and two parties."""
    return file_of("v2", 11)


@pytest.fixture
async def location(cluster, version_11, clock, tmp_path):
    clock.set("2027-01-11T12:05Z")
    if not cluster:
        (copy := tmp_path / "opened.db").write_bytes(version_11.read_bytes())
        return str(copy)
    await _fill_postgres(url := cluster.new_url(), version_11)
    return url
