"""One answer at a time for each board message, so a slow upload never hides a later screen."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import discord

from bot.ui.reply import Reply
from bot.ui.screens import Screen

Compose = Callable[[], Awaitable[Screen]]
Stamp = list[str]
"""The game and revision in a board's control buttons, which say what its picture shows."""


def ready(screen: Screen) -> Compose:
    """For a screen that takes no waiting to compose."""

    async def compose() -> Screen:
        return screen

    return compose


@dataclass
class _Lane:
    latest: Compose
    stamp: Stamp | None
    shown: Compose | None = None
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Lanes:
    """A lane lasts only while presses on its message are in flight."""

    def __init__(self) -> None:
        self._lanes: WeakValueDictionary[int, _Lane] = WeakValueDictionary()

    async def show(self, reply: Reply, compose: Compose, *, repeat: bool = False) -> None:
        """Bring the pressed message up to date. Call it as soon as the change is committed.

        A `repeat` changed nothing, so it leaves the screen of the press before it standing.
        """
        message = reply.interaction.message
        assert message is not None
        lane = self._lanes.setdefault(message.id, _Lane(compose, _stamp_on(message)))
        if not repeat:
            lane.latest = compose
        async with lane.turn:
            latest = lane.latest
            if latest is lane.shown:
                await reply.acknowledge()
                return
            screen = reply.fitted(await latest())
            stamp = _stamp_in(screen.rows[-1][0].id) if screen.picture else None
            keep_picture = stamp is not None and stamp == lane.stamp
            lane.stamp = None  # If this answer fails, nobody knows what the message shows.
            await reply.update(screen, keep_picture=keep_picture)
            lane.shown, lane.stamp = latest, stamp


def _stamp_in(button_id: str) -> Stamp:
    return button_id.split(":")[1:3]


def _stamp_on(message: discord.Message) -> Stamp | None:
    match message.components:
        case [*_, discord.ActionRow(children=[control, *_])] if message.embeds:
            return _stamp_in(control.custom_id or "")
    return None
