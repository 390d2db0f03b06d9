"""The connection to Discord."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.services.errors import ConnectionFailure as ConnectionFailure
from bot.services.services import Services
from bot.storage.shards import Shards
from bot.ui.application import connection_failures, leaves_the_bot_out, obstacles, through
from bot.ui.background import logged
from bot.ui.daily.scheduler import Scheduler
from bot.ui.daily.welcome import welcome
from bot.ui.delivery import SOCKET_TIMEOUT
from bot.ui.desk import UNKNOWN, Desk, saying
from bot.ui.features import command_groups
from bot.ui.servers import invite_link
from bot.ui.syncing import sync_commands
from bot.ui.upkeep import chores

log = logging.getLogger(__name__)


def discord_time() -> float:
    """The clock, read through discord.py so that a simulated Discord can move it."""
    return discord.utils.utcnow().timestamp()


class _Tree(app_commands.CommandTree["ElevensBot"]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """Fill in fields that Discord may omit when a command's option is a thread.

        discord.py reads those fields right after this check, and would fail without them.
        """
        data: Mapping[str, Any] = interaction.data or {}
        for channel in data.get("resolved", {}).get("channels", {}).values():
            for name in ("owner_id", "member_count", "message_count"):
                channel.setdefault(name, 0)
        return True


class ElevensBot(discord.AutoShardedClient):
    def __init__(
        self, services: Services, shard_count: int | None = None, proxy: str | None = None
    ) -> None:
        """If `shard_count` is None, the bot uses the count that Discord recommends."""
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
            **through(proxy),
            **({"shard_ids": [*shards.ids]} if shards.split else {}),  # type: ignore[arg-type]
        )
        self.http.request = partial(self.http.request, timeout=SOCKET_TIMEOUT)  # type: ignore[method-assign]
        self.tree = _Tree(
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
        self.chores = chores(services, desk.meter, self._beat)
        self.sleep: Callable[[float], Awaitable[object]] = asyncio.sleep
        """Waits between rounds of background work. Replaceable, for a simulated Discord's clock."""
        self._connected: set[int] = set()
        self._awaited: set[int] = set()
        """The servers that had the bot at its last run, and whose shards are not ready yet."""
        self._gone: set[int] = set()
        """The servers that removed the bot while it was disconnected. discord.py still has them."""
        self._at_disconnect: dict[int, list[discord.Guild]] = {}
        self._before_login: dict[int, list[discord.Guild]] = {}
        self._syncing: asyncio.Task[None] | None = None
        self._stopping = False
        """Set by `close`. A shard's event then writes nothing, since the database closes next."""
        for group in command_groups(desk, services, self.scheduler):
            self.tree.add_command(group)

    def is_in(self, server_id: int) -> bool:
        cached = self.get_guild(server_id) is not None and server_id not in self._gone
        return cached or server_id in self._awaited

    async def connect_with(self, token: str) -> None:
        """Log in, and run until the bot is closed."""
        with connection_failures(self.http.proxy):
            await self.start(token)

    async def setup_hook(self) -> None:
        await self._services.profiles.load_languages()
        present = await self._services.membership.present()
        self._awaited = set(filter(self._services.shards.hold, present))
        # Sync in the background, since Discord may be slow to accept the commands.
        if self._services.shards.lead:
            self._syncing = asyncio.create_task(sync_commands(self.tree))
        log.info("Add the bot to a server: %s", invite_link(self.application_id or 0))
        assert self.application
        if earlier := await self._services.membership.run_as(self.application.id):
            log.warning(
                "The application has changed: this database was last used by application %d. "
                "A server that does not add this one has its daily erased after 30 days. "
                "If that is a mistake, put the other application's token back.",
                earlier,
            )
        for obstacle in obstacles(self.application):
            log.warning("%s", obstacle)
        if leaves_the_bot_out(self.application):
            log.warning(
                'With the present install settings, "Add App" would not add the bot to a server. '
                "Run `elevens setup` to correct them."
            )

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers.", self.user, len(self.guilds))
        if self._services.presence.database_is_new and self.guilds:
            self._services.presence.database_is_new = False
            log.warning(
                "The database is new, yet the bot is in %d servers already. If they had games, "
                "check ELEVENS_DATABASE and that its disk lasts, or restore a backup.",
                len(self.guilds),
            )
        self.scheduler.start(self.sleep)
        for chore in self.chores:
            chore.begin(self.sleep)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self._services.shards.split:
            with logged("Taking turns to log in"):
                await asyncio.sleep(await self._services.presence.seconds_until_login())
                return
        await super().before_identify_hook(shard_id, initial=initial)

    async def _beat(self) -> None:
        expected = self.shard_ids or range(self.shard_count or 1)
        if not self._stopping:
            with logged("The bot's pulse"):
                await self._services.presence.beat(connected=self._connected.issuperset(expected))

    def _servers_of(self, shard_id: int) -> list[discord.Guild]:
        return [guild for guild in self.guilds if guild.shard_id == shard_id]

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self._at_disconnect[shard_id] = self._servers_of(shard_id)
        await self._beat()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        await self._beat()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._before_login[shard_id] = self._at_disconnect.pop(shard_id, [])
        await self.on_shard_resumed(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        """Record which of this shard's servers still have the bot.

        After a new login, discord.py keeps servers that removed the bot meanwhile. It makes a new
        Guild object for each of the others, so an object from before the login is such a server.
        """
        stale = {guild.id: guild for guild in self._before_login.pop(shard_id, [])}
        present = [g.id for g in self._servers_of(shard_id) if g is not stale.get(g.id)]
        self._gone = self._gone.union(stale).difference(present)
        shard = Shards((shard_id,), self.shard_count)
        self._awaited = {each for each in self._awaited if not shard.hold(each)}
        if not self._stopping:
            with logged("The list of servers"):
                await self._services.membership.reconcile(present, shard)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._gone.discard(guild.id)
        with logged("The list of servers"):
            if await self._services.membership.joined(guild.id):
                await welcome(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with logged("The list of servers"):
            await self._services.membership.left(guild.id)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        with logged("A deleted role"):
            await self._services.posting.role_deleted(role.guild.id, role.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self._desk.press(interaction)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that does not match our definitions, as from an outdated client.

        Errors inside a command never get here, since the desk handles them.
        """
        log.warning("A command could not be read (%s).", type(error).__name__)
        if interaction.type is discord.InteractionType.application_command:
            await self._desk.serve(interaction, saying(UNKNOWN))

    async def close(self) -> None:
        self._stopping = True
        for chore in self.chores:
            chore.end()
        if self._syncing:
            self._syncing.cancel()
        await asyncio.gather(self._desk.close(), self.scheduler.close())
        # Disconnect, then finish telling anyone who pressed meanwhile that the bot is restarting.
        if not self.is_closed():
            await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
            await self._desk.close(seconds=1)
        await super().close()
