"""How SQLite runs transactions: in turns on one connection, and committed together."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import aiosqlite

from bot.storage.transactions import BATCH, QUEUE_SECONDS, Database, Row, StorageError, Transaction

Statement = tuple[str, Sequence[object]]
_NAMES = [str(number) for number in range(1, 100)]


class SqliteTransaction(Transaction):
    """A transaction that queues its writes until the next read, or until it ends.

    They then go to SQLite's thread together, which saves a trip for each.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._writes: list[Statement] = []
        self._has_savepoint = False

    async def rows(self, sql: str, *values: object) -> list[Row]:
        return await self._send((sql, values))

    async def batches(self, sql: str) -> AsyncIterator[list[Row]]:
        await self._send()  # Send the queued writes, so that the query sees them.
        async with self._connection.execute(sql) as cursor:
            while batch := await cursor.fetchmany(BATCH):
                yield list(batch)

    async def run(self, sql: str, *values: object) -> None:
        self._writes.append((sql, values))

    finish = run  # An older name for `run`, kept because a release has it.

    async def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._writes += [(sql, values) for values in rows]
        if len(self._writes) >= BATCH:
            await self._send()

    async def lock(self, key: int) -> None:
        """No lock is needed, since only one transaction runs at a time."""

    async def _end(self, *, keep: bool) -> None:
        if not keep:
            self._writes.clear()
            # After some errors SQLite has rolled everything back itself.
            with suppress(sqlite3.OperationalError):
                await self._send(("ROLLBACK TO turn", ()), ("RELEASE turn", ()))
        elif self._writes or self._has_savepoint:
            await self._send(("RELEASE turn", ()))

    async def _send(self, *last: Statement) -> list[Row]:
        statements, self._writes = [*self._writes, *last], []
        # aiosqlite has no public way to run several statements in one trip.
        execute: Any = self._connection._execute
        return list(await execute(self._execute, self._connection._conn, statements))

    def _execute(self, connection: sqlite3.Connection, statements: list[Statement]) -> list[Row]:
        rows = []
        for sql, values in statements:
            if not (self._has_savepoint or sql.startswith(("SELECT", "ROLLBACK"))):
                if not connection.in_transaction:
                    connection.execute("BEGIN IMMEDIATE")
                connection.execute("SAVEPOINT turn")
                self._has_savepoint = True
            named = dict(zip(_NAMES, values, strict=False)) if "$1" in sql else values
            rows = connection.execute(sql, named).fetchall()
        return rows


class Sqlite(Database):
    def __init__(
        self,
        connection: aiosqlite.Connection,
        *,
        is_new: bool = False,
        claim: Callable[[], Awaitable[object]] | None = None,
    ) -> None:
        self._claim = claim or asyncio.Event().wait
        self.is_new = is_new
        self._connection = connection
        self._turn = asyncio.Lock()
        self._uncommitted: list[asyncio.Future[None]] = []
        self._committer: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def transaction(
        self, key: int | None = None, *, patient: bool = False
    ) -> AsyncIterator[Transaction]:
        """Run a transaction as a savepoint, and return once its commit is on disk.

        The commit queues behind the transactions that are already waiting, so they all share one
        sync to disk.
        """
        asked, committed = time.perf_counter(), None
        async with self._turn:
            if time.perf_counter() - asked > QUEUE_SECONDS:
                raise StorageError("the database is too far behind")
            tx = SqliteTransaction(self._connection)
            try:
                yield tx
                await tx._end(keep=True)
            except BaseException as error:
                await tx._end(keep=False)
                if not self._connection.in_transaction:
                    self._settle(error)
                if isinstance(error, sqlite3.OperationalError):
                    raise StorageError(str(error)) from error
                raise
            finally:
                if self._connection.in_transaction and not self._committer:
                    self._committer = asyncio.create_task(self._commit_in_turn())
            # Even a reader waits for the commit, since it may have seen changes not yet on disk.
            if self._connection.in_transaction:
                self._uncommitted.append(committed := asyncio.Future[None]())
        if committed:
            await committed

    async def drain(self) -> None:
        async with self._turn:
            committer = self._committer
        if committer:
            await committer

    async def empty_log(self) -> bool:
        """Empty the write-ahead log. Returns False if a reader, such as a backup, is using it."""
        async with self.transaction():
            await self._commit()
            run = self._connection.execute_fetchall
            ((patience,),) = await run("PRAGMA busy_timeout")
            # Do not wait for a reader, since every press would have to wait too.
            await run("PRAGMA busy_timeout = 0")
            try:
                ((busy, _, _),) = await run("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await run(f"PRAGMA busy_timeout = {patience}")
        return not busy

    async def hold_claim(self) -> None:
        await self._claim()

    async def _commit_in_turn(self) -> None:
        async with self._turn:
            self._committer = None
            await self._commit()

    async def _commit(self) -> None:
        try:
            await self._connection.commit()
        except sqlite3.Error as error:
            self._settle(error)
            await self._connection.rollback()
        self._settle(None)

    def _settle(self, error: BaseException | None) -> None:
        waiting, self._uncommitted = self._uncommitted, []
        for each in (each for each in waiting if not each.done()):
            if error:
                each.set_exception(StorageError(str(error)))
            else:
                each.set_result(None)
