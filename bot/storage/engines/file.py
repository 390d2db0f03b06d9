"""The database as a file: claiming, migrating, checking and copying it."""

import asyncio
import os
import re
import shutil
import sqlite3
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    asynccontextmanager,
    closing,
    contextmanager,
    suppress,
)
from functools import cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import aiosqlite
from filelock import FileLock, Timeout

from bot.storage.engines.copying import DROP_CARDS_FOUND_AHEAD
from bot.storage.engines.permissions import (
    lock_file,
    require_access,
    require_writable,
    with_its_log,
)
from bot.storage.engines.sqlite import Sqlite
from bot.storage.engines.vanishing import OpenFiles
from bot.storage.shards import ALL_SHARDS, Shards
from bot.storage.transactions import Database, Row, StorageError

_FIRST_WITH_CARDS_AHEAD = 7
_BUSY_SECONDS = 1
"""How long one statement waits for another program's lock."""
_COLUMNS = """SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
              WHERE t.type = 'table'"""


def migrations() -> list[str]:
    """Script N takes a database from version N - 1 to version N."""
    return list(_scripts())


@cache
def _scripts() -> tuple[str, ...]:
    scripts = sorted((files("bot.storage") / "migrations").iterdir(), key=lambda file: file.name)
    return tuple(script.read_text("utf-8") for script in scripts)


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Open the database for this process alone, and create or migrate it as needed."""
    require_writable(path)
    with _claimed(path):
        try:
            # Try to open the file ourselves, since SQLite's error would not give the reason.
            if path.is_dir() or not path.exists():
                path.open("ab").close()
        except OSError as error:
            raise _unwritable(path, error) from None
        async with _connected(path) as (connection, version):
            # FULL, so that a move that was shown survives a power cut and not just a crash.
            await connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            )
            await _migrate(connection, version)
            await connection.execute_fetchall("SELECT 1 FROM games LIMIT 1")  # Opens the log.
            held = OpenFiles(path)
            database = Sqlite(connection, is_new=not version, claim=held.watch)
            try:
                yield database
            finally:
                await database.drain()
                await held.rescue(connection)


def _lock(path: Path) -> FileLock:
    return FileLock(lock_file(path))


def _is_claimed(path: Path) -> bool:
    try:
        if lock_file(path).exists():
            _lock(path).acquire(timeout=0).lock.release()
    except Timeout:
        return True
    return False


@contextmanager
def _claimed(path: Path) -> Iterator[None]:
    """Claim the database for this process, with a file lock that is freed if the process dies.

    It waits briefly for the lock, since `elevens health` may hold it for an instant.
    """
    claim = _lock(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        claim.acquire(timeout=0.2)
    except Timeout:
        raise StorageError(
            f"Another Elevens process is running on {path}: stop it first."
        ) from None
    except OSError as error:
        raise _unwritable(path, error) from None
    try:
        yield
    finally:
        claim.release()


def _unwritable(path: Path, error: OSError) -> StorageError:
    return StorageError(f"The database {path} cannot be written: {error.strerror}.")


async def _migrate(connection: aiosqlite.Connection, version: int) -> None:
    """Run the scripts that come after `version`, each in a transaction of its own.

    Foreign keys are checked after each script instead of enforced during it. Most changes to a
    table in SQLite mean building it anew, and with the keys on, dropping the old table would delete
    every row that refers to it.
    """
    await connection.execute("PRAGMA foreign_keys = OFF")
    for number, script in enumerate(migrations()[version:], start=version + 1):
        await connection.executescript(f"BEGIN; {script}\nPRAGMA user_version = {number};")
        if await connection.execute_fetchall("PRAGMA foreign_key_check"):
            raise sqlite3.IntegrityError(f"at version {number} some rows refer to nothing")
        await connection.commit()
    await connection.execute("PRAGMA foreign_keys = ON")


async def check_database(path: Path) -> int | None:
    """Check the database and return its version, or None if it does not exist yet.

    This is safe while the bot is running.
    """
    require_writable(path)
    return await _checked(path) if path.exists() else None


async def _checked(path: Path) -> int:
    async with _connected(path) as (connection, version):
        if not version:
            raise StorageError(f"The database {path} is empty: restore a backup, or delete it.")
        ((finding,),) = await connection.execute_fetchall("PRAGMA integrity_check(1)")
        if finding != "ok" or await connection.execute_fetchall("PRAGMA foreign_key_check"):
            raise StorageError(f"The database {path} is damaged: restore a backup.")
        return version


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """Yield a path with the same file name as `path`, in a temporary folder beside it.

    Such folders that a killed process left there are deleted first, since they may hold the data of
    players who have since been erased.
    """
    for left in path.parent.glob(".*.partial"):
        if named := re.fullmatch(r"\.(.+)\.\w{8}\.partial", left.name):
            with suppress(OSError):  # It may be another user's.
                ours = all(each.name.startswith(named[1]) for each in left.iterdir())
                if ours and not _is_claimed(left / f"{named[1]}.writer"):
                    shutil.rmtree(left)
    with (
        TemporaryDirectory(".partial", f".{path.name}.", path.parent) as folder,
        _lock(Path(folder, f"{path.name}.writer")),
    ):
        yield Path(folder, path.name).resolve()


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write to. The file is renamed to `path` once it is complete."""
    if path.exists():
        raise StorageError(f"{path} exists already: give the backup a new name.")
    if not path.parent.is_dir():
        raise StorageError(f"There is no folder {path.parent} for the backup.")
    with _draft(path) as draft:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file)
        draft.rename(path)


async def back_up(path: Path, copy: Path) -> None:
    """Write a snapshot of one moment, as a single file. The bot may be running."""
    if not path.exists():
        raise StorageError(f"There is no database at {path}.")
    with new_file(copy) as draft:
        async with _connected(path) as (connection, _):
            try:
                await connection.execute("VACUUM INTO ?", (str(draft),))
            except sqlite3.DatabaseError as error:
                raise StorageError(f"The backup to {copy} failed: {error}.") from None


async def _sound_copy(backup: Path, copy: Path) -> None:
    """Check that a backup is sound, and write it to `copy` as a single file.

    SQLite is given a temporary copy, since it writes files beside a database even to read it.
    """
    if not backup.is_file():
        raise StorageError(f"There is no backup at {backup}.")
    with suppress(OSError):  # The backup's lock cannot be tried in a read-only folder.
        if _is_claimed(backup):
            raise StorageError(f"A bot is running on {backup}: stop it first, or name a backup.")
    with _draft(copy) as plain:
        shutil.copyfile(backup, plain)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{backup.resolve()}-wal", f"{plain}-wal")
        try:
            await _checked(plain)
        except StorageError:
            raise StorageError(
                f"{backup} is damaged, empty, no backup or too new. Nothing was changed."
            ) from None
        await back_up(plain, copy)


@asynccontextmanager
async def migrated_copy(backup: Path) -> AsyncIterator[Database]:
    with _draft(Path(gettempdir(), "elevens.db")) as copy:
        await _sound_copy(backup, copy)
        async with open_database(copy) as database:
            yield database


class SqliteFile:
    """A host's operations on a SQLite file. PostgresServer has the same ones for a URL."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __str__(self) -> str:
        return str(self._path.resolve())

    def open(self, shards: Shards = ALL_SHARDS) -> AbstractAsyncContextManager[Database]:
        return open_database(self._path)

    @asynccontextmanager
    async def visit(self) -> AsyncIterator[Database]:
        """Open the database without claiming or migrating it, so the bot may be running."""
        async with _connected(self._path) as (connection, _):
            yield Sqlite(connection)

    async def is_running(self, shards: Shards) -> bool:
        return _is_claimed(self._path)

    async def check(self) -> int | None:
        return await check_database(self._path)

    async def back_up(self, copy: Path) -> None:
        await back_up(self._path, copy)

    async def restore(self, copy: Path, stamp: str) -> str | None:
        """Replace the database with a backup. Returns where the old data went, if there was any.

        The old write-ahead log is moved too, or SQLite would replay it on the restored database.
        """
        path = self._path.resolve()
        if copy.resolve() == path:
            raise StorageError(f"{copy} is the database itself: name a backup.")
        aside, existed = Path(f"{path}.before_{stamp}"), path.exists()
        with _claimed(path), _draft(path) as ready:
            await _sound_copy(copy, ready)
            async with _connected(ready) as (connection, version):
                if version >= _FIRST_WITH_CARDS_AHEAD:
                    await connection.execute(DROP_CARDS_FOUND_AHEAD)
            # The bot could not write files that root owns, so give them to the previous owner.
            if sys.platform != "win32" and os.geteuid() == 0:
                owner = (path if existed else path.parent).stat()
                for file in (ready, lock_file(path)):
                    os.chown(file, owner.st_uid, owner.st_gid)
            for ending in ("", "-wal", "-shm"):
                with suppress(FileNotFoundError):
                    Path(f"{path}{ending}").rename(f"{aside}{ending}")
            ready.rename(path)
        return str(aside) if existed else None


@cache
def _columns_at(version: int) -> frozenset[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("\n".join(migrations()[:version]))
        return frozenset(model.execute(_COLUMNS))


async def _is_ours(connection: aiosqlite.Connection, version: int) -> bool:
    """Whether the database has every table and column that our migrations make up to `version`.

    At version 0 it must have no tables at all.
    """
    found = {*map(tuple, await connection.execute_fetchall(_COLUMNS))}
    if version <= 0:
        return not (version or found)
    return found >= await asyncio.to_thread(_columns_at, version)


@asynccontextmanager
async def _connected(path: Path) -> AsyncIterator[tuple[aiosqlite.Connection, int]]:
    """Yield a connection and the database's version.

    A file from another program, or from a newer version, is refused before anything is written.
    """
    file, wal, _ = parts = with_its_log(path)
    for part in parts:
        require_access(path, part, os.R_OK)
    # Open a read-only database as immutable, unless it has a log. Otherwise SQLite would make a
    # read-only log beside it, and leave that there.
    frozen = file.exists() and not (os.access(file, os.W_OK) or wal.exists())
    uri = f"{file.as_uri()}?immutable={frozen:d}"
    try:
        async with aiosqlite.connect(
            uri, uri=True, timeout=_BUSY_SECONDS, isolation_level=None
        ) as connection:
            connection.row_factory = Row
            ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
            if version > len(migrations()):
                raise StorageError(f"The database {path} is from a newer version: upgrade Elevens.")
            if not await _is_ours(connection, version):
                raise StorageError(f"The database {path} belongs to some other program.")
            yield connection, version
    except sqlite3.DatabaseError as error:
        raise StorageError(f"The database {path} cannot be used: {error}.") from None
