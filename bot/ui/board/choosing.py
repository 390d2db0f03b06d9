"""Asking which board a typed command means, and pointing to a player's other boards."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.services.boards import Board, InPlay, Meant, has_one_try
from bot.services.errors import Refused, Why
from bot.services.modes.contest import ContestEntry
from bot.services.play import Turn
from bot.ui import ids
from bot.ui.board.modes import caption
from bot.ui.board.status import contest_caption
from bot.ui.language import later, tr
from bot.ui.refusals import refusal_screen
from bot.ui.screens import Button, Screen
from bot.ui.words import title

_MOST_ANSWERS, _MOST_POINTERS = 4, 2
_NO_BOARD = {
    "elevens": Why.NO_GAME,
    "ladder": Why.NO_PUZZLE,
    "daily": Why.NO_ATTEMPT,
    "bowling": Why.NO_LANE,
}
_AT_A_PARTY = later("You are seated at a party table, which is played by its buttons alone.")


def _name(board: Board) -> str:
    if not isinstance(board, Turn):
        game = tr("Bowling Solitaire")
        own = tr("Your own game: {game}", game=game)
        return own if board.free else contest_caption(game, late=False)
    if board.saved.free:
        return tr("Your own game: {game}", game=title(board.saved.game.variant))
    name = caption(board).partition(" · ")[0]
    return f"{name} · {tr('unrated')}" if board.mode.short and not board.mode.counts else name


def which_board(answers: Sequence[tuple[Board, ids.ButtonId]], note: str = "") -> Screen:
    rows = [[Button(_name(board), id_, ButtonStyle.primary)] for board, id_ in answers]
    return Screen(f"{tr('Which game do you mean? Nothing has changed yet.')}\n{note}".strip(), rows)


def which_to_assist(in_play: InPlay, meant: Meant, kind: type[ids.Control]) -> Screen:
    games = [board for board in meant.boards if isinstance(board, Turn)]
    answers = [(turn, kind(turn.saved.id, turn.saved.revision)) for turn in games]
    return which_board(answers, tr(_AT_A_PARTY) if in_play.party else "")


def which_to_resign(in_play: InPlay, meant: Meant) -> Screen:
    """Ask which game to give up, with a button for each.

    If there are too many for one message, the latest are offered, and the command's own board.
    """
    boards = meant.boards[:-1][: _MOST_ANSWERS - 1] + meant.boards[-1:]
    lines, buttons = [tr("Which game do you want to give up? Nothing has changed yet.")], []
    if party := in_play.party:
        leave = ids.PartyLeave(party.id, party.revision)
        buttons.append(Button(tr("Leave the party table"), leave, ButtonStyle.danger))
    for board in boards:
        if isinstance(board, Turn):
            id_: ids.ButtonId = ids.Resign(board.saved.id, board.saved.revision)
        else:
            id_ = ids.ResignLane(board.id)
        buttons.append(Button(_name(board), id_, ButtonStyle.danger))
        if has_one_try(board):
            lines.append(tr("Giving up **{puzzle}** counts as a miss.", puzzle=_name(board)))
    return Screen("\n".join(lines), [[button] for button in buttons])


def pointing_elsewhere(screen: Screen, in_play: InPlay, shown: Board | None) -> Screen:
    """The screen, with a line for each other board that the player may have meant."""
    others = [board for board in in_play.within_reach if board is not shown]
    lines = [*filter(None, map(_pointer, others))][:_MOST_POINTERS]
    if in_play.party:
        lines.append(f"{tr(_AT_A_PARTY)} {tr('`/elevens party` brings it back.')}")
    return replace(screen, text="\n-# ".join([screen.text, *lines]))


def no_board(in_play: InPlay) -> Screen:
    screen = refusal_screen(Refused(_NO_BOARD[in_play.command]))
    if in_play.party:
        screen = Screen(f"{tr(_AT_A_PARTY)} {tr('`/elevens party` brings it back.')}")
    return pointing_elsewhere(screen, in_play._replace(party=None), None)


def _pointer(board: Board) -> str:
    """A line that says how to get back to this board.

    An unrated board gets no line, since no command brings it back and leaving it loses nothing.
    """
    if isinstance(board, Turn) and not board.mode.counts:
        return ""
    if isinstance(board, Turn) and not isinstance(board.entry, ContestEntry):
        sentence = later("Also in play: {game}. `/{command} play` brings it back.")
        return tr(sentence, game=_name(board), command=board.mode.command)
    return tr("Also in play: {game}. Press Play on its message to go on.", game=_name(board))
