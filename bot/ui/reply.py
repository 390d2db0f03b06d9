"""Answering one interaction, in time."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

import aiohttp
import discord
from discord import InteractionResponseType

from bot.ui.screens import Screen

log = logging.getLogger(__name__)

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

T = TypeVar("T")

_ALREADY_ANSWERED = 40060
_LATE_SECONDS = 1.5
"""Half of Discord's deadline. The other half is for the network and the upload."""


def failure_in_brief(error: Exception) -> str:
    """A network error's own text is left out: it can hold a URL, and that a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class Undelivered(Exception):
    """Discord did not take an answer."""

    def __init__(self, error: Exception) -> None:
        super().__init__(failure_in_brief(error))
        self.refused = (
            isinstance(error, discord.HTTPException)
            and error.status in (400, 403, 413)
            and error.code != _ALREADY_ANSWERED
        )
        """It objects to this message, and so may take another."""


async def _delivered(request: Awaitable[T]) -> T:
    try:
        return await request
    except DISCORD_FAILURES as error:
        raise Undelivered(error) from None


class Reply:
    """An answer that runs late is deferred by itself, and then still goes out as was meant."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self.user_name = interaction.user.display_name
        self._deferral: asyncio.Task[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(_LATE_SECONDS, self._ring)

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    def fitted(self, screen: Screen) -> Screen:
        """In words, if pictures are forbidden here."""
        allowed = self.interaction.app_permissions
        if self.interaction.guild_id is None or (allowed.attach_files and allowed.embed_links):
            return screen
        return screen.in_words()

    async def send(self, screen: Screen, *, private: bool = True) -> bool:
        """Answer with a new message. Returns whether it is private, which Discord may force."""
        fields = await self.fitted(screen).whole("files")
        if await self._is_first():
            sent = await _delivered(
                self.interaction.response.send_message(**fields, ephemeral=private)
            )
            return sent.is_ephemeral()
        thinking = InteractionResponseType.deferred_channel_message
        if self.interaction.response.type is thinking and not private:
            # The placeholder is private, and a follow-up would take its place and stay so.
            await _delivered(self.interaction.delete_original_response())
        message = await _delivered(
            self.interaction.followup.send(**fields, ephemeral=private, wait=True)
        )
        return bool(message.flags.ephemeral)

    async def update(self, screen: Screen, *, keep_picture: bool = False) -> None:
        """Answer a press by changing the message that was pressed."""
        screen = self.fitted(screen)
        fields = screen.text_and_buttons() if keep_picture else await screen.whole("attachments")
        if await self._is_first():
            await _delivered(self.interaction.response.edit_message(**fields))
        else:
            await _delivered(self.interaction.edit_original_response(**fields))

    async def move_on(self, screen: Screen, *, private: bool) -> None:
        """Answer a press on a private question, which has then served its purpose."""
        if private:
            await self.update(screen)
            return
        await self.acknowledge()
        await self.send(screen, private=False)
        with suppress(Undelivered):
            await _delivered(self.interaction.delete_original_response())

    async def acknowledge(self) -> None:
        """Answer a press with no change."""
        if await self._is_first():
            await _delivered(self.interaction.response.defer())

    async def stand_down(self) -> None:
        self._alarm.cancel()
        if self._deferral:
            await self._deferral

    async def _is_first(self) -> bool:
        await self.stand_down()
        return not self.interaction.response.is_done()

    def _ring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            # In private, because the answer may yet be a refusal.
            await _delivered(self.interaction.response.defer(ephemeral=True))
        except Undelivered as error:
            log.warning("Discord did not take a deferral (%s).", error)
