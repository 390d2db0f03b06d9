"""`/bowling`."""

import discord
from discord import app_commands
from discord.app_commands import Group

from bot.rules.spelling import tidy
from bot.rules.typed import read_deal
from bot.services.services import Services
from bot.ui.board.privacy import starts_in_private
from bot.ui.bowling.buttons import AlleyButtons, lane_for
from bot.ui.bowling.screens import figures_screen, lane_screen, rules_screen
from bot.ui.desk import Desk, Typed
from bot.ui.language import tr
from bot.ui.reply import Reply
from bot.ui.vocabulary import vocabulary


def bowling_group(desk: Desk, services: Services, lanes: AlleyButtons) -> Group:
    group = Group(name="bowling", description="Bowling Solitaire: ten frames with cards")
    alley = services.alley
    desk.buttons |= lanes.buttons

    @group.command(description="Begin a game of ten frames")
    @app_commands.describe(deal="Play this deal number", private="Show the board only to you")
    @desk.answers
    async def start(reply: Reply, deal: Typed | None = None, private: bool | None = None) -> None:
        number = None if deal is None else read_deal(deal)
        private = await starts_in_private(reply, services.profiles, private)
        if bowled := await lanes.start_or_ask(reply, number, private):
            await reply.send(lane_for(reply, bowled, private), private=private)

    @group.command(description="Make a throw by typing its cards")
    @app_commands.describe(cards="The pins and then the ball, such as 9h as 10h; or end")
    @desk.answers
    async def pick(reply: Reply, cards: Typed) -> None:
        if tidy(cards).strip("`.!") in ("end", "end ball", tidy(tr("End ball"))):
            await reply.send(lane_screen(await alley.end_ball(reply.user_id)))
        else:
            await reply.send(lane_screen(await alley.pick(reply.user_id, cards, vocabulary())))

    @group.command(description="Bring your board back")
    @desk.answers
    async def show(reply: Reply) -> None:
        bowled = await alley.show(reply.user_id)
        private = bowled.lane.private or bowled.lane.preferences.private_start
        reply.expect(private=private)
        await reply.send(lane_for(reply, bowled, private), private=private)

    @group.command(description="Give up your game of bowling")
    @desk.answers
    async def resign(reply: Reply) -> None:
        await reply.send(lane_screen(await alley.resign(reply.user_id)))

    @group.command(description="How to play")
    @desk.answers
    async def rules(reply: Reply) -> None:
        await reply.send(rules_screen())

    @group.command(description="Games, average, best, strikes and spares")
    @app_commands.describe(member="Whose; your own if you leave this out")
    @desk.answers
    async def stats(reply: Reply, member: discord.User | None = None) -> None:
        whose = member or reply.interaction.user
        figures = await alley.figures(whose.id)
        preferences = await services.profiles.of(reply.user_id)
        await reply.send(figures_screen(figures, whose.display_name, preferences))

    return group
