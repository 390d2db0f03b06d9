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
"""How long a reply is used to edit its message. Discord's token for it lasts 15 minutes."""
_MOST_REMEMBERED = 500


@dataclass
class _Lane:
    latest: Screen
    picture: str | None
    """The file name of the picture that the message shows. None if it has none, or if unknown."""
    changes: int = 1
    """How many times `latest` has been set."""
    shown: int = 0
    """How many of those changes the message has caught up with."""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Edits:
    """Orders the edits to each message, in a lane that exists only while presses are in flight."""

    def __init__(self) -> None:
        self._lanes: WeakValueDictionary[int, _Lane] = WeakValueDictionary()
        self._recent: dict[int, tuple[Reply, float]] = {}

    def remember(self, subject: int, reply: Reply) -> None:
        """Keep the latest reply that showed `subject`, so that `catch_up` can edit its message.

        `subject` is the id of a game, a party or a contest.
        """
        self._recent.pop(subject, None)
        self._recent[subject] = (reply, time.monotonic() + _TOKEN_SECONDS)
        if len(self._recent) > _MOST_REMEMBERED:
            del self._recent[next(iter(self._recent))]

    async def catch_up(self, subject: int, screen: Screen) -> None:
        """Update the message that last showed `subject`, after a change such as a typed move.

        If no recent reply is remembered, the message stays as it is until its next press.
        """
        reply, until = self._recent.get(subject, (None, 0))
        if reply and time.monotonic() < until:
            with suppress(Undelivered):  # The message may have been deleted.
                await (self.show if reply.interaction.message else Reply.update)(reply, screen)

    async def show(self, reply: Reply, screen: Screen, *, repeat: bool = False) -> None:
        """Bring the pressed message up to date. Call this as soon as the service has answered.

        Pass `repeat` for a press that changed nothing. Its screen then does not replace that of an
        earlier press which is still in flight.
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
                lane.picture = None  # If this edit fails, the message's picture is unknown.
                screen = await reply.update(screen, keep_picture=keep_picture)
                lane.shown, lane.picture = changes, _picture_in(screen)
                return
        await reply.acknowledge()  # An earlier edit has already shown this press's result.


def _picture_in(screen: Screen) -> str | None:
    return screen.picture.file_name if screen.picture else None


def picture_on(message: discord.Message) -> str | None:
    url = message.embeds[0].image.url if message.embeds else None
    return url.partition("?")[0].rpartition("/")[2] if url else None
