"""`pick`: making a move by typing its cards, under any command that has card games."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord.app_commands import Choice

from bot.rules.cards import write_cards
from bot.rules.errors import Refusal
from bot.rules.typed import completions, read_move
from bot.services.boards import Board, InPlay
from bot.services.errors import Refused, Why
from bot.services.play import Target, Turn
from bot.storage.transactions import StorageError
from bot.ui import ids
from bot.ui.board.buttons import BoardButtons
from bot.ui.board.choosing import naming_the_board, no_board, which_board
from bot.ui.language import speaking
from bot.ui.reply import Reply
from bot.ui.screens import MOST_CHOICES
from bot.ui.vocabulary import vocabulary

CARDS_HELP = "One whole move, such as 4c 7s"


async def pick_typed(playing: BoardButtons, reply: Reply, in_play: InPlay, text: str) -> None:
    """Make a typed move on the board that it is meant for, or ask which that is."""
    meant = in_play.for_a_move(partial(_typed_move, text))
    if meant.ask:
        answers = [(board, id_) for board in meant.boards if (id_ := _typed_move(text, board))]
        await reply.send(which_board(answers, in_play=in_play))
    elif meant.boards:
        async with naming_the_board(reply, in_play, board := meant.boards[0]):
            turn = await playing.play.pick(target_on(board), text, vocabulary())
            await playing.answer_typed(reply, turn)
    else:
        await reply.send(no_board(in_play))


def suggestions(
    playing: BoardButtons, target_of: Callable[[discord.Interaction], Awaitable[Target]]
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    """Autocomplete for `pick`."""

    async def suggest(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
        try:
            saved = await playing.play.look(await target_of(interaction))
        except (Refusal, StorageError):
            return []
        with speaking(playing.profiles.languages.get(saved.user_id) or interaction.locale.value):
            position = saved.game.position
            options = [] if saved.outcome else completions(position, text, vocabulary())
        names = [" ".join(map(str, cards)) for cards in options[:MOST_CHOICES]]
        return [Choice(name=name, value=name) for name in names]

    return suggest


def target_on(board: Board | None) -> Target:
    if not isinstance(board, Turn):
        raise Refused(Why.NO_GAME)
    return Target(board.saved.user_id, board.saved.id)


def _typed_move(text: str, board: Board) -> ids.MakeMove | None:
    """The id of a button that makes this move, if the text is a move on that board."""
    if isinstance(board, Turn) and not (saved := board.saved).outcome:
        with suppress(Refusal):
            move = read_move(saved.game.position, text, vocabulary())
            return ids.MakeMove(saved.id, saved.revision, write_cards(move))
    return None
