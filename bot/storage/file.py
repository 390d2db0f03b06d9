"""The database as a file: claiming, migrating, checking and copying it."""

import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import aiosqlite
from filelock import FileLock, Timeout

from bot.storage.database import Database, Row, StorageError

_BUSY_SECONDS = 1
"""How long one statement waits for another program's lock."""


def migrations() -> list[str]:
    """Script N takes a database from version N - 1 to version N."""
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda file: file.name)
    return [script.read_text("utf-8") for script in scripts]


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Create or migrate it, for this process alone."""
    claim = FileLock(f"{path.resolve()}.lock", timeout=0)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir() or not path.exists():  # SQLite would not say why it cannot.
            path.open("ab").close()
        claim.acquire()
    except Timeout:
        raise StorageError(f"Another Elevens process is using {path}: stop it first.") from None
    except OSError as error:
        raise StorageError(f"The database {path} cannot be written: {error.strerror}.") from None
    try:
        async with _connected(path) as (connection, version):
            _require_writable(path)
            # FULL, so that a move that was shown survives a power cut and not just a crash.
            await connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            )
            await _migrate(connection, version)
            yield (database := Database(connection))
            await database.drain()
    finally:
        claim.release()


async def _migrate(connection: aiosqlite.Connection, version: int) -> None:
    """Foreign keys are checked after each script instead of enforced during it.

    SQLite changes most things about a table by building it anew, and with the keys on, dropping
    the old one would delete every row that refers to it.
    """
    await connection.execute("PRAGMA foreign_keys = OFF")
    for number, script in enumerate(migrations()[version:], start=version + 1):
        await connection.executescript(f"BEGIN; {script}\nPRAGMA user_version = {number};")
        if await connection.execute_fetchall("PRAGMA foreign_key_check"):
            raise sqlite3.IntegrityError(f"at version {number} some rows refer to nothing")
        await connection.commit()
    await connection.execute("PRAGMA foreign_keys = ON")


async def check_database(path: Path) -> int | None:
    """The version of a sound database, or None if it has yet to be made. The bot may be running."""
    _require_writable(path)
    if not path.exists():
        return None
    async with _connected(path) as (connection, version):
        if not version:
            raise StorageError(f"The database {path} is empty: restore a backup, or delete it.")
        ((finding,),) = await connection.execute_fetchall("PRAGMA integrity_check(1)")
        if finding != "ok" or await connection.execute_fetchall("PRAGMA foreign_key_check"):
            raise StorageError(f"The database {path} is damaged: restore a backup.")
        return version


async def back_up(path: Path, copy: Path) -> None:
    """Write a snapshot of one moment, which gets its name once it is whole. The bot may run."""
    if not path.exists():
        raise StorageError(f"There is no database at {path}.")
    if copy.exists():
        raise StorageError(f"{copy} exists already: give the backup a new name.")
    if not copy.parent.is_dir():
        raise StorageError(f"There is no folder {copy.parent} for the backup.")
    with TemporaryDirectory(".partial", f".{copy.name}.", copy.parent) as folder:
        partial = Path(folder, copy.name).resolve()
        async with _connected(path) as (connection, _):
            try:
                await connection.execute("VACUUM INTO ?", (str(partial),))
            except sqlite3.DatabaseError as error:
                raise StorageError(f"The backup to {copy} failed: {error}.") from None
        with partial.open("r+b") as file:
            os.fsync(file)
        partial.rename(copy)


def _require_writable(path: Path) -> None:
    nearest = next(each for each in (path, *path.resolve().parents) if each.exists())
    if not os.access(nearest, os.W_OK) or nearest.is_dir() == (nearest == path):
        raise StorageError(f"The database {path} cannot be written.")


@asynccontextmanager
async def _connected(path: Path) -> AsyncIterator[tuple[aiosqlite.Connection, int]]:
    """With its version. A file that is not ours to open is refused before anything is written."""
    try:
        async with aiosqlite.connect(
            path, timeout=_BUSY_SECONDS, isolation_level=None
        ) as connection:
            connection.row_factory = Row
            ((version, tables),) = await connection.execute_fetchall(
                "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
            )
            if version > len(migrations()):
                raise StorageError(f"The database {path} is from a newer version: upgrade Elevens.")
            if tables and not version:
                raise StorageError(f"The database {path} belongs to some other program.")
            yield connection, version
    except sqlite3.DatabaseError as error:
        raise StorageError(f"The database {path} cannot be used: {error}.") from None
