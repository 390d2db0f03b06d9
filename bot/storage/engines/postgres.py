"""How a PostgreSQL server, which several processes can share, runs transactions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from math import inf
from typing import Any, Self
from weakref import WeakValueDictionary

import asyncpg

from bot.storage.transactions import BATCH, Database, Row, StorageError, Transaction

_WAIT_SECONDS = 6
"""How long the server may stay silent, before a transaction begins and then for each statement.

In an outage, this is how long a player waits for the apology.
"""
_BACKLOG_SECONDS = 30
"""How long a transaction may wait for its turn while the server is busy with others."""
_PATIENT_SECONDS, _CLOSE_SECONDS = 30, 1

OUTAGES = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.LockNotAvailableError,
    asyncpg.IdleInTransactionSessionTimeoutError,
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
    def __init__(self, connection: Any, seconds: float | None = None) -> None:
        self._server = connection
        self._seconds = seconds or _WAIT_SECONDS

    async def rows(self, sql: str, *values: object) -> list[Row]:
        return list(await self._answer(self._server.fetch(sql, *values)))

    async def batches(self, sql: str) -> AsyncIterator[list[Row]]:
        cursor = await self._answer(self._server.cursor(sql))
        while batch := await self._answer(cursor.fetch(BATCH)):
            yield batch

    async def run(self, sql: str, *values: object) -> None:
        await self._answer(self._server.execute(sql, *values))

    finish = run

    async def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        await self._answer(self._server.executemany(sql, rows))

    async def lock(self, key: int) -> None:
        await self.run("SELECT pg_advisory_xact_lock($1)", key)

    async def __aenter__(self) -> Self:
        await self.run("BEGIN")
        return self

    async def __aexit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            await self.run("COMMIT")
        else:
            # A failed rollback must not hide the original error or cancellation.
            with suppress(*OUTAGES):
                await self.run("ROLLBACK")

    async def _answer(self, request: Awaitable[Any]) -> Any:
        """Await the server's answer, and drop the connection on a timeout or a cancellation.

        Otherwise asyncpg would go on waiting for the server to confirm the cancellation.
        """
        try:
            async with asyncio.timeout(self._seconds):
                return await request
        except (TimeoutError, asyncio.CancelledError):
            with suppress(asyncpg.InterfaceError):  # The pool may have dropped it already.
                self._server.terminate()
            raise


class Postgres(Database):
    def __init__(self, pool: Any, claim: Callable[[], Awaitable[None]], *, is_new: bool) -> None:
        self.is_new = is_new
        self._pool = pool
        self._claim = claim
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._connections = asyncio.Semaphore(pool.get_max_size())
        """Hands out connections in order. asyncpg's pool alone lets newcomers jump the queue."""
        self._committed_at = -inf

    @asynccontextmanager
    async def transaction(
        self, key: int | None = None, *, patient: bool = False
    ) -> AsyncIterator[Transaction]:
        """Open a transaction, with two locks on `key`.

        The server's advisory lock keeps other processes out. The asyncio lock keeps this process's
        transactions, such as a player's presses, in order.
        """
        now = asyncio.get_running_loop().time
        with outages():
            async with AsyncExitStack() as stack:
                asked, enter = now(), stack.enter_async_context
                await self._wait_for_a_turn(stack, key)
                # A commit shows that the server answers, so count silence from the latest one.
                async with asyncio.timeout_at(max(asked, self._committed_at) + _WAIT_SECONDS):
                    connection = await enter(self._pool.acquire())
                    tx = PostgresTransaction(connection, _PATIENT_SECONDS if patient else None)
                    await enter(tx)
                    if key is not None:
                        await tx.lock(key)
                yield tx
        self._committed_at = now()

    async def _wait_for_a_turn(self, stack: AsyncExitStack, key: int | None) -> None:
        try:
            async with asyncio.timeout(_BACKLOG_SECONDS):
                if key is not None:
                    await stack.enter_async_context(self._turns.setdefault(key, asyncio.Lock()))
                await stack.enter_async_context(self._connections)
        except TimeoutError:
            raise StorageError("the database is too far behind") from None

    async def drain(self) -> None:
        with suppress(*OUTAGES):
            await asyncio.wait_for(self._pool.close(), _CLOSE_SECONDS)

    async def empty_log(self) -> bool:
        """There is nothing to do: the server's own vacuum removes deleted rows, in its own time."""
        return True

    async def hold_claim(self) -> None:
        await self._claim()
