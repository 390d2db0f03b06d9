"""`/demo`, which makes the days pass, with programs to play against."""

from itertools import count
from random import Random

import simcord
from discord import Interaction, app_commands
from discord.app_commands import Group

from bot.demo.rivals import Rival
from bot.rules.grades import Player
from bot.services.daily.formats import PUZZLE_SET, WHOLE_DEAL, format_of
from bot.services.services import Services
from bot.storage.servers import THE_FIVE, Server
from bot.ui.client import ElevensBot
from bot.ui.daily.welcome import welcome_screen

_PROGRAMS = [
    Rival(1, "DiggerBot", Player.DIGGER, sight=2),
    Rival(2, "CarefulBot", Player.CAREFUL, sight=4),
    Rival(3, "PlannerBot", Player.PLANNER, sight=12),
    Rival(4, "HastyBot", None, sight=0),
    Rival(5, "SleepyBot", None, sight=4, puzzles=3),
    Rival(6, "KeenBot", None, sight=8),
    Rival(7, "LuckyBot", None, sight=0),
    Rival(8, "SteadyBot", None, sight=6),
    Rival(9, "RookieBot", None, sight=2),
    Rival(10, "SpotterBot", None, sight=8),
    Rival(11, "PlodderBot", None, sight=4),
    Rival(12, "DreamerBot", None, sight=2),
]
_RIVALS = {PUZZLE_SET: _PROGRAMS, WHOLE_DEAL: _PROGRAMS[:3]}
"""Who plays each format. A program needs seconds for a whole deal, so only three play those."""
PAST_DAYS = 2
_EARLY = 5
"""How many programs play as soon as a day begins. The others play just before it ends."""


class Days(Group, name="demo", description="Make time pass in the demo"):
    def __init__(self, bot: ElevensBot, services: Services, env: simcord.Env) -> None:
        super().__init__()
        self._services, self._env = services, env
        # An hour passes at each look at this clock, so the scheduler never pauses between edits.
        bot.scheduler.timer = count(step=3600).__next__

    async def begin(self, server_id: int) -> None:
        """Play the days before today, so that the first post has something to look back on."""
        await self._services.calendar.set_up(Server(server_id).playing(THE_FIVE))
        await self.rivals_play(server_id)
        for _ in range(PAST_DAYS):
            await self.pass_a_day(server_id)

    async def rivals_play(self, server_id: int, which: slice = slice(_EARLY)) -> None:
        today = await self._services.calendar.today(server_id)
        for rival in _RIVALS[format_of(today)][which]:
            await rival.play(self._services, server_id, Random(), self._env.backend.advance_clock)

    @app_commands.command(name="next-day", description="Close today's daily, and post the next")
    async def next_day(self, interaction: Interaction) -> None:
        await interaction.response.send_message("A day passes.", ephemeral=True)
        await self.pass_a_day(interaction.guild_id or 0)

    @app_commands.command(name="next-week", description="Go on to Monday, and see a champion")
    async def next_week(self, interaction: Interaction) -> None:
        await interaction.response.send_message("The days pass until Monday.", ephemeral=True)
        # The answer cannot be edited to show progress, since its token expires on the first day.
        while await self.pass_a_day(interaction.guild_id or 0):
            pass

    @app_commands.command(description="Stop the posts, and see how a new server is welcomed")
    async def arrive(self, interaction: Interaction) -> None:
        assert interaction.guild
        await interaction.response.send_message("As if the bot had just come.", ephemeral=True)
        await self._services.calendar.stop_posts(interaction.guild.id)
        await interaction.followup.send(**welcome_screen().text_and_buttons())

    async def pass_a_day(self, server_id: int) -> int:
        """Finish today's daily and begin the next. Returns the new weekday, with Monday as 0."""
        calendar = self._services.calendar
        await self.rivals_play(server_id, slice(_EARLY, None))
        left = (await calendar.today(server_id)).closes_at - self._services.clock()
        self._env.backend.advance_clock(left + 1)
        await self.rivals_play(server_id)
        return (await calendar.today(server_id)).day.weekday()
