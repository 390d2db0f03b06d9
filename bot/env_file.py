"""Saving the bot's token in `.env`."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path
from tempfile import mkstemp

from bot.settings import SettingsError

_TOKEN_LINE = re.compile(r"(?im)^(\ufeff?[ \t]*(?:export[ \t]+)?)DISCORD_TOKEN\b[^\r\n]*")


@contextmanager
def saving_token(token: str) -> Iterator[None]:
    """Save the token in `.env`, but only if the `with` block succeeds.

    The new file is written beside the old one before the block runs, so that a failure to write is
    reported before the block has changed anything.
    """
    path = Path(".env").resolve()
    try:
        if path.exists() and not os.access(path, os.W_OK):
            raise SettingsError(".env cannot be written: its permissions make it read-only.")
        text = _with_token(path.read_bytes().decode() if path.exists() else _example(), token)
        handle, draft = mkstemp(prefix=".env.", dir=path.parent)  # Only its owner can read it.
    except OSError as error:
        raise SettingsError(f".env cannot be written: {error.strerror}.") from None
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(text.encode())
        yield
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _example() -> str:
    """The text of .env.example, from the package's metadata, so that no checkout is needed."""
    return distribution("elevens").read_text("extra_metadata/env.example") or ""


def _with_token(text: str, token: str) -> str:
    line = f"DISCORD_TOKEN={token}"
    if _TOKEN_LINE.search(text):
        return _TOKEN_LINE.sub(rf"\1{line}", text)
    return f"{text}{line}\n" if text[-1:] in ("", "\n") else f"{text}\n{line}\n"
