"""What the queries and the services ask of a database, whichever engine runs it."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import cache

Row = sqlite3.Row
"""asyncpg's records are read in the same ways."""

QUEUE_SECONDS = 8
"""A transaction that waited this long for its turn fails at once, so that a backlog clears."""
BATCH = 5000


class StorageError(Exception):
    """The database cannot be used just now, for a reason that its host can mend."""


class Transaction(ABC):
    @abstractmethod
    async def rows(self, sql: str, *values: object) -> list[Row]: ...

    @abstractmethod
    def batches(self, sql: str) -> AsyncIterator[list[Row]]:
        """For more rows than memory should hold."""

    @abstractmethod
    async def run(self, sql: str, *values: object) -> None: ...

    @abstractmethod
    async def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None: ...

    @abstractmethod
    async def lock(self, key: int) -> None:
        """Keep others off a user, party or server, in that order."""

    async def row(self, sql: str, *values: object) -> Row | None:
        return next(iter(await self.rows(sql, *values)), None)

    async def number(self, sql: str, *values: object) -> int:
        return int((await self.rows(sql, *values))[0][0])

    async def insert(self, table: str, /, **columns: object) -> None:
        await self.run(_insert(table, *columns), *columns.values())

    async def update(self, table: str, /, **columns: object) -> None:
        """The first column picks the row, and the others are set."""
        await self.run(_update(table, *columns), *columns.values())


@cache
def _insert(table: str, *columns: str) -> str:
    blanks = ", ".join(f"${number}" for number, _ in enumerate(columns, start=1))
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({blanks})"


@cache
def _update(table: str, *columns: str) -> str:
    key, *changes = (f"{name} = ${number}" for number, name in enumerate(columns, start=1))
    return f"UPDATE {table} SET {', '.join(changes)} WHERE {key}"


class Database(ABC):
    is_new: bool
    """It was made when it was opened."""

    @abstractmethod
    def transaction(
        self, key: int | None = None, *, patient: bool = False
    ) -> AbstractAsyncContextManager[Transaction]:
        """All or nothing, and on disk when it ends. Never hold one across Discord or a search.

        One that changes a user, party or server names it as its `key`: those with the same key run
        one at a time, and end in the order in which they were asked for. A server that is silent
        for some seconds is given up on, so one with slow statements must be `patient`.
        """

    @abstractmethod
    async def drain(self) -> None:
        """Wait for the transactions that have been asked for."""

    @abstractmethod
    async def empty_log(self) -> bool:
        """Leave no copy of deleted rows in a log. False if that must be tried again."""

    @abstractmethod
    async def hold_claim(self) -> None:
        """Ends, with a StorageError, if another process takes our shards."""
