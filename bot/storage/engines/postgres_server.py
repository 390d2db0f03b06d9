"""The database as a PostgreSQL server: reaching, claiming, migrating, copying and replacing it."""

import asyncio
import re
import secrets
import socket
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import asyncpg

from bot.storage.engines.copying import TABLES, copy_rows
from bot.storage.engines.file import back_up, migrated_copy, new_file, open_database
from bot.storage.engines.postgres import OUTAGES, Postgres, PostgresTransaction, outages
from bot.storage.shards import ALL_SHARDS, Shards
from bot.storage.transactions import Database, StorageError, Transaction

_CONNECTIONS = 10
_CONNECT_SECONDS, _HOLD_SECONDS, _BATCH_SECONDS = 5, 1, 60
_BULK_SECONDS = 3600
"""For one statement of a migration or a restore."""
_LIMITS = {
    "idle_in_transaction_session_timeout": "20s",
    "tcp_keepalives_idle": "20s",
    "tcp_keepalives_interval": "5s",
    "tcp_user_timeout": "40s",
}
"""By these the server frees the locks of a process that has frozen, or whose host has gone."""
_POOL_LIMITS = {"lock_timeout": "5s", "statement_timeout": "30s"}
_CLAIM_LIMITS = {"idle_session_timeout": "45s"}
_CLAIMING, _MIGRATING = (f"SELECT pg_advisory_xact_lock(0, {number})" for number in (0, 1))
_CLAIMS = """SELECT classid::int, objid::int FROM pg_locks
             WHERE locktype = 'advisory' AND objsubid = 2 AND classid != 0 AND granted
             AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
"""A process holds the lock (shard count, shard id) for each of its shards."""
_WHY_NOT: list[tuple[Any, str, str]] = [
    # An error's kind, words that it holds, and the cause. The first that fits is given.
    (asyncpg.PostgresError, "authentication failed", "it refused the user or the password"),
    (asyncpg.InvalidPasswordError, "", "it refused the user or the password"),
    (asyncpg.InvalidAuthorizationSpecificationError, "", "it refused this user, host or sslmode"),
    (asyncpg.InvalidCatalogNameError, "", "it has no database of that name"),
    (asyncpg.TooManyConnectionsError, "", "it has no connection to spare"),
    (asyncpg.UndefinedObjectError, "", "remove the URL's unknown option, such as channel_binding"),
    (asyncpg.PostgresError, "", "the server turned the connection away, and its log says why"),
    (ssl.SSLCertVerificationError, "", "its TLS certificate fails the check; see sslrootcert"),
    (ssl.SSLError, "", "TLS failed, in the handshake or on a certificate's file"),
    (ConnectionError, "rejected SSL", "the server offers no TLS, which sslmode asks for"),
    (asyncpg.InterfaceError, "root certificate", "that sslmode needs sslrootcert=FILE for TLS"),
    (asyncpg.InterfaceError, "`sslmode`", "there is no such sslmode"),
    ((FileNotFoundError, PermissionError), "", "a TLS file or a socket is missing or forbidden"),
    ((ValueError, OverflowError, asyncpg.InterfaceError), "", "that is no valid URL"),
    (socket.gaierror, "", "the host's name is not known"),
    (OSError, "", "no server answers there"),
]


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
        holder, name = await self._session(), f"elevens {secrets.token_hex(6)}"

        async def hold_claim() -> None:
            """The locks go with the connection, as when the server restarts."""
            nonlocal holder
            while True:
                await asyncio.sleep(_HOLD_SECONDS)
                try:
                    with outages():
                        if holder.is_closed():
                            await _claim(holder := await self._connect(), shards, name)
                        await PostgresTransaction(holder).run("SELECT 1")
                except ShardsTaken:
                    raise
                except (StorageError, asyncpg.PostgresError):
                    holder.terminate()

        try:
            with _refusals():
                await _claim(holder, shards, name)
                async with PostgresTransaction(holder, _BULK_SECONDS) as tx:
                    is_new = await _migrate(tx)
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
            return (shards.of, shards.ids[0]) in await _claims(PostgresTransaction(connection))

    async def check(self) -> int | None:
        async with self._connected() as connection:
            return await _version(PostgresTransaction(connection)) or None

    async def back_up(self, copy: Path) -> None:
        """As a SQLite file, which `restore` takes on either kind."""
        if not (version := await self.check()):
            raise StorageError("The PostgreSQL database is empty, so there is nothing to back up.")
        if version < max(_scripts()):
            raise StorageError("The PostgreSQL database is older: back it up with its own version.")
        with new_file(copy) as partial:
            async with (
                open_database(draft := Path(f"{partial}.draft")) as file,
                file.transaction() as target,
                self._connected() as connection,
                PostgresTransaction(connection, _BATCH_SECONDS) as source,
            ):
                await source.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                await copy_rows(source, target)
            await back_up(draft, partial)  # With no log, so that it can be read in any folder.

    async def restore(self, copy: Path, stamp: str) -> str | None:
        """Returns where the old data went."""
        async with migrated_copy(copy) as file, self._connected() as connection:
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
        return aside and f"the schema {aside}"

    async def _connect(self) -> Any:
        """asyncpg's own words are left out, since they can hold a part of the password."""
        if re.match(r"\w+://.*[@/#?].*@", re.split(r"\?\w+=", self._url)[0]):
            raise _unusable("write @, /, # or ? in a password as %40, %2F, %23 or %3F")
        try:
            # A prepared statement would outlive us in a pooler that `_session` turns down.
            return await asyncpg.connect(
                self._url, timeout=_CONNECT_SECONDS, statement_cache_size=0
            )
        except Exception as error:
            for kind, words, why in _WHY_NOT:
                if isinstance(error, kind) and words in str(error):
                    raise _unusable(why) from None
            raise

    async def _session(self) -> Any:
        """A connection that has one server process to itself, as its locks and limits need."""
        connections: list[Any] = []
        try:
            for _ in range(2):
                connections.append(await self._connect())
            ours, other = map(PostgresTransaction, connections)
            with _refusals():
                first, again, others = [
                    await each.number("SELECT pg_backend_pid()") for each in (ours, ours, other)
                ]
                if first != again or first == others:
                    raise _unusable("set the pooler to session mode, or connect directly")
                await _configure(ours, _LIMITS)
            return connections.pop(0)
        finally:
            await asyncio.gather(*map(_close, connections))

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Any]:
        connection = await self._session()
        try:
            with _refusals():
                yield connection
        finally:
            await _close(connection)

    @asynccontextmanager
    async def _pooled(self, hold_claim: Any, *, is_new: bool) -> AsyncIterator[Database]:
        pool = await asyncpg.create_pool(
            self._url,
            min_size=0,
            max_size=_CONNECTIONS,
            timeout=_CONNECT_SECONDS,
            init=lambda each: _configure(PostgresTransaction(each), _LIMITS | _POOL_LIMITS),
            reset=lambda _: asyncio.sleep(0),  # A transaction leaves nothing behind.
        )
        try:
            yield (database := Postgres(pool, hold_claim, is_new=is_new))
            await database.drain()
        finally:
            pool.terminate()


def _unusable(why: str) -> StorageError:
    return StorageError(f"ELEVENS_DATABASE cannot be used: {why}.")


@contextmanager
def _refusals() -> Iterator[None]:
    """As a sentence for a host."""
    try:
        yield
    except (TimeoutError, ConnectionError):
        raise _unusable("the server has stopped answering") from None
    except (asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise StorageError(f"PostgreSQL refused: {error}.") from None


async def _close(connection: Any) -> None:
    with suppress(*OUTAGES):
        await asyncio.wait_for(connection.close(), _HOLD_SECONDS)


async def _configure(session: Transaction, settings: dict[str, str]) -> None:
    sql = "SELECT set_config(name, $2, false) FROM pg_settings WHERE name = $1"
    await session.run_each(sql, settings.items())


async def _claims(tx: Transaction) -> list[tuple[int, int]]:
    return [(count, id_) for count, id_ in await tx.rows(_CLAIMS)]


async def _claim(connection: Any, shards: Shards, name: str) -> None:
    """The locks last as long as the session. One of the same name is ours, and has gone silent."""
    session = PostgresTransaction(connection)
    ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1"
    if await session.rows(ending, name):
        raise StorageError("our last session has yet to end")
    await _configure(session, _LIMITS | _CLAIM_LIMITS | {"application_name": name})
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
    """Returns whether the database was new."""
    await tx.run(_MIGRATING)
    try:
        version = await _version(tx)
        for number, script in _scripts().items():
            if number > version:
                await tx.run(f"{script}\nUPDATE elevens_version SET version = {number}")
    except (asyncpg.InsufficientPrivilegeError, asyncpg.DuplicateTableError) as error:
        raise StorageError(f"The PostgreSQL database cannot be set up: {error}.") from None
    return not version
