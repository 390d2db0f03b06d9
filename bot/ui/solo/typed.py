"""The typed commands of `/elevens` and `/suitelevens`. `services/boards.py` picks their board."""

from collections.abc import Awaitable, Callable

import discord

from bot.services.boards import InPlay
from bot.services.play import Target, Turn
from bot.ui import ids
from bot.ui.board.buttons import BoardButtons
from bot.ui.board.choosing import no_board, which_to_assist, which_to_resign
from bot.ui.board.modes import MANNERS
from bot.ui.board.typed import pick_typed, target_on
from bot.ui.reply import Reply
from bot.ui.screens import Screen
from bot.ui.servers import league_of


class TypedCommands:
    def __init__(self, playing: BoardButtons) -> None:
        self._playing = playing

    async def target(self, interaction: discord.Interaction) -> Target:
        return target_on((await self._in_play(interaction)).to_type_on)

    async def pick(self, reply: Reply, text: str) -> None:
        await pick_typed(self._playing, reply, await self._in_play(reply.interaction), text)

    async def control(
        self, reply: Reply, act: Callable[[Target], Awaitable[Turn]], kind: type[ids.Control]
    ) -> None:
        """`act` does what the command asks, and a button of this `kind` does the same."""
        in_play, resigning = await self._in_play(reply.interaction), kind is ids.Resign
        meant = in_play.for_resigning() if resigning else in_play.for_an_assist()
        if meant.ask and resigning:
            await reply.send(which_to_resign(in_play, meant))
        elif meant.ask:
            await reply.send(which_to_assist(in_play, meant, kind))
        elif meant.boards:
            await self._playing.answer_typed(reply, await act(target_on(meant.boards[0])))
        else:
            await reply.send(no_board(in_play))

    async def show(self, reply: Reply) -> None:
        in_play = await self._in_play(reply.interaction)
        if not isinstance(board := in_play.to_show, Turn):
            await reply.send(no_board(in_play))
            return
        private = board.saved.private or board.saved.preferences.private_start
        reply.expect(private=private)
        turn = await self._playing.play.show(target_on(board))
        await self._playing.send(reply, turn, private=private, beside=in_play)

    async def rules_in_play(self, user_id: int) -> Screen | None:
        for board in (await self._playing.boards.of(user_id, "elevens")).in_doubt:
            if isinstance(board, Turn) and board.saved.outcome in (None, "stuck"):
                return MANNERS[board.mode].rules(board)
        return None

    async def _in_play(self, interaction: discord.Interaction) -> InPlay:
        return await self._playing.boards.of(interaction.user.id, "elevens", league_of(interaction))
