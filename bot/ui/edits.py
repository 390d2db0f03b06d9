"""One edit at a time for each pressed message, so a slow upload never hides a later screen."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import discord

from bot.ui.delivery import Undelivered
from bot.ui.reply import Reply
from bot.ui.screens import Screen

_TOKEN_SECONDS = 14 * 60
"""For a little longer than this, an answer can still edit its message."""
_MOST_REMEMBERED = 500


@dataclass
class _Lane:
    latest: Screen
    picture: str | None
    """The file name of the one on the message."""
    changes: int = 1
    """How often `latest` was set."""
    shown: int = 0
    """How many of those changes the message has caught up with."""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Edits:
    """A message has a lane only while presses on it are in flight."""

    def __init__(self) -> None:
        self._lanes: WeakValueDictionary[int, _Lane] = WeakValueDictionary()
        self._recent: dict[int, tuple[Reply, float]] = {}

    def remember(self, subject: int, reply: Reply) -> None:
        """The latest answer that showed a game or a table, as a way to edit its message."""
        self._recent.pop(subject, None)
        self._recent[subject] = (reply, time.monotonic() + _TOKEN_SECONDS)
        if len(self._recent) > _MOST_REMEMBERED:
            del self._recent[next(iter(self._recent))]

    async def catch_up(self, subject: int, screen: Screen) -> None:
        """After a change from elsewhere. If it is too late for that, the next press does it."""
        reply, until = self._recent.get(subject, (None, 0))
        if reply and time.monotonic() < until:
            with suppress(Undelivered):  # The message may have been deleted.
                await (self.show if reply.interaction.message else Reply.update)(reply, screen)

    async def show(self, reply: Reply, screen: Screen, *, repeat: bool = False) -> None:
        """Bring the pressed message up to date. Call it as soon as the service has answered.

        A `repeat` changed nothing, so it leaves the screen of the press before it standing.
        """
        message = reply.interaction.message
        assert message is not None
        if (lane := self._lanes.get(message.id)) is None:
            lane = self._lanes[message.id] = _Lane(screen, picture_on(message))
        elif not repeat:
            lane.latest, lane.changes = screen, lane.changes + 1
        own = lane.changes
        async with lane.turn:
            if lane.shown < own:
                changes, screen = lane.changes, reply.fitted(lane.latest)
                keep_picture = lane.picture is not None and lane.picture == _picture_in(screen)
                lane.picture = None  # If this answer fails, nobody knows what the message shows.
                screen = await reply.update(screen, keep_picture=keep_picture)
                lane.shown, lane.picture = changes, _picture_in(screen)
                return
        await reply.acknowledge()  # An edit before it has shown this press too.


def _picture_in(screen: Screen) -> str | None:
    return screen.picture.file_name if screen.picture else None


def picture_on(message: discord.Message) -> str | None:
    url = message.embeds[0].image.url if message.embeds else None
    return url.partition("?")[0].rpartition("/")[2] if url else None
