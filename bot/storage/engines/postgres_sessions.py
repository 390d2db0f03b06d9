"""Connecting to a PostgreSQL server: time limits, and a sentence for the host on each failure."""

import asyncio
import re
import socket
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

import asyncpg

from bot.storage.engines.postgres import OUTAGES, PostgresTransaction
from bot.storage.transactions import StorageError, Transaction

CONNECT_SECONDS, _CLOSE_SECONDS = 5, 1
LIMITS = {
    "idle_in_transaction_session_timeout": "20s",
    "tcp_keepalives_idle": "20s",
    "tcp_keepalives_interval": "5s",
    "tcp_user_timeout": "40s",
    "statement_timeout": "1h",
    "lock_timeout": "1h",
    "transaction_timeout": "0",
}
"""The server settings for each of our sessions.

With the first four, the server frees the locks of a process that has frozen or gone. The others
override any limits of the server's own, which would cut a migration or a restore short.
"""
_WHY_NOT: list[tuple[Any, str, str]] = [
    # (error class, words in its message, cause to tell the host). The first match is used.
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


async def connect(url: str) -> Any:
    """Connect, or raise a StorageError that gives the cause in our own words.

    asyncpg's messages are left out, since they can hold a part of the password.
    """
    if re.match(r"\w+://.*[@/#?].*@", re.split(r"\?\w+=", url)[0]):
        raise _unusable("write @, /, # or ? in a password as %40, %2F, %23 or %3F")
    try:
        # Cache no prepared statements. They would outlive this connection in a pooler that shares
        # server processes, before `session` has had a chance to refuse that pooler.
        return await asyncpg.connect(url, timeout=CONNECT_SECONDS, statement_cache_size=0)
    except Exception as error:
        for kind, words, why in _WHY_NOT:
            if isinstance(error, kind) and words in str(error):
                raise _unusable(why) from None
        raise


async def session(url: str) -> Any:
    """A connection that has one server process to itself, as its locks and limits need.

    A second connection is opened briefly, to detect and refuse a pooler that shares processes.
    """
    connections: list[Any] = []
    try:
        for _ in range(2):
            connections.append(await connect(url))
        ours, other = map(PostgresTransaction, connections)
        with refusals():
            first, again, others = [
                await each.number("SELECT pg_backend_pid()") for each in (ours, ours, other)
            ]
            if first != again or first == others:
                raise _unusable("set the pooler to session mode, or connect directly")
            await configure(ours, LIMITS)
        return connections.pop(0)
    finally:
        await asyncio.gather(*map(_close, connections))


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[Any]:
    connection = await session(url)
    try:
        with refusals():
            yield connection
    finally:
        await _close(connection)


def _unusable(why: str) -> StorageError:
    return StorageError(f"ELEVENS_DATABASE cannot be used: {why}.")


@contextmanager
def refusals() -> Iterator[None]:
    """Turn the server's errors and timeouts into a StorageError with a sentence for the host."""
    try:
        yield
    except (TimeoutError, ConnectionError):
        raise _unusable("the server has stopped answering") from None
    except (asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise StorageError(f"PostgreSQL refused: {error}.") from None


async def _close(connection: Any) -> None:
    with suppress(*OUTAGES):
        await asyncio.wait_for(connection.close(), _CLOSE_SECONDS)


async def configure(tx: Transaction, settings: dict[str, str]) -> None:
    sql = "SELECT set_config(name, $2, false) FROM pg_settings WHERE name = $1"
    await tx.run_each(sql, settings.items())
