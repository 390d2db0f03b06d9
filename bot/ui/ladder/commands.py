"""`/ladder`, and the button that opens its puzzle."""

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Group

from bot.services.modes.ladder import LISTED_DAYS, LOWEST, rung_at
from bot.services.play import Target
from bot.services.services import Services
from bot.storage.standings import Table
from bot.ui import ids
from bot.ui.board.buttons import BoardButtons
from bot.ui.board.screens import board_screen
from bot.ui.board.typed import CARDS_HELP, pick_typed, suggestions, target_on
from bot.ui.desk import Desk, Typed
from bot.ui.language import number, tr
from bot.ui.ranking import rating_line
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen
from bot.ui.servers import league_of, server_with_bot
from bot.ui.words import players, stopped


def ladder_group(desk: Desk, services: Services, playing: BoardButtons) -> Group:
    group = Group(name="ladder", description="Short rated puzzles that make you better")
    ladder = services.ladder

    async def climb(reply: Reply, pressed: ids.OpenLadder | None = None) -> None:
        turn = await ladder.open(reply.user_id, reply.user_name, server_with_bot(reply.interaction))
        await (playing.put_in_place(reply, turn) if pressed else reply.send(board_screen(turn)))

    async def puzzle_of(interaction: discord.Interaction) -> Target:
        return target_on((await services.boards.of(interaction.user.id, "ladder")).to_type_on)

    desk.buttons[ids.OpenLadder] = climb

    @group.command(description="Open your puzzle, in private")
    @desk.answers
    async def play(reply: Reply) -> None:
        await climb(reply)

    @group.command(description="Make a move in your puzzle by typing its cards")
    @app_commands.describe(cards=CARDS_HELP)
    @app_commands.autocomplete(cards=suggestions(playing, puzzle_of))
    @desk.answers
    async def pick(reply: Reply, cards: Typed) -> None:
        in_play = await services.boards.of(reply.user_id, "ladder", league_of(reply.interaction))
        await pick_typed(playing, reply, in_play, cards)

    @group.command(description="See who has climbed highest")
    @desk.answers
    async def standings(reply: Reply) -> None:
        if server_id := server_with_bot(reply.interaction):
            text = _table(await ladder.standings(server_id, reply.user_id), reply.user_id)
        else:
            text = _own((await services.stats.of(reply.user_id, None)).ratings)
        offer = Button(tr("Play"), ids.OpenLadder(), ButtonStyle.success)
        await reply.send(Screen(f"**{tr('The ladder')}**\n{text}", [[offer]]))

    return group


def _table(table: Table, asker: int) -> str:
    lines = [rating_line(line, asker) for line in table.lines] or [tr("No results.")]
    rule = tr("Those who opened the ladder here in the last {days} days.", days=LISTED_DAYS)
    return "\n".join([*lines, f"-# {stopped(players(table.players))} {rule}"])


def _own(ratings: tuple[int, ...]) -> str:
    rating = ratings[-1] if ratings else LOWEST
    return tr(
        "Your rating is **{rating}**, on rung {rung}. Best: {best}. Puzzles played: {puzzles}.",
        rating=number(rating),
        rung=rung_at(rating),
        best=number(max(ratings, default=LOWEST)),
        puzzles=number(len(ratings)),
    )
