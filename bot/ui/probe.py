"""`elevens probe`: checks, in one channel, what only live Discord can confirm.

Each step prints one line.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord import ButtonStyle

from bot.rules.variants import ELEVENS, OPEN_ELEVENS
from bot.services.daily.standings import Period
from bot.services.dealing import Order
from bot.services.errors import ConnectionFailure
from bot.services.play import Target
from bot.services.services import Services
from bot.storage.games import Source
from bot.storage.preferences import Preferences
from bot.ui import ids
from bot.ui.application import missing_installs, obstacles
from bot.ui.board.review import review_screen
from bot.ui.board.screens import board_screen
from bot.ui.bowling.screens import lane_screen
from bot.ui.client import ElevensBot
from bot.ui.daily.post import post_screen
from bot.ui.daily.record import record_screen
from bot.ui.daily.standings import standings_screen
from bot.ui.delivery import DISCORD_FAILURES, Undelivered, failure_in_brief, reason_of
from bot.ui.edits import picture_on
from bot.ui.party.screens import party_screen
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen
from bot.ui.syncing import Descriptions, is_in_sync

_PRESS_SECONDS = 45
_NOBODY = 1


class Finding(Exception):
    """A step found that something is not as the bot needs it to be."""


class _Probe(ElevensBot):
    """The real client on a temporary database, with none of its background work started."""

    def __init__(self, services: Services, channel_id: int, proxy: str | None) -> None:
        super().__init__(services, proxy=proxy)
        self.steps: asyncio.Task[bool] | None = None
        self.channel = self.get_partial_messageable(channel_id)
        self.pressed: asyncio.Future[discord.Interaction] = asyncio.Future()
        self.is_up = asyncio.Event()

    async def setup_hook(self) -> None:
        await self._desk.close()  # Other commands and presses are told that the bot is restarting.

    async def on_ready(self) -> None:
        self.is_up.set()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        if data.get("custom_id") == str(ids.Probe()) and not self.pressed.done():
            self.pressed.set_result(interaction)
        else:
            await super().on_interaction(interaction)

    async def close(self) -> None:
        """Stop the steps first, while they can still delete their message."""
        if self.steps:
            self.steps.cancel()
            await asyncio.wait([self.steps])
        await super().close()

    async def installs(self) -> None:
        if found := obstacles(application := await self.application_info()):
            raise Finding(" ".join(found).removesuffix("."))
        if missing := missing_installs(application):
            raise Finding(f"{' '.join(missing)} `elevens setup` does this for you")

    async def commands(self) -> None:
        await self.tree.set_translator(Descriptions())
        await self.tree.sync()
        if not await is_in_sync(self.tree):
            raise Finding("Discord gives them back changed, so each start will sync them again")

    async def show(self, screen: Screen) -> None:
        """Post the screen, edit its text alone, replace its picture, and delete the message."""
        message = await self.channel.send(**await screen.whole("files"))
        try:
            edited = await message.edit(**replace(screen, text="An edit.").text_and_buttons())
            if screen.picture and not picture_on(edited):
                raise Finding("an edit of the text alone lost the picture")
            await message.edit(**await screen.whole("attachments"))
        finally:
            await message.delete()

    async def press(self, before: Screen, after: Screen) -> None:
        button = Button("Press me", ids.Probe(), ButtonStyle.success)
        asking = replace(before, text="This is `elevens probe`. Press the button.", rows=[[button]])
        message = await self.channel.send(**await asking.whole("files"))
        print(f"Press the button in the channel, within {_PRESS_SECONDS} seconds.", flush=True)
        try:
            interaction = await asyncio.wait_for(self.pressed, _PRESS_SECONDS)
            await Reply(interaction).update(
                replace(after, text="Thank you. Two cards changed.", rows=[])
            )
            assert interaction.message and before.picture
            if picture_on(interaction.message) != before.picture.file_name:
                raise Finding("a press does not name its picture, so each selection will upload")
            await asyncio.sleep(2)  # Give the host time to see the new picture.
        except TimeoutError:
            raise Finding("no press arrived") from None
        finally:
            await message.delete()


async def _screens(services: Services) -> AsyncIterator[tuple[str, Screen]]:
    player = Target(_NOBODY)
    for name, variant, deal in [("a puzzle", OPEN_ELEVENS, 7), ("a board", ELEVENS, 15891)]:
        dealt = await services.dealing.start(_NOBODY, Order(variant, Source.CHOSEN, deal))
        yield name, board_screen(dealt.turn)
    yield "a board after a move", board_screen(await services.play.pick(player, "4c 7s"))
    yield "an ending, in words", board_screen(await services.play.resign(player)).in_words()
    yield "a review", review_screen(await services.reviews.of(player))
    yield "a bowling lane", lane_screen(await services.alley.start(_NOBODY, 1, private=False))
    yield "a party", party_screen(await services.parties.open(_NOBODY, "The probe"))
    today = await services.calendar.today(_NOBODY)
    yield "the daily post", post_screen(await services.posting.draft(today))
    table = await services.standings.of(_NOBODY, Period.TODAY, _NOBODY)
    yield "standings", standings_screen(table, _NOBODY)
    record = await services.records.of(_NOBODY, _NOBODY)
    yield "statistics", record_screen(record, "The probe", Preferences())


async def _step(name: str, work: Awaitable[object]) -> bool:
    try:
        await work
    except discord.HTTPException as error:
        problem = reason_of(error)
    except (Finding, Undelivered) as error:
        problem = str(error)
    except DISCORD_FAILURES as error:
        problem = failure_in_brief(error)
    else:
        print(f"ok      {name}", flush=True)
        return True
    print(f"FAILED  {name}: {problem}.", flush=True)
    return False


async def _steps(probe: _Probe, screens: dict[str, Screen]) -> bool:
    """The probe stops at the first message that fails, since the others would fail alike."""
    await probe.is_up.wait()
    print(f"ok      logged in as {probe.user}", flush=True)
    well = await _step("the application's settings", probe.installs())
    well &= await _step("the commands, synced and read back", probe.commands())
    for name, screen in screens.items():
        if not await _step(f"{name}: posted, edited and deleted", probe.show(screen)):
            return False
    press = probe.press(screens["a board"], screens["a board after a move"])
    return await _step("a press, answered with a new picture", press) and well


async def run_probe(
    services: Services, token: str, channel_id: int, proxy: str | None = None
) -> bool:
    """Run the steps, and return whether all of them passed."""
    screens = {name: screen async for name, screen in _screens(services)}
    async with _Probe(services, channel_id, proxy) as probe:
        connection = asyncio.create_task(probe.connect_with(token))
        probe.steps = steps = asyncio.create_task(_steps(probe, screens))
        await asyncio.wait([connection, steps], return_when=asyncio.FIRST_COMPLETED)
        if steps.cancelled() or not steps.done():
            await connection
            raise ConnectionFailure("Discord closed the connection during the probe.")
    connection.cancel()
    with suppress(asyncio.CancelledError):
        await connection
    return steps.result()
