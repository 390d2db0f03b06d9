"""Saving the bot's token in `.env`."""

import os
import re
import sys
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.settings import SettingsError

_TOKEN_LINE = re.compile(r"(?im)^(\ufeff?[ \t]*(?:export[ \t]+)?)DISCORD_TOKEN\b[^\r\n]*")


def save_token(token: str) -> None:
    """Put the token on a plain line of `.env`, which keeps its other lines and its owner."""
    path = Path(os.path.realpath(".env"))
    try:
        try:
            text, owner = path.read_bytes().decode(), path.stat()
            if not os.access(path, os.W_OK):
                raise SettingsError(".env cannot be written: its permissions make it read-only.")
        except FileNotFoundError:
            text, owner = _example(), path.parent.stat()
        with TemporaryDirectory(dir=path.parent) as folder:
            (draft := Path(folder, path.name)).touch(mode=0o600)
            draft.write_bytes(_with_token(text, token).encode())
            if sys.platform != "win32" and os.geteuid() == 0:
                os.chown(draft, owner.st_uid, owner.st_gid)
            draft.replace(path)
    except OSError as error:
        raise SettingsError(f".env cannot be written: {error.strerror}.") from None


def token_line_leaks() -> bool:
    """Whether the token's line in `.env` begins with `export` or a byte-order mark.

    systemd cannot read such a line, and prints it in its journal, token and all.
    """
    return any(_TOKEN_LINE.findall(Path(".env").read_text("utf-8")))


def _example() -> str:
    """The text of .env.example: from the checkout, or else from the package's metadata."""
    if (in_checkout := Path(__file__).parent.with_name(".env.example")).exists():
        return in_checkout.read_text("utf-8")
    return distribution("elevens").read_text("extra_metadata/env.example") or ""


def _with_token(text: str, token: str) -> str:
    line = f"DISCORD_TOKEN={token}"
    if _TOKEN_LINE.search(text):
        return _TOKEN_LINE.sub(line, text)
    return f"{text}{line}\n" if text[-1:] in ("", "\n") else f"{text}\n{line}\n"
