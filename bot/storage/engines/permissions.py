"""Checking that this user may use a database's files, so that a refusal can name the file."""

import os
import stat
from pathlib import Path

from bot.storage.transactions import StorageError


def lock_file(path: Path) -> Path:
    return Path(f"{path.resolve()}.lock")


def require_writable(path: Path) -> None:
    """Raise StorageError unless the database, its side files and its folder can be written.

    Call this before connecting: SQLite would leave read-only files of its own behind.
    """
    real = path.resolve()
    folder = next((each for each in real.parents if each.exists()), real)
    if real.is_dir() or not folder.is_dir():
        raise StorageError(f"The database {path} cannot be written: that is no place for a file.")
    for file in (*with_its_log(real), lock_file(path)):
        require_access(path, file, os.R_OK | os.W_OK)
    require_access(path, folder, os.W_OK)


def with_its_log(path: Path) -> list[Path]:
    return [Path(f"{path.resolve()}{ending}") for ending in ("", "-wal", "-shm")]


def require_access(path: Path, file: Path, access: int) -> None:
    if file.exists() and not os.access(file, access):
        verb, found = "written" if access & os.W_OK else "read", file.stat()
        raise StorageError(
            f"The database {path} cannot be {verb}: the permissions of {file} "
            f"({stat.filemode(found.st_mode)}, owned by user {found.st_uid}) do not allow it."
        )
