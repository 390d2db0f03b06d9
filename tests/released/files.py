"""Putting a released database in place, and comparing its rows with those after the upgrade."""

import sqlite3
from contextlib import closing
from importlib.resources import files

import asyncpg

from bot.storage.engines.copying import TABLES


def _tables(file):
    found = {name for (name,) in file.execute("SELECT name FROM sqlite_schema")}
    return [table for table in TABLES if table in found]


async def location_of(path, version, cluster):
    """A copy of the file, or a PostgreSQL database of the same version with the same rows."""
    if not cluster:
        (copy := path.with_name("opened.db")).write_bytes(path.read_bytes())
        return str(copy)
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
    """For each table with rows, a query for the columns that it had, and what that must return."""
    with closing(sqlite3.connect(path)) as file:
        for table in _tables(file):
            columns = ", ".join(row[1] for row in file.execute(f"PRAGMA table_info({table})"))
            if rows := set(file.execute(query := f"SELECT {columns} FROM {table}")):
                yield query, rows
