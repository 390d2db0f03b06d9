"""Typed commands, which mean the free game unless the player was last at another board."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.rules.cards import write_cards
from bot.rules.errors import Refusal
from bot.rules.position import Move
from bot.rules.typed import read_move
from bot.services.errors import Refused, Why
from bot.services.modes import mode_of
from bot.services.play import Target, Turn
from bot.storage.games import SavedGame
from bot.ui import ids
from bot.ui.board.buttons import BoardButtons
from bot.ui.board.modes import MANNERS, caption
from bot.ui.language import tr
from bot.ui.reply import Reply
from bot.ui.screens import Button, Screen
from bot.ui.vocabulary import vocabulary
from bot.ui.words import title


class TypedCommands:
    def __init__(self, playing: BoardButtons) -> None:
        self._playing, self._play = playing, playing.play

    async def target(self, interaction: discord.Interaction) -> Target:
        other = await self._play.elsewhere(interaction.user.id)
        return Target(interaction.user.id, other.id if other else None)

    async def pick(self, reply: Reply, text: str) -> None:
        """It asks only if the cards are a move on both boards."""
        boards = await self._in_doubt(reply.user_id)
        moves = [(saved, move) for saved in boards if (move := _move_on(saved, text))]
        if len(moves) > 1:
            await self._ask(
                reply, {s: ids.MakeMove(s.id, s.revision, write_cards(move)) for s, move in moves}
            )
            return
        meant = moves[0][0].id if moves else boards[0].id if boards else None
        turn = await self._play.pick(Target(reply.user_id, meant), text, vocabulary())
        await self._playing.answer_typed(reply, turn)

    async def control(
        self, reply: Reply, act: Callable[[Target], Awaitable[Turn]], kind: type[ids.Control]
    ) -> None:
        boards = await self._in_doubt(reply.user_id)
        if not boards:
            await self._playing.answer_typed(reply, await act(Target(reply.user_id)))
        elif boards[1:] or kind is ids.Resign or mode_of(boards[0].source).assisted:
            await self._ask(reply, {saved: kind(saved.id, saved.revision) for saved in boards})
        else:
            raise Refused(Why.NO_ASSISTS)

    async def show(self, reply: Reply) -> None:
        boards = await self._in_doubt(reply.user_id)
        saved = boards[-1] if boards else await self._play.look(Target(reply.user_id))
        reply.expect(private=(private := saved.private or saved.preferences.private_start))
        turn = await self._play.show(Target(reply.user_id, saved.id))
        await self._playing.send(reply, turn, private=private)

    async def rules_in_play(self, user_id: int) -> Screen | None:
        going = await self._play.elsewhere(user_id) or await self._play.unfinished(user_id)
        return MANNERS[(turn := Turn(going)).mode].rules(turn) if going else None

    async def _in_doubt(self, user_id: int) -> list[SavedGame]:
        """The other board and then any free game that is going, or nothing."""
        if other := await self._play.elsewhere(user_id):
            return [*filter(None, (other, await self._play.unfinished(user_id)))]
        return []

    async def _ask(self, reply: Reply, answers: dict[SavedGame, ids.Control]) -> None:
        rows = []
        for saved, id_ in answers.items():
            if saved.free:
                name = tr("Your own game: {game}", game=title(saved.game.variant))
            else:
                name = caption(await self._play.show(Target(saved.user_id, saved.id)))
            style = ButtonStyle.danger if isinstance(id_, ids.Resign) else ButtonStyle.primary
            rows.append([Button(name.partition(" · ")[0], id_, style)])
        await reply.send(Screen(tr("Which game do you mean? Nothing has changed yet."), rows))


def _move_on(saved: SavedGame, text: str) -> Move | None:
    with suppress(Refusal):
        return None if saved.outcome else read_move(saved.game.position, text, vocabulary())
    return None
