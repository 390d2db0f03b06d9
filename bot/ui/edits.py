"""One edit at a time for each pressed message, so a slow upload never hides a later screen."""

import asyncio
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import discord

from bot.ui.reply import Reply
from bot.ui.screens import Screen


@dataclass
class _Lane:
    latest: Screen
    picture: str | None
    """The file name of the one on the message."""
    shown: Screen | None = None
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Edits:
    """A message has a lane only while presses on it are in flight."""

    def __init__(self) -> None:
        self._lanes: WeakValueDictionary[int, _Lane] = WeakValueDictionary()

    async def show(self, reply: Reply, screen: Screen, *, repeat: bool = False) -> None:
        """Bring the pressed message up to date. Call it as soon as the service has answered.

        A `repeat` changed nothing, so it leaves the screen of the press before it standing.
        """
        message = reply.interaction.message
        assert message is not None
        lane = self._lanes.setdefault(message.id, _Lane(screen, _picture_on(message)))
        if not repeat:
            lane.latest = screen
        async with lane.turn:
            latest = lane.latest
            if latest is lane.shown:
                await reply.acknowledge()
                return
            screen = reply.fitted(latest)
            picture = screen.picture.file_name if screen.picture else None
            keep_picture = picture is not None and picture == lane.picture
            lane.picture = None  # If this answer fails, nobody knows what the message shows.
            await reply.update(screen, keep_picture=keep_picture)
            lane.shown, lane.picture = latest, picture


def _picture_on(message: discord.Message) -> str | None:
    url = message.embeds[0].image.url if message.embeds else None
    return url.partition("?")[0].rpartition("/")[2] if url else None
