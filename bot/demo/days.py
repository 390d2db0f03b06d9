"""`/demo`, which makes the days pass, with three programs to play against."""

from random import Random

import simcord
from discord import Interaction, app_commands
from discord.app_commands import Group

from bot.demo.rivals import Rival
from bot.rules.grades import Player
from bot.services.services import Services
from bot.ui.client import ElevensBot

_RIVALS = [
    Rival(number, f"{player.title()} (a program)", player)
    for number, player in enumerate([Player.DIGGER, Player.CAREFUL, Player.PLANNER], start=1)
]


class Days(Group, name="demo", description="Make time pass in the demo"):
    def __init__(self, bot: ElevensBot, services: Services, env: simcord.Env) -> None:
        super().__init__()
        self._bot, self._services, self._env = bot, services, env
        bot.scheduler.timer = services.clock  # Its pauses must pass with the simulated days.

    async def rivals_play(self, server_id: int) -> None:
        for rival in _RIVALS:
            await rival.play(self._services, server_id, Random(), self._env.backend.advance_clock)

    @app_commands.command(name="next-day", description="Close today's daily, and post the next")
    async def next_day(self, interaction: Interaction) -> None:
        await interaction.response.send_message("A day passes.", ephemeral=True)
        await self._pass_a_day(interaction.guild_id or 0)
        await self._post()

    @app_commands.command(name="next-week", description="Go on to Monday, and see a champion")
    async def next_week(self, interaction: Interaction) -> None:
        await interaction.response.send_message("The week passes.", ephemeral=True)
        while await self._pass_a_day(interaction.guild_id or 0):
            pass
        await self._post()

    async def _pass_a_day(self, server_id: int) -> int:
        """Returns the new weekday, with Monday as 0."""
        calendar = self._services.calendar
        left = (await calendar.today(server_id)).closes_at - self._services.clock()
        self._env.backend.advance_clock(left + 1)
        await self.rivals_play(server_id)
        return (await calendar.today(server_id)).day.weekday()

    async def _post(self) -> None:
        """The scheduler makes one edit at a time for a server, and pauses between them."""
        for _ in range(3):
            self._env.backend.advance_clock(20)
            await self._bot.scheduler.tick()
