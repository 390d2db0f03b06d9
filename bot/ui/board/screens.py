"""The board message: a status line, the picture, the card grid and the controls."""

from dataclasses import replace

from discord import ButtonStyle

from bot.rules.cards import Card
from bot.services.play import Turn
from bot.ui import ids
from bot.ui.board.cards import card_button, grid, picture_of, whole_move_button
from bot.ui.board.controls import control
from bot.ui.board.modes import MANNERS, caption, ending, status
from bot.ui.board.scenes import look_of
from bot.ui.language import tr
from bot.ui.screens import Button, Screen, wrapped
from bot.ui.words import bold_name

_MOST_ROWS = 5


def board_screen(turn: Turn) -> Screen:
    if turn.saved.outcome:
        return _screen(turn, ending(turn), MANNERS[turn.mode].afterwards(turn))
    return _screen(turn, status(turn), MANNERS[turn.mode].controls(turn))


def board_for(turn: Turn, name: str, *, private: bool) -> Screen:
    return board_screen(turn) if private else signed(board_screen(turn), turn, name)


def signed(screen: Screen, turn: Turn, name: str) -> Screen:
    """The screen with a line that names its player, for a board that others can see."""
    move = len(turn.saved.game.moves) + 1
    line = tr("{name} is playing · move {number}", name=bold_name(name), number=move)
    if turn.saved.outcome:
        line = tr("{name} played", name=bold_name(name))
    return replace(screen, text=f"{screen.text}\n-# {line}")


def give_up_screen(turn: Turn) -> Screen:
    # "Yes" is to the left of where "Give up" was, so that a double tap does not land on it.
    controls = [
        control(turn.saved, tr("Yes, give up"), ids.Resign, ButtonStyle.danger),
        control(turn.saved, tr("Keep playing"), ids.KeepPlaying),
    ]
    return _screen(turn, MANNERS[turn.mode].giving_up(turn), controls)


def _screen(turn: Turn, text: str, controls: list[Button]) -> Screen:
    saved, game = turn.saved, turn.saved.game
    look, revivable = look_of(saved.preferences), saved.outcome == "stuck" and turn.mode.assisted

    def button_for(card: Card) -> Button | None:
        if saved.outcome and not revivable:
            return None
        if turn.mode.short and (whole_move := whole_move_button(saved, card)):
            return whole_move
        selected = card in saved.selection
        id_ = (ids.Deselect if selected else ids.Select)(saved.id, card)
        return card_button(game, card, id_, selected=selected, disabled=revivable, look=look)

    # A short puzzle can end at any move, so it keeps its card buttons just after it ends. Otherwise
    # a double tap would land on Next. A stuck game keeps them too, or the tap would land on Undo.
    keeps_grid = not saved.outcome or revivable or (turn.mode.short and turn.just_ended)
    cards = grid(game, button_for) if keeps_grid else ()
    manner, version = MANNERS[turn.mode], (saved.id, saved.revision)
    banner, marks, heading = manner.banner(turn), manner.marks(turn), manner.heading(turn)
    picture = manner.picture(turn) or picture_of(game, banner, look, "", version, marks, heading)
    picture = replace(picture, caption=caption(turn))
    rows = wrapped(controls, 5 if len(controls) <= 5 else (len(controls) + 1) // 2)
    # This goes above the other controls, so that a double tap on Finish (in the last row) does not
    # land on it.
    if turn.tip == "one press":
        rows = [[Button(tr("One-press pairs"), ids.Switch("one_press", True))], *rows]
    screen = Screen(
        text, [*cards, *rows] if len(cards) + len(rows) <= _MOST_ROWS else rows, picture
    )
    return screen.in_words() if saved.preferences.text_only else screen
