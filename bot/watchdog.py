"""Watching what a running bot relies on, so that it never looks healthy while players fail."""

import asyncio
import logging
import os
import sys
import time
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from bot.services.presence import Presence
from bot.services.searches import Searches
from bot.storage.transactions import StorageError

log = logging.getLogger(__name__)

_ROUND_SECONDS = 5
_PATIENCE_SECONDS = 300
"""How long an ailment may last before the bot exits. If every start has it, that makes 288 logins
a day, of the 1,000 that Discord allows."""
_READ_ON_DEMAND = {
    "tzdata": "zoneinfo/UTC",
    "babel": "locale-data/root.dat",
    "font_source_sans_pro": "files/SourceSansPro-Black.ttf",
    "noto_cjk_sans_jp_bold": "NotoSansCJKjp-Bold.otf",
}
"""The packages whose data is read only when a player needs it, each with one file of that data."""


class NeedsRestart(Exception):
    """The bot cannot recover by itself, so it exits for its supervisor to start it again."""


async def watch(searches: Searches, presence: Presence) -> None:
    """Tell `elevens health` of any ailment, and raise NeedsRestart if it lasts."""
    needed = [sys.executable, *(str(files(name) / file) for name, file in _READ_ON_DEMAND.items())]
    started_with = code = _code()
    reported: str | None = ""
    well_at = time.monotonic()
    while True:
        # New workers would run the new code beside the old. An upgrade takes a while, so wait for
        # a round in which nothing more has changed.
        before, code = code, await asyncio.to_thread(_code)
        if code != started_with and code == before:
            raise NeedsRestart("Elevens was upgraded or removed while it ran: start it again.")
        missing = (f"{path} is missing" for path in needed if not Path(path).exists())
        ailment = next(missing, None) or searches.check()
        if ailment != reported:
            with suppress(StorageError):  # Health fails for that as well.
                await presence.report(ailment)
                if ailment or reported:
                    log.warning("The bot %s.", f"is unhealthy: {ailment}" if ailment else "is well")
                reported = ailment
        if not ailment:
            well_at = time.monotonic()
        elif time.monotonic() - well_at > _PATIENCE_SECONDS:
            raise NeedsRestart(f"The bot has stopped, because {ailment}.")
        await asyncio.sleep(_ROUND_SECONDS)


def _code() -> dict[Path, float]:
    """When each of the bot's own files was last changed."""
    found, root = {}, Path(__file__).parent.parent
    for folder, _, names in (*os.walk(root / "bot"), *os.walk(root / "renderer")):
        for name in names:
            if name.endswith((".py", ".po", ".tsv")):
                with suppress(FileNotFoundError):
                    found[Path(folder, name)] = Path(folder, name).stat().st_mtime
    return found
