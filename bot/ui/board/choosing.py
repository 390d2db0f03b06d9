"""Asking which board a typed command means, and pointing to a player's other boards."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.services.boards import Board, InPlay, Meant
from bot.services.descriptions import Description, describe
from bot.services.errors import Refused, Why
from bot.services.modes import Kind
from bot.services.modes.leagues import league_by_id
from bot.ui import ids
from bot.ui.language import later, tr
from bot.ui.leagues import SIGNS
from bot.ui.refusals import refusal_screen
from bot.ui.screens import Button, Screen
from bot.ui.words import graded_title

_MOST_ANSWERS, _MOST_POINTERS = 4, 2
_NO_BOARD = {
    "elevens": Why.NO_GAME,
    "ladder": Why.NO_PUZZLE,
    "daily": Why.NO_ATTEMPT,
    "bowling": Why.NO_LANE,
}
_AT_A_PARTY = later("You are seated at a party table, which is played by its buttons alone.")


_NAMES = {
    Kind.OWN: later("Your own game: {game}"),
    Kind.CONTEST: later("Challenge: {game}"),
    Kind.PRACTICE: later("Practice: {game}"),
}


def _name(about: Description) -> str:
    kind, variant, grade, rung, daily = about.name
    game = graded_title(variant, grade) if variant else tr("Bowling Solitaire")
    if about.league_id and daily:
        signs = SIGNS[type(league_by_id(about.league_id))]
        name = signs.name_of(daily, tr("The Five") if rung else game)
    else:
        game = tr("Rung {number}", number=rung) if rung else game
        name = tr(_NAMES[kind], game=game) if kind in _NAMES else game
    return f"{name} · {tr('unrated')}" if rung and not about.counts else name


def which_board(answers: Sequence[tuple[Board, ids.ButtonId]], note: str = "") -> Screen:
    rows = [[Button(_name(describe(board)), id_, ButtonStyle.primary)] for board, id_ in answers]
    return Screen(f"{tr('Which game do you mean? Nothing has changed yet.')}\n{note}".strip(), rows)


def which_to_assist(in_play: InPlay, meant: Meant, kind: type[ids.Control]) -> Screen:
    answers = [(board, kind(*describe(board)[:2])) for board in meant.boards]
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
    for about in map(describe, boards):
        id_: ids.ButtonId = ids.Resign(about.id, about.revision)
        if about.command == "bowling":
            id_ = ids.ResignLane(about.id)
        buttons.append(Button(_name(about), id_, ButtonStyle.danger))
        if about.one_try:
            lines.append(tr("Giving up **{puzzle}** counts as a miss.", puzzle=_name(about)))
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
    if not (about := describe(board)).counts:
        return ""
    if about.name.kind is Kind.CONTEST:
        return tr("Also in play: {game}. Press Play on its message to go on.", game=_name(about))
    sentence = later("Also in play: {game}. `/{command} play` brings it back.")
    return tr(sentence, game=_name(about), command=about.command)
