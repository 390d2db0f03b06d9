"""`/bowling`."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import Group

from bot.rules.bowling.typed import read_throw
from bot.rules.cards import write_cards
from bot.rules.errors import Refusal
from bot.rules.spelling import tidy
from bot.rules.typed import read_deal
from bot.services.services import Services
from bot.storage.lanes import Lane
from bot.ui import ids
from bot.ui.board.privacy import starts_in_private
from bot.ui.bowling.buttons import END, AlleyButtons
from bot.ui.bowling.screens import figures_screen, rules_screen, which_lane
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
            await lanes.send(reply, bowled, private=private)

    @group.command(description="Make a throw by typing its cards")
    @app_commands.describe(cards="The pins and then a ball card, such as 9h as 10h; or end")
    @desk.answers
    async def pick(reply: Reply, cards: Typed) -> None:
        if tidy(cards).strip("`.!") in ("end", "end ball", tidy(tr("End ball"))):
            cards = END
        doubtful = await alley.in_doubt(reply.user_id)
        fits = {lane: throw for lane in doubtful if (throw := _throw_on(lane, cards))}
        if len(fits) > 1:
            answers = {lane: ids.MakeThrow(lane.id, lane.revision, fits[lane]) for lane in fits}
            await reply.send(which_lane(answers))
        else:
            await lanes.throw(reply, cards, next((lane.id for lane in fits or doubtful), None))

    @group.command(description="Bring your board back")
    @desk.answers
    async def show(reply: Reply) -> None:
        doubtful = await alley.in_doubt(reply.user_id)
        bowled = await alley.show(reply.user_id, doubtful[-1].id if doubtful else None)
        private = bowled.lane.private or bowled.lane.preferences.private_start
        reply.expect(private=private)
        await lanes.send(reply, bowled, private=private)

    @group.command(description="Give up your game of bowling")
    @desk.answers
    async def resign(reply: Reply) -> None:
        if doubtful := await alley.in_doubt(reply.user_id):
            await reply.send(which_lane({lane: ids.ResignLane(lane.id) for lane in doubtful}))
        else:
            await lanes.resign(reply)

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


def _throw_on(lane: Lane, text: str) -> str | None:
    """As a button's id can hold it."""
    if text == END:
        return text
    with suppress(Refusal):
        pins, ball = read_throw(lane.game.rack, text, vocabulary())
        return write_cards((*pins, ball))
    return None
