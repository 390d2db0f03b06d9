"""How a PostgreSQL server, which several processes can share, runs transactions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext
from typing import Any
from weakref import WeakValueDictionary

import asyncpg

from bot.storage.transactions import BATCH, QUEUE_SECONDS, Database, Row, StorageError, Transaction

OUTAGES = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.LockNotAvailableError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
)


@contextmanager
def outages() -> Iterator[None]:
    try:
        yield
    except OUTAGES as error:
        raise StorageError(f"PostgreSQL is out of reach ({type(error).__name__})") from error


class PostgresTransaction(Transaction):
    def __init__(self, connection: Any) -> None:
        self._server = connection

    async def rows(self, sql: str, *values: object) -> list[Row]:
        return list(await self._server.fetch(sql, *values))

    async def batches(self, sql: str) -> AsyncIterator[list[Row]]:
        cursor = await self._server.cursor(sql)
        while batch := await cursor.fetch(BATCH):
            yield batch

    async def run(self, sql: str, *values: object) -> None:
        await self._server.execute(sql, *values)

    finish = run

    async def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        await self._server.executemany(sql, rows)

    async def lock(self, key: int) -> None:
        await self.run("SELECT pg_advisory_xact_lock($1)", key)


class Postgres(Database):
    def __init__(self, pool: Any, claim: Callable[[], Awaitable[None]], *, is_new: bool) -> None:
        self.is_new = is_new
        self._pool = pool
        self._claim = claim
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def transaction(self, key: int | None = None) -> AsyncIterator[Transaction]:
        """The server's lock keeps other processes off. Ours keeps a player's presses in order."""
        async with nullcontext() if key is None else self._turns.setdefault(key, asyncio.Lock()):
            with outages():
                async with (
                    self._pool.acquire(timeout=QUEUE_SECONDS) as connection,
                    connection.transaction(),
                ):
                    tx = PostgresTransaction(connection)
                    if key is not None:
                        await tx.lock(key)
                    yield tx

    async def drain(self) -> None:
        await self._pool.close()

    async def empty_log(self) -> bool:
        """The server's own vacuum removes deleted rows, in its own time."""
        return True

    async def hold_claim(self) -> None:
        await self._claim()
