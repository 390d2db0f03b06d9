"""Taking turns on the one connection."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager

import aiosqlite

Row = sqlite3.Row

_QUEUE_SECONDS = 8
"""A transaction that waited this long for its turn fails at once, so that a backlog clears."""


class StorageError(Exception):
    """The file cannot be used just now, for a reason that its host can mend."""


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, *values: object) -> list[Row]:
        if not sql.startswith("SELECT"):
            await self._begin()
        return list(await self._connection.execute_fetchall(sql, values))

    async def row(self, sql: str, *values: object) -> Row | None:
        return next(iter(await self.rows(sql, *values)), None)

    async def number(self, sql: str, *values: object) -> int:
        return int((await self.rows(sql, *values))[0][0])

    async def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        await self._begin()
        await self._connection.executemany(sql, rows)

    async def run(self, sql: str, *values: object) -> None:
        await self.rows(sql, *values)

    finish = run  # A released name.

    async def _begin(self) -> None:
        if not self._connection.in_transaction:
            await self._connection.execute_fetchall("BEGIN IMMEDIATE")


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing. Never hold one across Discord, drawing or the solver.

        On a shared connection one task's commit would save another's half-done work, hence the
        lock. It also keeps reads consistent until BEGIN, which waits for the first write.
        """
        asked = time.perf_counter()
        async with self._turn:
            if time.perf_counter() - asked > _QUEUE_SECONDS:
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

    async def drain(self) -> None:
        """Wait for the transactions that have been asked for."""
        async with self._turn:
            pass

    async def empty_log(self) -> bool:
        """Leave no copy of deleted rows in the write-ahead log. False if a backup is reading it."""
        async with self.transaction():  # For its turn alone: a checkpoint cannot follow BEGIN.
            run = self._connection.execute_fetchall
            ((patience,),) = await run("PRAGMA busy_timeout")
            await run("PRAGMA busy_timeout = 0")  # Or every press would wait with us.
            try:
                ((busy, _, _),) = await run("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await run(f"PRAGMA busy_timeout = {patience}")
        return not busy
