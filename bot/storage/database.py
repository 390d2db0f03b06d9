"""The SQLite file: opening it, migrating it, and taking turns on its one connection."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Self

import aiosqlite

Row = sqlite3.Row

_BUSY_SECONDS = 1
"""How long one statement waits for another program's lock."""
_QUEUE_SECONDS = 8
"""A transaction that waited this long for its turn fails at once, so that a backlog clears."""


class StorageError(Exception):
    """The file cannot be used just now, for a reason that its host can mend."""


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, *values: object) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def row(self, sql: str, *values: object) -> Row | None:
        return next(iter(await self.rows(sql, *values)), None)

    async def number(self, sql: str, *values: object) -> int:
        return int((await self.rows(sql, *values))[0][0])

    async def run(self, sql: str, *values: object) -> None:
        await self.rows(sql, *values)


def migrations() -> list[str]:
    """Script N takes a database from version N to version N + 1."""
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text("utf-8") for script in scripts]


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._turn = asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Self]:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.open("ab").close()  # SQLite would not say why it cannot.
        except OSError as error:
            raise StorageError(
                f"The database {path} cannot be written: {error.strerror}."
            ) from None
        try:
            async with aiosqlite.connect(
                path, timeout=_BUSY_SECONDS, isolation_level="IMMEDIATE"
            ) as connection:
                await _prepare(connection)
                yield cls(connection)
        except sqlite3.DatabaseError as error:
            raise StorageError(f"The database {path} cannot be used: {error}.") from None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing. Never hold one across Discord, drawing or the solver.

        On a shared connection one task's commit would save another's half-done work, hence the
        lock. It also keeps reads consistent until sqlite3 sends BEGIN, before the first write.
        """
        asked = time.monotonic()
        async with self._turn:
            if time.monotonic() - asked > _QUEUE_SECONDS:
                raise StorageError("the database is too far behind")
            try:
                yield Transaction(self._connection)
                if self._connection.in_transaction:
                    await self._connection.commit()
            except BaseException as error:
                await self._connection.rollback()
                if isinstance(error, sqlite3.OperationalError):
                    raise StorageError(str(error)) from error
                raise


async def _prepare(connection: aiosqlite.Connection) -> None:
    connection.row_factory = Row
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    # FULL, so that a move that was shown survives a power cut and not just a crash.
    await connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    )
    for number, script in enumerate(migrations()[version:], start=version + 1):
        await connection.executescript(f"BEGIN; {script}\nPRAGMA user_version = {number}; COMMIT;")
