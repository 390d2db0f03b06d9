"""`/demo`, which makes the days pass, with three programs to play against."""

from random import Random

import simcord
from discord import Interaction, app_commands
from discord.app_commands import Group

from bot.demo.rivals import Rival
from bot.rules.grades import Player
from bot.services.services import Services
from bot.ui.client import ElevensBot
from bot.ui.daily.welcome import welcome_screen

_RIVALS = [
    Rival(1, "Digger (a program)", Player.DIGGER, sight=2),
    Rival(2, "Careful (a program)", Player.CAREFUL, sight=4),
    Rival(3, "Planner (a program)", Player.PLANNER, sight=12),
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

    @app_commands.command(description="Stop the posts, and see how a new server is welcomed")
    async def arrive(self, interaction: Interaction) -> None:
        assert interaction.guild
        await interaction.response.send_message("As if the bot had just come.", ephemeral=True)
        await self._services.calendar.stop_posts(interaction.guild.id)
        await interaction.followup.send(**welcome_screen().text_and_buttons())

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
