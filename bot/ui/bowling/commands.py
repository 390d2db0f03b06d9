"""`/bowling`."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Group

from bot.rules.bowling.typed import read_throw
from bot.rules.cards import write_cards
from bot.rules.errors import Refusal
from bot.rules.spelling import tidy
from bot.rules.typed import read_deal
from bot.services.boards import Board
from bot.services.services import Services
from bot.storage.lanes import Lane
from bot.ui import ids
from bot.ui.board.choosing import naming_the_board, no_board, which_board, which_to_resign
from bot.ui.board.privacy import starts_in_private
from bot.ui.bowling.buttons import END, AlleyButtons
from bot.ui.bowling.screens import figures_screen, rules_screen
from bot.ui.desk import Desk, Typed
from bot.ui.language import tr
from bot.ui.reply import Reply
from bot.ui.servers import league_of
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
        in_play = await services.boards.of(reply.user_id, "bowling", league_of(reply.interaction))
        meant = in_play.for_a_move(partial(_typed_throw, cards))
        if meant.ask:
            answers = [(lane, id_) for lane in meant.boards if (id_ := _typed_throw(cards, lane))]
            await reply.send(which_board(answers, in_play=in_play))
        elif meant.boards and isinstance(lane := meant.boards[0], Lane):
            async with naming_the_board(reply, in_play, lane):
                await lanes.throw(reply, cards, lane.id)
        else:
            await reply.send(no_board(in_play))

    @group.command(description="Bring your board back")
    @desk.answers
    async def show(reply: Reply) -> None:
        in_play = await services.boards.of(reply.user_id, "bowling", league_of(reply.interaction))
        if not isinstance(lane := in_play.to_show, Lane):
            await reply.send(no_board(in_play))
            return
        bowled = await alley.show(reply.user_id, lane.id)
        private = bowled.lane.private or bowled.lane.preferences.private_start
        reply.expect(private=private)
        await lanes.send(reply, bowled, private=private, beside=in_play)

    @group.command(description="Give up your game of bowling")
    @desk.answers
    async def resign(reply: Reply) -> None:
        in_play = await services.boards.of(reply.user_id, "bowling", league_of(reply.interaction))
        if (meant := in_play.for_resigning()).ask:
            await reply.send(which_to_resign(in_play, meant))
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


def _typed_throw(text: str, lane: Board) -> ids.MakeThrow | None:
    """The id of a button that makes this throw, if the text is a throw on that lane."""
    if not isinstance(lane, Lane):
        return None
    with suppress(Refusal):
        if text != END:
            pins, ball = read_throw(lane.game.rack, text, vocabulary())
            text = write_cards((*pins, ball))
        return ids.MakeThrow(lane.id, lane.revision, text)
    return None
