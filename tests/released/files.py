"""Putting a released database in place, and comparing its rows with those after the upgrade."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import asyncpg

from bot.storage.engines.copying import TABLES
from bot.storage.engines.file import open_database

RELEASES = sorted(folder.name for folder in Path(__file__).parent.glob("v[0-9]*"))
_MOVED = {
    "servers.variant": "CASE WHEN game IN ('five', 'week') THEN 'suit-elevens' ELSE game END",
    "servers.weekly": "CASE game WHEN 'week' THEN 1 ELSE 0 END",
    "servers.five": "CASE game WHEN 'five' THEN 1 ELSE 0 END",
    "challenges.puzzles": """coalesce(
        (SELECT starts FROM puzzle_sets s WHERE s.set_id = challenges.set_id), '')""",
    "games.source": "replace(source, 'five-replay', 'retry')",
    "games.follows": """coalesce(follows,
        (SELECT set_id FROM runs WHERE game_id = id AND replay = 1),
        (SELECT first.game_id FROM runs own JOIN runs first USING (set_id, user_id, replay)
         WHERE own.game_id = id AND first.place = 0 AND own.place > 0))""",
}
"""For each released column that migration 19 moved, where its value can be read today."""
_UPGRADED = {}


def _tables(file):
    found = {name for (name,) in file.execute("SELECT name FROM sqlite_schema")}
    return [table for table in TABLES if table in found]


async def upgraded_copy(path):
    """Migrating is slow, so it is done once for all the tests that start from the same file."""
    copy, released = path.with_name("opened.db"), path.read_bytes()
    copy.write_bytes(_UPGRADED.get(released, released))
    if released not in _UPGRADED:
        async with open_database(copy):
            pass
        _UPGRADED[released] = copy.read_bytes()
    return copy


async def location_of(path, version, cluster):
    """A copy of the file, or a PostgreSQL database of the same version with the same rows."""
    if not cluster:
        return str(await upgraded_copy(path))
    connection = await asyncpg.connect(url := cluster.new_url())
    for script in sorted((files("bot.storage") / "postgres_migrations").iterdir()):
        if int(script.name[:3]) <= version:
            await connection.execute(script.read_text())
    await connection.execute(f"UPDATE elevens_version SET version = {version}")
    with closing(sqlite3.connect(path)) as file:
        for table in _tables(file):
            rows = file.execute(f"SELECT * FROM {table}").fetchall()
            await connection.copy_records_to_table(table, records=rows)
    await connection.close()
    return url


def rows_in(path):
    """For each table with rows: a query for after the upgrade, and what it must return."""
    with closing(sqlite3.connect(path)) as file:
        moved = _MOVED if file.execute("PRAGMA user_version").fetchone()[0] < 19 else {}
        for table in _tables(file):
            names = [row[1] for row in file.execute(f"PRAGMA table_info({table})")]
            columns = ", ".join(moved.get(f"{table}.{name}", name) for name in names)
            if rows := set(file.execute(f"SELECT * FROM {table}")):
                yield f"SELECT {columns} FROM {table}", rows
