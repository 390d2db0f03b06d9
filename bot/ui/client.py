"""The connection to Discord, and the list of features."""

import asyncio
import logging
from functools import partial

import discord
from discord import app_commands

from bot.rules.variants import ELEVENS, SUIT_ELEVENS
from bot.services.presence import BEAT_SECONDS
from bot.services.services import Services
from bot.storage.lanes import BOWLING
from bot.storage.shards import Shards
from bot.ui.background import Repeating, logged
from bot.ui.board.buttons import BoardButtons
from bot.ui.bowling.buttons import LaneButtons
from bot.ui.bowling.commands import bowling_group
from bot.ui.contests.buttons import ContestButtons
from bot.ui.daily.admin import admin_group
from bot.ui.daily.commands import daily_group
from bot.ui.daily.scheduler import POST_PERMISSIONS, Scheduler
from bot.ui.delivery import DISCORD_FAILURES, SOCKET_TIMEOUT, failure_in_brief
from bot.ui.desk import UNKNOWN, Desk, saying
from bot.ui.help.commands import add_help
from bot.ui.party.commands import add_party
from bot.ui.personal.forget import add_forget
from bot.ui.personal.settings import add_settings
from bot.ui.personal.stats import add_stats
from bot.ui.solo.commands import solo_groups
from bot.ui.syncing import sync_commands

log = logging.getLogger(__name__)


class ConnectionFailure(Exception):
    """The bot cannot get on Discord, for a reason that its host can mend."""


def discord_time() -> float:
    """The clock, read through discord.py so that a simulated Discord can move it."""
    return discord.utils.utcnow().timestamp()


def game_groups(
    desk: Desk, services: Services, playing: BoardButtons
) -> tuple[app_commands.Group, app_commands.Group]:
    """`/elevens` and `/suitelevens`, to which several features add commands."""
    desk.buttons |= playing.buttons
    elevens, suited = solo_groups(desk, services, playing)
    add_stats(elevens, ELEVENS, desk, services)
    add_stats(suited, SUIT_ELEVENS, desk, services)
    add_help(elevens, desk, services.profiles)
    add_party(elevens, desk, services.parties)
    add_settings(elevens, desk, services.profiles)
    add_forget(elevens, desk, services.privacy)
    return elevens, suited


class ElevensBot(discord.AutoShardedClient):
    def __init__(self, services: Services, shard_count: int | None = None) -> None:
        """With no shard count, Discord is asked for one."""
        shards = services.shards
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            max_messages=None,
            guild_ready_timeout=0.5,
            shard_count=shard_count,
            **({"shard_ids": [*shards.ids]} if shards.share < 1 else {}),  # type: ignore[arg-type]
        )
        self.http.request = partial(self.http.request, timeout=SOCKET_TIMEOUT)  # type: ignore[method-assign]
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.tree.error(self._on_command_error)
        self._desk = desk = Desk(lambda user_id: services.profiles.languages.get(user_id))

        self._services = services
        self.scheduler = Scheduler(self, services, desk.meter)
        self._hourly = Repeating(3600, "The hourly line", self._report)
        self.chores = [
            self._hourly,
            Repeating(BEAT_SECONDS, "The bot's pulse", self._beat),
            Repeating(2, "Emptying the database's log", services.privacy.scrub),
            Repeating(10, "Finding daily deals", services.calendar.find_ahead),
            Repeating(2, "Finding puzzles", services.dealing.stock.fill),
        ]
        if shards.share < 1:  # A player may have chosen through another process.
            self.chores.append(Repeating(20, "Reading languages", services.profiles.load_languages))
        if shards.lead:
            self.chores.append(Repeating(3600, "Erasing old data", services.privacy.sweep))
        self._connected: set[int] = set()
        self._before: dict[int, dict[int, discord.Guild]] = {}
        """The servers that each shard had when it last lost its connection."""
        self._syncing: asyncio.Task[None] | None = None
        playing = BoardButtons(services)
        contests = ContestButtons(services, playing)
        lanes = LaneButtons(services, contests.post, contests.bring_up_to_date)
        contests.other_games[BOWLING] = lanes.private_lane
        desk.buttons |= contests.buttons
        for group in (
            *game_groups(desk, services, playing),
            bowling_group(desk, services, lanes),
            daily_group(desk, services, playing),
            admin_group(desk, services, self.scheduler),
        ):
            self.tree.add_command(group)

    async def connect_with(self, token: str) -> None:
        """Run until closed."""
        try:
            await self.start(token)
        except discord.LoginFailure:
            raise ConnectionFailure(
                "Discord rejected DISCORD_TOKEN: reset it on the Developer Portal's Bot page "
                "and copy the new one into .env."
            ) from None
        except discord.ConnectionClosed as error:
            raise ConnectionFailure(f"Discord closed the connection (code {error.code}).") from None
        except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
            raise ConnectionFailure(
                f"Discord is out of reach ({failure_in_brief(error)})."
            ) from None

    async def setup_hook(self) -> None:
        await self._services.profiles.load_languages()
        if self._services.shards.lead:  # In a task, since Discord may keep it waiting.
            self._syncing = asyncio.create_task(sync_commands(self.tree))
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=POST_PERMISSIONS)
        log.info("Add the bot to a server: %s", invite)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers.", self.user, len(self.guilds))
        if self._services.presence.database_is_new and self.guilds:
            self._services.presence.database_is_new = False
            log.warning(
                "The database is new, yet the bot is in %d servers already. If they had games, "
                "check ELEVENS_DATABASE and that its disk lasts, or restore a backup.",
                len(self.guilds),
            )
        self.scheduler.start()
        for chore in self.chores:
            chore.begin()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self._services.shards.share < 1:
            with logged("Taking turns to log in"):
                await asyncio.sleep(await self._services.presence.seconds_until_login())
                return
        await super().before_identify_hook(shard_id, initial=initial)

    async def _beat(self) -> None:
        if not self.is_closed():
            with logged("The bot's pulse"):
                connected = len(self._connected) == len(
                    self.shard_ids or range(self.shard_count or 1)
                )
                await self._services.presence.beat(connected=connected)

    async def _report(self) -> None:
        if self._hourly.current_loop:
            self._desk.meter.report()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        await self._beat()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self._before[shard_id] = {g.id: g for g in self.guilds if g.shard_id == shard_id}
        await self._beat()

    async def on_shard_ready(self, shard_id: int) -> None:
        """discord.py replaces each server that a login brings, but keeps those that it does not."""
        before = self._before.pop(shard_id, {})
        present = [
            g.id for g in self.guilds if g.shard_id == shard_id and g is not before.get(g.id)
        ]
        if not self.is_closed():
            with logged("The list of servers"):
                await self._services.posting.reconcile(
                    present, Shards((shard_id,), self.shard_count)
                )

    async def on_guild_join(self, guild: discord.Guild) -> None:
        with logged("The list of servers"):
            await self._services.posting.joined(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with logged("The list of servers"):
            await self._services.posting.left(guild.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self._desk.press(interaction)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Reached only by a command that does not fit ours, as from an outdated client."""
        log.warning("A command could not be read (%s).", type(error).__name__)
        if interaction.type is discord.InteractionType.application_command:
            await self._desk.serve(interaction, saying(UNKNOWN))

    async def close(self) -> None:
        for chore in self.chores:
            chore.end()
        if self._syncing:
            self._syncing.cancel()
        await asyncio.gather(self._desk.close(), self.scheduler.close())
        await super().close()
