"""Answering one interaction, in time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import copy
from enum import Enum, auto
from typing import Any, TypeVar, cast

import discord
from aiohttp import ClientResponse, ClientSession
from discord import ActionRow

from bot.ui.delivery import ANSWER_SECONDS, Courier, Fields, Undelivered, attempt
from bot.ui.delivery import DISCORD_FAILURES as DISCORD_FAILURES
from bot.ui.delivery import failure_in_brief as failure_in_brief
from bot.ui.ids import read_id
from bot.ui.language import tr
from bot.ui.screens import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

_LATE_SECONDS = 1.5
"""When to defer an unanswered interaction.

This is half of Discord's deadline. The other half is left for the network and the upload.
"""


_FOLLOW_UP_SECONDS = 15
"""A follow-up gets only one try, since Discord would post a repeated one twice."""


class _WithoutRetries:
    """A session on which a server error raises at once. discord.py would send the request again."""

    def __init__(self, session: ClientSession) -> None:
        self._session = session

    def request(self, method: str, url: str, **options: Any) -> object:
        async def check(response: ClientResponse) -> None:
            if response.status >= 500:
                response.raise_for_status()

        return self._session.request(method, url, **options, raise_for_status=check)


class _Stage(Enum):
    UNANSWERED = auto()
    THINKING = auto()
    """A command was deferred, and its placeholder waits to be filled."""
    ANSWERED = auto()


class Reply:
    """The answer to one interaction. If it runs late, the interaction is deferred automatically.

    Callers need not know: `send` and `update` have the same effect after a deferral.
    """

    def __init__(self, interaction: discord.Interaction, courier: Courier | None = None) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self.user_name = interaction.user.display_name
        # `interaction.response` would tie each pressed message into a reference cycle.
        self._response = discord.InteractionResponse(interaction)
        self.sent_id: int | None = None
        """The id of the message that `send` last made, if Discord gave it."""
        self._courier = courier or Courier()
        self._stage = _Stage.UNANSWERED
        self._defers_in_private = True
        self._in_its_place: discord.WebhookMessage | None = None
        """The follow-up that replaced a placeholder with the wrong audience. Updates go there."""
        self._deferral: asyncio.Task[None] | None = None
        self._alarm: asyncio.Handle = asyncio.get_running_loop().call_later(
            _LATE_SECONDS, self._ring
        )

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    def beside(self, kind: type[T]) -> T | None:
        """The id of the first button of this kind on the pressed message, if there is one."""
        rows = self.interaction.message.components if self.interaction.message else []
        buttons = [each for row in rows if isinstance(row, ActionRow) for each in row.children]
        found = (read_id(button.custom_id or "") for button in buttons)
        return next((each for each in found if isinstance(each, kind)), None)

    def expect(self, *, private: bool) -> None:
        """Say early whether the answer will be private, since a deferral fixes who can see it."""
        if not self._deferral:
            self._defers_in_private = private

    def defer_now(self) -> None:
        """Acknowledge the interaction without waiting to see whether its answer runs late."""
        self._alarm.cancel()
        self._alarm = asyncio.get_running_loop().call_soon(self._ring)

    def fitted(self, screen: Screen) -> Screen:
        """The screen, with text in place of its picture if the bot may not send pictures here."""
        allowed, server_id = self.interaction.app_permissions, self.interaction.guild_id
        if server_id is None or (allowed.attach_files and allowed.embed_links):
            return self._courier.fitted(screen, server_id)
        return screen.in_words()

    async def send(self, screen: Screen, *, private: bool = True) -> bool:
        """Answer with a new message. Returns whether it went out private, as Discord may force."""
        screen = await self.fitted(screen).drawn()
        await self.stand_down()
        if self._stage is _Stage.UNANSWERED:
            _, receipt = await self._deliver(
                screen,
                lambda each: each.whole("files"),
                lambda fields: self._response.send_message(**fields, ephemeral=private),
            )
            self.sent_id = receipt.message_id if receipt else None
            return receipt.is_ephemeral() if receipt else private
        if self._stage is not _Stage.THINKING:
            message = await self._follow_up(screen, private)
        elif private == self._defers_in_private:
            return await self._fill(screen)
        else:  # The placeholder has the wrong audience, but must be filled before anything follows.
            await self._fill(Screen(tr("One moment…")))
            message = self._in_its_place = await self._follow_up(screen, private)
            await self._delete_original()
        self.sent_id = message.id if message else None
        return message.flags.ephemeral if message else private

    async def update(self, screen: Screen, *, keep_picture: bool = False) -> Screen:
        """Answer a press by changing the message that was pressed. Returns what it now shows."""

        async def pack(each: Screen) -> Fields:
            keeps = keep_picture and each.picture
            return each.text_and_buttons() if keeps else await each.whole("attachments")

        async def edit(fields: Fields) -> object:
            if self._stage is _Stage.UNANSWERED:
                return await self._response.edit_message(**fields)
            if self._in_its_place:
                return await self.interaction.followup.edit_message(self._in_its_place.id, **fields)
            return await self.interaction.edit_original_response(**fields)

        if not keep_picture:
            screen = await self.fitted(screen).drawn()
        await self.stand_down()
        shown, _ = await self._deliver(screen, pack, edit)
        return shown

    async def move_on(self, screen: Screen, *, private: bool) -> None:
        """Answer a press on a private question with a screen that takes the question's place.

        A public screen must be a new message, so the question is then deleted.
        """
        if private:
            await self.update(screen)
            return
        await self.acknowledge()
        await self.send(screen, private=False)
        await self._delete_original()

    async def acknowledge(self) -> None:
        """Answer a press with no change."""
        await self.stand_down()
        if self._stage is _Stage.UNANSWERED:
            await attempt(self._response.defer, ANSWER_SECONDS)
            self._stage = _Stage.ANSWERED

    async def stand_down(self) -> None:
        self._alarm.cancel()
        if self._deferral:
            await self._deferral

    async def _fill(self, screen: Screen) -> bool:
        _, message = await self._deliver(
            screen,
            lambda each: each.whole("attachments"),
            lambda fields: self.interaction.edit_original_response(**fields),
        )
        self.sent_id = message.id if message else None
        return message.flags.ephemeral if message else self._defers_in_private

    async def _follow_up(self, screen: Screen, private: bool) -> discord.WebhookMessage | None:
        webhook = copy(self.interaction.followup)
        webhook.session = cast(ClientSession, _WithoutRetries(webhook.session))
        _, message = await self._courier.deliver(
            screen,
            self.interaction.guild_id,
            lambda each: each.whole("files"),
            lambda fields: webhook.send(**fields, ephemeral=private, wait=True),
            _FOLLOW_UP_SECONDS,
            repeatable=False,
        )
        return message

    async def _delete_original(self) -> None:
        with suppress(Undelivered):
            await attempt(self.interaction.delete_original_response, ANSWER_SECONDS)

    async def _deliver(
        self,
        screen: Screen,
        pack: Callable[[Screen], Awaitable[Fields]],
        request: Callable[[Fields], Awaitable[T]],
    ) -> tuple[Screen, T | None]:
        server_id = self.interaction.guild_id
        done = await self._courier.deliver(
            self.fitted(screen), server_id, pack, request, ANSWER_SECONDS
        )
        self._stage = _Stage.ANSWERED
        return done

    def _ring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        response = self._response
        try:
            await attempt(lambda: response.defer(ephemeral=self._defers_in_private), ANSWER_SECONDS)
        except Undelivered as error:
            log.warning("Discord did not take a deferral (%s).", error)
        else:
            self._stage = _Stage.ANSWERED if self.interaction.message else _Stage.THINKING
