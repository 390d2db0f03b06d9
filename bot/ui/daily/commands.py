"""`/daily`, and the buttons that lead into the daily challenge."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Group

from bot.services.daily.standings import Period
from bot.services.errors import Refused, Why
from bot.services.play import Target
from bot.services.services import Services
from bot.ui import ids
from bot.ui.board.buttons import CARDS_HELP, BoardButtons, TypedCards
from bot.ui.board.screens import board_screen
from bot.ui.daily.post import share_screen
from bot.ui.daily.standings import PERIOD_NAMES, standings_screen
from bot.ui.desk import Desk
from bot.ui.reply import Reply
from bot.ui.screens import Screen


def server_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refused(Why.NOT_IN_A_SERVER)
    if interaction.client.get_guild(interaction.guild_id) is None:  # Only a user has added us.
        raise Refused(Why.NOT_IN_THIS_SERVER)
    return interaction.guild_id


def daily_group(desk: Desk, services: Services, playing: BoardButtons) -> Group:
    group = Group(name="daily", description="This server's daily challenge")
    daily = services.daily

    async def enter(reply: Reply, _: ids.PlayToday | None = None) -> None:
        turn = await daily.open(server_of(reply.interaction), reply.user_id, reply.user_name)
        await reply.send(board_screen(turn))
        await daily.board_sent(turn.saved.id)

    async def attempt_of(interaction: discord.Interaction) -> Target:
        return await daily.target(server_of(interaction), interaction.user.id)

    async def table(reply: Reply, period: Period) -> Screen:
        server_id, asker = server_of(reply.interaction), reply.user_id
        return standings_screen(await services.standings.of(server_id, period, asker), asker)

    async def todays_table(reply: Reply, _: ids.StandingsToday) -> None:
        await reply.send(await table(reply, Period.TODAY))

    async def switch_period(reply: Reply, pressed: ids.ShowPeriod) -> None:
        await reply.update(await table(reply, pressed.period))

    async def share(reply: Reply, pressed: ids.Share) -> None:
        saved = await services.play.look(Target(reply.user_id, pressed.game))
        async with daily.sharing(saved) as result:
            if await reply.send(share_screen(result, reply.user_name), private=False):
                raise Refused(Why.CANNOT_SHARE_HERE)

    desk.buttons |= {
        ids.PlayToday: enter,
        ids.StandingsToday: todays_table,
        ids.ShowPeriod: switch_period,
        ids.Share: share,
    }

    @group.command(description="Play today's deal: one private attempt, which you can resume")
    @desk.answers
    async def play(reply: Reply) -> None:
        await enter(reply)

    @group.command(description="Make a move in your daily attempt by typing its cards")
    @app_commands.describe(cards=CARDS_HELP)
    @app_commands.autocomplete(cards=playing.suggestions(attempt_of))
    @desk.answers
    async def pick(reply: Reply, cards: TypedCards) -> None:
        turn = await services.play.pick(await attempt_of(reply.interaction), cards)
        await reply.send(board_screen(turn))

    @group.command(description="See who is ahead")
    @app_commands.describe(period="Today, if you leave this out")
    @app_commands.choices(
        period=[Choice(name=name, value=period.value) for period, name in PERIOD_NAMES.items()]
    )
    @desk.answers
    async def standings(reply: Reply, period: str = Period.TODAY.value) -> None:
        await reply.send(await table(reply, Period(period)))

    return group
