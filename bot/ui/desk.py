"""The entry point for all commands and presses: routing, error handling and shutdown."""

import asyncio
import functools
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.rules.errors import Refusal
from bot.rules.spelling import LONGEST_TEXT
from bot.services.errors import SearchFailure
from bot.storage.transactions import StorageError
from bot.ui.delivery import Courier, Undelivered
from bot.ui.ids import ButtonId, read_id
from bot.ui.language import later, speaking, tr
from bot.ui.meter import Meter
from bot.ui.refusals import refusal_screen
from bot.ui.reply import Reply
from bot.ui.screens import Screen

log = logging.getLogger(__name__)

Options = ParamSpec("Options")
Typed = app_commands.Range[str, None, LONGEST_TEXT]
"""The type of each option that takes free text."""
Handler = Callable[[Reply], Awaitable[object]]
Buttons = dict[type[ButtonId], Callable[[Reply, Any], Awaitable[None]]]
"""A feature's button handlers, by the class of the button's id."""

MOST_IN_FLIGHT = 10
"""The most interactions that one player may have in flight.

Any more are turned away before they reach the database or the renderer.
"""
_RUSH = 250
"""With this many interactions in flight, a new one is acknowledged before any work is done for it.
The work for the others could otherwise keep the event loop busy past Discord's deadline."""
_DRAIN_SECONDS = 7

APOLOGY = later("Sorry, something went wrong on my side. Your game is safe; please try again.")
STORAGE_APOLOGY = later("Sorry, I can't reach my saved games just now. Please try again soon.")
RESTARTING = later("I'm restarting. Your game is saved; try again in a moment.")
TOO_MANY = later("That press was not counted: I am still answering your last {most} presses.")
UNKNOWN = later("I don't know that button or command. `/elevens show` brings back your game.")


class Desk:
    def __init__(self, chosen_language: Callable[[int], str | None] = lambda _: None) -> None:
        self._chosen_language = chosen_language
        self.buttons: Buttons = {}
        self.meter = Meter()
        self._courier = Courier()
        self._serving: set[asyncio.Task[Any] | None] = set()
        self._in_flight: Counter[int] = Counter()
        self._closing = False

    def answers(
        self, command: Callable[Concatenate[Reply, Options], Awaitable[None]]
    ) -> Callable[Concatenate[discord.Interaction, Options], Coroutine[Any, Any, None]]:
        """Decorator: turn a function that takes a Reply into a discord.py command callback."""

        @functools.wraps(command)
        async def callback(
            interaction: discord.Interaction, /, *args: Options.args, **kwargs: Options.kwargs
        ) -> None:
            await self.serve(interaction, lambda reply: command(reply, *args, **kwargs))

        return callback

    async def press(self, interaction: discord.Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        pressed = read_id(data["custom_id"])
        if pressed and (handler := self.buttons.get(type(pressed))):
            await self.serve(interaction, lambda reply: handler(reply, pressed))
        else:
            await self.serve(interaction, saying(UNKNOWN))

    async def serve(self, interaction: discord.Interaction, handler: Handler) -> None:
        user_id = interaction.user.id
        admitted = self._in_flight[user_id] < MOST_IN_FLIGHT
        if self._closing or not admitted:
            handler = saying(RESTARTING) if self._closing else saying(TOO_MANY, most=MOST_IN_FLIGHT)
        self._in_flight[user_id] += admitted
        reply, task = Reply(interaction, self._courier), asyncio.current_task()
        if len(self._serving) >= _RUSH:
            reply.defer_now()
        self._serving.add(task)
        began, failed = time.perf_counter(), True
        try:
            with speaking(self.language_of(interaction)):
                failed = not await _guarded(handler, reply)
            log.debug("Answered interaction %d from user %d.", interaction.id, user_id)
        except Undelivered as error:
            # Whatever was played is saved, and the next press redraws the board.
            log.warning("Discord did not take an answer (%s).", error)
        finally:
            self.meter.answered(time.perf_counter() - began)
            self.meter.failures += failed
            await reply.stand_down()
            self._serving.discard(task)
            self._in_flight[user_id] -= admitted
            if not self._in_flight[user_id]:
                del self._in_flight[user_id]

    def language_of(self, interaction: discord.Interaction) -> str:
        return self._chosen_language(interaction.user.id) or interaction.locale.value

    async def close(self, seconds: float = _DRAIN_SECONDS) -> None:
        """Turn new work away. Work in flight gets `seconds` to finish, and is then cancelled."""
        self._closing = True
        if tasks := [task for task in self._serving if task]:
            _, late = await asyncio.wait(tasks, timeout=seconds)
            for task in late:
                task.cancel()


def saying(sentence: str, **blanks: object) -> Handler:
    return lambda reply: reply.send(Screen(tr(sentence, **blanks)))


async def _guarded(handler: Handler, reply: Reply) -> bool:
    """Run the handler, and answer a refusal or an error with a message. False after an error."""
    apology = APOLOGY
    try:
        try:
            await handler(reply)
        except Refusal as refusal:
            await reply.send(refusal_screen(refusal))
        return True
    except StorageError as error:
        log.error("The database failed: %s.", error)
        apology = STORAGE_APOLOGY
    except SearchFailure as error:
        log.error("A search could not run: %s", error)
    except Undelivered as error:
        if not error.refused:
            raise
        log.error("Discord refused a message (%s).", error)
    except Exception:
        log.exception("An interaction failed.")
    await reply.send(Screen(tr(apology)))
    return False
