"""What the queries and the services ask of a database, whichever engine runs it."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import cache

Row = sqlite3.Row
"""The type of a row. On PostgreSQL it is really an asyncpg record, which is read the same way."""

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
        """Yield a query's rows in batches, for a result that is too large to hold in memory."""

    @abstractmethod
    async def run(self, sql: str, *values: object) -> None: ...

    @abstractmethod
    async def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None: ...

    @abstractmethod
    async def lock(self, key: int) -> None:
        """Lock a user, party or server by its id, until this transaction ends.

        To avoid deadlocks, always lock users first, then parties, then servers.
        """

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
    """The database did not exist until this process opened it."""

    @abstractmethod
    def transaction(
        self, key: int | None = None, *, patient: bool = False
    ) -> AbstractAsyncContextManager[Transaction]:
        """Open a transaction. Its changes are all or nothing, and are on disk when it ends.

        Never hold one open while waiting for Discord or for a search.

        To change a user, party or server, pass its id as `key`. Transactions with the same key run
        one at a time, and end in the order in which they were asked for.

        Pass `patient` for slow statements. Without it, the transaction fails if the database server
        does not answer for some seconds.
        """

    @abstractmethod
    async def drain(self) -> None:
        """Wait until every transaction that has been asked for has ended."""

    @abstractmethod
    async def empty_log(self) -> bool:
        """Clear deleted rows out of the database's log. False if that must be tried again."""

    @abstractmethod
    async def hold_claim(self) -> None:
        """Keep the database for this process. Raises StorageError once it has been taken away."""
