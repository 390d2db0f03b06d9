"""The database as a PostgreSQL server: reaching, claiming, migrating, copying and replacing it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import asyncpg

from bot.storage.engines.copying import TABLES, copy_rows
from bot.storage.engines.file import back_up, migrated_copy, new_file, open_database
from bot.storage.engines.postgres import Postgres, PostgresTransaction, outages
from bot.storage.shards import ALL_SHARDS, Shards
from bot.storage.transactions import Database, StorageError

_CONNECTIONS = 10
_CONNECT_SECONDS, _LOCK_SECONDS, _STATEMENT_SECONDS, _HOLD_SECONDS = 5, 5, 30, 1
_ONE_AT_A_TIME = "SELECT pg_advisory_xact_lock(0, 0)"
_CLAIMS = """SELECT classid::int, objid::int FROM pg_locks
             WHERE locktype = 'advisory' AND objsubid = 2 AND classid != 0 AND granted
             AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
"""A process holds the lock (shard count, shard id) for each of its shards."""
_WHY_NOT: dict[Any, str] = {
    asyncpg.InvalidAuthorizationSpecificationError: "it refused the user or the password",
    asyncpg.InvalidCatalogNameError: "it has no database of that name",
    asyncpg.TooManyConnectionsError: "it has no connection to spare",
    asyncpg.UndefinedObjectError: "remove the URL's unknown option, such as channel_binding",
    (ValueError, OverflowError, asyncpg.InterfaceError): (
        "that is no valid URL; write @, / or # in a password as %40, %2F or %23"
    ),
    (OSError, asyncpg.PostgresError): "no server answers there, or none with that sslmode",
}


class ShardsTaken(StorageError):
    pass


def _scripts() -> dict[int, str]:
    """Each is named for the version that it makes, which is that of the same schema in SQLite."""
    folder = sorted((files("bot.storage") / "postgres_migrations").iterdir(), key=lambda f: f.name)
    return {int(file.name[:3]): file.read_text("utf-8") for file in folder}


class PostgresServer:
    def __init__(self, url: str) -> None:
        self._url = url

    def __str__(self) -> str:
        return "the PostgreSQL database"

    @asynccontextmanager
    async def open(self, shards: Shards = ALL_SHARDS) -> AsyncIterator[Database]:
        """Create or migrate it, with these shards for this process alone."""
        holder = await self._connect()

        async def hold_claim() -> None:
            """The locks go with the connection, as when the server restarts."""
            nonlocal holder
            while True:
                await asyncio.sleep(_HOLD_SECONDS)
                try:
                    if holder.is_closed():
                        await _claim(holder := await self._connect(), shards)
                    with outages():
                        await holder.execute("SELECT 1")
                except ShardsTaken:
                    raise
                except StorageError:
                    holder.terminate()

        try:
            await _claim(holder, shards)
            with outages():
                async with holder.transaction():
                    is_new = await _migrate(holder)
            async with self._pooled(hold_claim, is_new=is_new) as database:
                yield database
        finally:
            holder.terminate()

    @asynccontextmanager
    async def visit(self) -> AsyncIterator[Database]:
        """Beside the running bot."""
        async with self._pooled(lambda: asyncio.sleep(0), is_new=False) as database:
            yield database

    async def is_running(self, shards: Shards) -> bool:
        async with self._connected() as connection:
            return (shards.of, shards.ids[0]) in map(tuple, await connection.fetch(_CLAIMS))

    async def check(self) -> int | None:
        async with self._connected() as connection:
            return await _version(connection) or None

    async def back_up(self, copy: Path) -> None:
        """As a SQLite file, which `restore` takes on either kind."""
        if not (version := await self.check()):
            raise StorageError("The PostgreSQL database is empty, so there is nothing to back up.")
        if version < max(_scripts()):
            raise StorageError("The PostgreSQL database is older: back it up with its own version.")
        with new_file(copy) as partial:
            async with (
                self._connected() as connection,
                connection.transaction(isolation="repeatable_read"),
                open_database(draft := Path(f"{partial}.draft")) as file,
                file.transaction() as target,
            ):
                await copy_rows(PostgresTransaction(connection), target)
            await back_up(draft, partial)  # With no log, so that it can be read in any folder.

    async def restore(self, copy: Path, stamp: str) -> str | None:
        """Returns where the old data went."""
        async with migrated_copy(copy) as file, self._connected() as connection:
            await _claim(connection, ALL_SHARDS)
            async with connection.transaction(), file.transaction() as source:
                aside = f"before_{stamp}" if await _version(connection) else None
                if aside:
                    await connection.execute(f"CREATE SCHEMA {aside}")
                    for table in (*TABLES, "processes", "elevens_version"):
                        await connection.execute(
                            f"ALTER TABLE IF EXISTS {table} SET SCHEMA {aside}"
                        )
                await _migrate(connection)
                await copy_rows(source, PostgresTransaction(connection))
        return aside and f"the schema {aside}"

    async def _connect(self) -> Any:
        """asyncpg's own words are left out, since they can hold a part of the password."""
        try:
            return await asyncpg.connect(self._url, timeout=_CONNECT_SECONDS)
        except Exception as error:
            for kind, why in _WHY_NOT.items():
                if isinstance(error, kind):
                    raise StorageError(f"ELEVENS_DATABASE cannot be used: {why}.") from None
            raise

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Any]:
        connection = await self._connect()
        try:
            yield connection
        except (asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            raise StorageError(f"PostgreSQL refused: {error}.") from None
        finally:
            await connection.close()

    @asynccontextmanager
    async def _pooled(self, hold_claim: Any, *, is_new: bool) -> AsyncIterator[Database]:
        pool = await asyncpg.create_pool(
            self._url,
            min_size=0,
            max_size=_CONNECTIONS,
            timeout=_CONNECT_SECONDS,
            command_timeout=_STATEMENT_SECONDS,
            init=lambda connection: connection.execute(f"SET lock_timeout = '{_LOCK_SECONDS}s'"),
            reset=lambda _: asyncio.sleep(0),  # A transaction leaves nothing behind.
        )
        try:
            yield (database := Postgres(pool, hold_claim, is_new=is_new))
            await database.drain()
        finally:
            pool.terminate()


async def _claim(connection: Any, shards: Shards) -> None:
    """The locks last as long as the connection, which the server drops if our host goes silent."""
    with outages():
        await connection.execute("SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5")
        async with connection.transaction():
            await connection.execute(_ONE_AT_A_TIME)
            held = await connection.fetch(_CLAIMS)
            if not any(count != shards.of or id_ in shards.ids for count, id_ in held):
                sql = "SELECT pg_advisory_lock($1, id) FROM unnest($2::int[]) AS id"
                await connection.execute(sql, shards.of, shards.ids)
                return
    await connection.close()
    raise ShardsTaken(
        "Another Elevens process is running on these shards, or with another shard count: "
        "stop it first."
    )


async def _version(connection: Any) -> int:
    if await connection.fetchval("SELECT to_regclass('elevens_version')") is None:
        return 0
    version = int(await connection.fetchval("SELECT version FROM elevens_version"))
    if version > max(_scripts()):
        raise StorageError("The PostgreSQL database is from a newer version: upgrade Elevens.")
    return version


async def _migrate(connection: Any) -> bool:
    """Within a transaction. Returns whether the database was new."""
    await connection.execute(_ONE_AT_A_TIME)
    try:
        version = await _version(connection)
        for number, script in _scripts().items():
            if number > version:
                await connection.execute(f"{script}\nUPDATE elevens_version SET version = {number}")
    except (asyncpg.InsufficientPrivilegeError, asyncpg.DuplicateTableError) as error:
        raise StorageError(f"The PostgreSQL database cannot be set up: {error}.") from None
    return not version
