"""Saving the bot's token in `.env`."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from bot.settings import SettingsError

_TOKEN_LINE = re.compile(r"(?im)^(\ufeff?[ \t]*(?:export[ \t]+)?)DISCORD_TOKEN\b[^\r\n]*")


@contextmanager
def saving_token(token: str) -> Iterator[None]:
    """Save the token once the block has succeeded, but check first that `.env` can be written."""
    path = Path(".env").resolve()
    with _in_a_sentence():
        if path.exists() and not os.access(path, os.W_OK):
            raise SettingsError(".env cannot be written: its permissions make it read-only.")
        text = _with_token(path.read_bytes().decode() if path.exists() else _example(), token)
        TemporaryFile(dir=path.parent).close()
    yield
    with _in_a_sentence(), TemporaryDirectory(dir=path.parent) as folder:
        (draft := Path(folder, path.name)).touch(mode=0o600)
        draft.write_bytes(text.encode())
        draft.replace(path)


@contextmanager
def _in_a_sentence() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SettingsError(f".env cannot be written: {error.strerror}.") from None


def _example() -> str:
    """The text of .env.example, from the package's metadata, so that no checkout is needed."""
    return distribution("elevens").read_text("extra_metadata/env.example") or ""


def _with_token(text: str, token: str) -> str:
    line = f"DISCORD_TOKEN={token}"
    if _TOKEN_LINE.search(text):
        return _TOKEN_LINE.sub(rf"\1{line}", text)
    return f"{text}{line}\n" if text[-1:] in ("", "\n") else f"{text}\n{line}\n"
