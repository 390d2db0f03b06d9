"""`/daily`, and the buttons that lead into the daily challenge."""

import discord
from discord import app_commands
from discord.app_commands import Group

from bot.services.boards import InPlay
from bot.services.daily.standings import Period
from bot.services.errors import Refused, Why
from bot.services.modes import mode_of
from bot.services.modes.leagues import league_by_id
from bot.services.play import Target
from bot.services.services import Services
from bot.storage.servers import WORLD
from bot.ui import ids
from bot.ui.board.buttons import BoardButtons
from bot.ui.board.review import review_screen
from bot.ui.board.screens import board_screen
from bot.ui.board.typed import CARDS_HELP, pick_typed, suggestions, target_on
from bot.ui.daily.record import record_screen
from bot.ui.daily.share import share_screen
from bot.ui.daily.standings import PERIOD_CHOICES, standings_screen
from bot.ui.daily.world import world_screen
from bot.ui.desk import Desk, Typed
from bot.ui.reply import Reply
from bot.ui.screens import Screen
from bot.ui.servers import league_of, require_writing, server_of


def daily_group(desk: Desk, services: Services, playing: BoardButtons) -> Group:
    group = Group(
        name="daily", description="The daily challenge: this server's, or else the world's"
    )
    daily = services.daily

    async def open_in(league: int, reply: Reply, number: int | None, *, here: bool = False) -> None:
        name = reply.user_name if league == reply.interaction.guild_id else None
        turn = await daily.open(league, reply.user_id, name, number)
        await (playing.put_in_place(reply, turn) if here else reply.send(board_screen(turn)))
        await daily.board_sent(turn.saved.id)

    async def league_to_play(interaction: discord.Interaction) -> int:
        """The league whose daily to play: this server's if it has the bot, or else the world's.

        A player with an open attempt in this server can still finish it after the bot has left.
        """
        league, here = league_of(interaction), interaction.guild_id
        if here and here != league and await daily.has_one_going(here, interaction.user.id):
            return here
        return league

    async def play_today(reply: Reply, _: ids.PlayToday | None = None) -> None:
        await open_in(await league_to_play(reply.interaction), reply, None)

    async def play_day(reply: Reply, pressed: ids.PlayDay) -> None:
        league = await league_to_play(reply.interaction)
        if league != reply.interaction.guild_id:
            league = server_of(reply.interaction)
        await open_in(league, reply, pressed.number)

    async def next_of_five(reply: Reply, pressed: ids.NextOfFive) -> None:
        await open_in(pressed.league, reply, pressed.number, here=True)

    async def replay(reply: Reply, pressed: ids.ReplayPuzzle) -> None:
        turn = await daily.replay(reply.user_id, pressed.challenge, pressed.place)
        assert turn  # Only a set of puzzles has this button.
        await playing.put_in_place(reply, turn)

    async def in_play(interaction: discord.Interaction) -> InPlay:
        league = await league_to_play(interaction)
        return await services.boards.of(interaction.user.id, "daily", league)

    async def attempt_of(interaction: discord.Interaction) -> Target:
        return target_on((await in_play(interaction)).to_type_on)

    async def table(reply: Reply, period: Period) -> Screen:
        server_id, asker = server_of(reply.interaction), reply.user_id
        return standings_screen(await services.standings.of(server_id, period, asker), asker)

    async def world_table(reply: Reply, number: int | None) -> None:
        found = await services.standings.of_the_world(reply.user_id, number)
        await reply.send(world_screen(found, await services.profiles.of(reply.user_id)))

    async def todays_table(reply: Reply, _: ids.StandingsToday) -> None:
        await reply.send(await table(reply, Period.TODAY))

    async def days_table(reply: Reply, league: int, number: int) -> None:
        if not league_by_id(league).moderated:
            await world_table(reply, number)
            return
        found = await services.standings.of_day(league, number, reply.user_id)
        screen = standings_screen(found, reply.user_id)
        # The period buttons show the standings of the server in which they are pressed, so another
        # server's table goes without them.
        await reply.send(screen if league == league_of(reply.interaction) else Screen(screen.text))

    async def look_back(reply: Reply, league: int, number: int | None = None) -> None:
        target = await daily.closed_attempt(league, reply.user_id, number)
        if mode_of((await services.play.look(target)).source).short:
            await reply.send(board_screen(await services.play.show(target)))
        else:
            await reply.send(review_screen(await services.reviews.of(target)))

    async def switch_period(reply: Reply, pressed: ids.ShowPeriod) -> None:
        await reply.update(await table(reply, pressed.period))

    async def share(reply: Reply, pressed: ids.Share) -> None:
        saved = await services.play.look(Target(reply.user_id, pressed.game))
        require_writing(reply.interaction, "daily play")
        async with daily.sharing(saved) as result:
            league = league_by_id(result.attempt.challenge.server_id)
            if league.moderated and league.id != reply.interaction.guild_id:
                raise Refused(Why.SHARE_IN_ITS_SERVER)
            if await reply.send(share_screen(result, reply.user_name), private=False):
                raise Refused(Why.CANNOT_SHARE_HERE)

    desk.buttons |= {
        ids.PlayToday: play_today,
        ids.StandingsToday: todays_table,
        ids.PlayDay: play_day,
        ids.PlayWorld: lambda reply, _: open_in(WORLD, reply, None),
        ids.NextOfFive: next_of_five,
        ids.ReplayPuzzle: replay,
        ids.WorldStandings: lambda reply, pressed: world_table(reply, pressed.number),
        ids.DayStandings: lambda reply, day: days_table(
            reply, server_of(reply.interaction), day.number
        ),
        ids.LeagueStandings: lambda reply, day: days_table(reply, day.league, day.number),
        ids.ReviewDay: lambda reply, day: look_back(
            reply, server_of(reply.interaction), day.number
        ),
        ids.ShowPeriod: switch_period,
        ids.Share: share,
    }

    @group.command(description="Play today's five puzzles, or its whole deal: one private attempt")
    @desk.answers
    async def play(reply: Reply) -> None:
        await play_today(reply)

    @group.command(description="Make a move in your daily attempt by typing its cards")
    @app_commands.describe(cards=CARDS_HELP)
    @app_commands.autocomplete(cards=suggestions(playing, attempt_of))
    @desk.answers
    async def pick(reply: Reply, cards: Typed) -> None:
        await pick_typed(playing, reply, await in_play(reply.interaction), cards)

    @group.command(description="See who is ahead")
    @app_commands.describe(period="Today, if you leave this out")
    @app_commands.choices(period=PERIOD_CHOICES)
    @desk.answers
    async def standings(reply: Reply, period: str = Period.TODAY.value) -> None:
        if league_by_id(league_of(reply.interaction)).moderated:
            await reply.send(await table(reply, Period(period)))
        else:
            await world_table(reply, 0 if period == Period.YESTERDAY else None)

    @group.command(description="Look back on your last daily, once it has closed")
    @desk.answers
    async def review(reply: Reply) -> None:
        await look_back(reply, league_of(reply.interaction))

    @group.command(description="A calendar of results, with streaks and titles")
    @app_commands.describe(member="Whose; your own if you leave this out")
    @desk.answers
    async def stats(reply: Reply, member: discord.User | None = None) -> None:
        whose, league = member or reply.interaction.user, league_of(reply.interaction)
        if whose.id != reply.user_id and not league_by_id(league).moderated:
            raise Refused(Why.WORLD_IS_NAMELESS)
        record = await services.records.of(league, whose.id)
        preferences = await services.profiles.of(reply.user_id)
        await reply.send(record_screen(record, whose.display_name, preferences))

    return group
