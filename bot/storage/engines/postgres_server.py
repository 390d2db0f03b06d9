"""The database as a PostgreSQL server: claiming, migrating, copying and replacing it."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import asyncpg

from bot.storage.engines import postgres_sessions as sessions
from bot.storage.engines.copying import DROP_CARDS_FOUND_AHEAD, TABLES, copy_rows
from bot.storage.engines.file import back_up, migrated_copy, new_file, open_database
from bot.storage.engines.postgres import Postgres, PostgresTransaction, outages
from bot.storage.shards import ALL_SHARDS, Shards
from bot.storage.transactions import Database, StorageError, Transaction

_CONNECTIONS = 10
_HOLD_SECONDS, _BATCH_SECONDS = 1, 60
_BULK_SECONDS = 3600
"""The time limit for one statement of a migration or a restore."""
_POOL_LIMITS = {"lock_timeout": "5s", "statement_timeout": "30s"}
_CLAIM_LIMITS = {"idle_session_timeout": "45s"}
_CLAIMING, _MIGRATING = (f"SELECT pg_advisory_xact_lock(0, {number})" for number in (0, 1))
_CLAIMS = """SELECT classid::int, objid::int FROM pg_locks
             WHERE locktype = 'advisory' AND objsubid = 2 AND classid != 0 AND granted
             AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
"""Lists the claimed shards. A process holds the advisory lock (shard count, shard id) on each."""


class ShardsTaken(StorageError):
    pass


def _scripts() -> dict[int, str]:
    """The migration scripts, by the version that each makes. The versions match SQLite's."""
    folder = sorted((files("bot.storage") / "postgres_migrations").iterdir(), key=lambda f: f.name)
    return {int(file.name[:3]): file.read_text("utf-8") for file in folder}


class PostgresServer:
    def __init__(self, url: str) -> None:
        self._url = url

    def __str__(self) -> str:
        return "the PostgreSQL database"

    @asynccontextmanager
    async def open(self, shards: Shards = ALL_SHARDS) -> AsyncIterator[Database]:
        """Claim these shards for this process, and open the database, creating or migrating it."""
        holder, name = await sessions.session(self._url), f"elevens {secrets.token_hex(6)}"

        async def hold_claim() -> None:
            """Claim the shards again whenever the connection, and so its locks, are lost."""
            nonlocal holder
            while True:
                await asyncio.sleep(_HOLD_SECONDS)
                try:
                    with outages():
                        if holder.is_closed():
                            await _claim(holder := await sessions.connect(self._url), shards, name)
                        await PostgresTransaction(holder).run("SELECT 1")
                except ShardsTaken:
                    raise
                except (StorageError, asyncpg.PostgresError):
                    holder.terminate()

        try:
            with sessions.refusals():
                await _claim(holder, shards, name)
                async with PostgresTransaction(holder, _BULK_SECONDS) as tx:
                    is_new = await _migrate(tx)
            async with self._pooled(hold_claim, is_new=is_new) as database:
                yield database
        finally:
            holder.terminate()

    @asynccontextmanager
    async def visit(self) -> AsyncIterator[Database]:
        """Open the database without claiming or migrating it, so the bot may be running."""
        async with self._pooled(lambda: asyncio.sleep(0), is_new=False) as database:
            yield database

    async def is_running(self, shards: Shards) -> bool:
        async with sessions.connected(self._url) as connection:
            return (shards.of, shards.ids[0]) in await _claims(PostgresTransaction(connection))

    async def check(self) -> int | None:
        async with sessions.connected(self._url) as connection:
            return await _version(PostgresTransaction(connection)) or None

    async def back_up(self, copy: Path) -> None:
        """Write the backup as a SQLite file, which can be restored to SQLite or PostgreSQL."""
        if not (version := await self.check()):
            raise StorageError("The PostgreSQL database is empty, so there is nothing to back up.")
        if version < max(_scripts()):
            raise StorageError("The PostgreSQL database is older: back it up with its own version.")
        with new_file(copy) as partial:
            async with (
                open_database(draft := Path(f"{partial}.draft")) as file,
                file.transaction() as target,
                sessions.connected(self._url) as connection,
                PostgresTransaction(connection, _BATCH_SECONDS) as source,
            ):
                await source.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                await copy_rows(source, target)
            # Copy the draft to a file with no write-ahead log, which can be read in any folder.
            await back_up(draft, partial)

    async def restore(self, copy: Path, stamp: str) -> str | None:
        """Replace the data with a backup's. Returns where the old data went, if there was any."""
        async with migrated_copy(copy) as file, sessions.connected(self._url) as connection:
            await _claim(connection, ALL_SHARDS, f"elevens restore {stamp}")
            async with (
                PostgresTransaction(connection, _BULK_SECONDS) as tx,
                file.transaction() as source,
            ):
                aside = f"before_{stamp}" if await _version(tx) else None
                if aside:
                    await tx.run(f"CREATE SCHEMA {aside}")
                    for table in (*TABLES, "processes", "elevens_version"):
                        await tx.run(f"ALTER TABLE IF EXISTS {table} SET SCHEMA {aside}")
                await _migrate(tx)
                await copy_rows(source, PostgresTransaction(connection, _BATCH_SECONDS))
                await tx.run(DROP_CARDS_FOUND_AHEAD)
        return aside and f"the schema {aside}"

    @asynccontextmanager
    async def _pooled(self, hold_claim: Any, *, is_new: bool) -> AsyncIterator[Database]:
        pool = await asyncpg.create_pool(
            self._url,
            min_size=0,
            max_size=_CONNECTIONS,
            timeout=sessions.CONNECT_SECONDS,
            init=lambda each: sessions.configure(
                PostgresTransaction(each), sessions.LIMITS | _POOL_LIMITS
            ),
            reset=lambda _: asyncio.sleep(0),  # Our transactions leave nothing to reset.
        )
        try:
            yield (database := Postgres(pool, hold_claim, is_new=is_new))
            await database.drain()
        finally:
            pool.terminate()


async def _claims(tx: Transaction) -> list[tuple[int, int]]:
    return [(count, id_) for count, id_ in await tx.rows(_CLAIMS)]


async def _claim(connection: Any, shards: Shards, name: str) -> None:
    """Lock these shards for as long as the session lasts. Raises ShardsTaken if any is in use.

    A session that already has this `name` is an earlier one of ours that has gone silent. It is
    terminated, and StorageError is raised so that the caller tries again.
    """
    session = PostgresTransaction(connection)
    ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1"
    if await session.rows(ending, name):
        raise StorageError("our last session has yet to end")
    await sessions.configure(session, sessions.LIMITS | _CLAIM_LIMITS | {"application_name": name})
    async with session as tx:
        await tx.run(_CLAIMING)
        if any(count != shards.of or id_ in shards.ids for count, id_ in await _claims(tx)):
            raise ShardsTaken(
                "Another Elevens process is running on these shards, or with another shard count: "
                "stop it first."
            )
        sql = "SELECT pg_advisory_lock($1, id) FROM unnest($2::int[]) AS id"
        await tx.run(sql, shards.of, shards.ids)


async def _version(tx: Transaction) -> int:
    if await tx.number("SELECT to_regclass('elevens_version') IS NULL"):
        return 0
    version = await tx.number("SELECT version FROM elevens_version")
    if version > max(_scripts()):
        raise StorageError("The PostgreSQL database is from a newer version: upgrade Elevens.")
    return version


async def _migrate(tx: Transaction) -> bool:
    """Bring the schema up to date. Returns whether the database was new."""
    await tx.run(_MIGRATING)
    try:
        version = await _version(tx)
        for number, script in _scripts().items():
            if number > version:
                await tx.run(f"{script}\nUPDATE elevens_version SET version = {number}")
    except (asyncpg.InsufficientPrivilegeError, asyncpg.DuplicateTableError) as error:
        raise StorageError(f"The PostgreSQL database cannot be set up: {error}.") from None
    return not version
