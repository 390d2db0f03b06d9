"""A game's cards on a message: the picture, and buttons that lie in its grid."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.rules.cards import Card, Suit
from bot.rules.game import Game
from bot.ui import ids
from bot.ui.board.scenes import NO_MARKS, USUAL_LOOK, Marks, describe, in_rows, scene_of
from bot.ui.screens import Button, Picture
from renderer import Ending, Look, draw_board

_SUIT_STYLES = {
    Suit.CLUBS: ButtonStyle.success,
    Suit.SPADES: ButtonStyle.secondary,
    Suit.HEARTS: ButtonStyle.danger,
    Suit.DIAMONDS: ButtonStyle.primary,
}
_RED_AND_BLACK = _SUIT_STYLES | {
    Suit.CLUBS: ButtonStyle.secondary,
    Suit.DIAMONDS: ButtonStyle.danger,
}


def picture_of(
    game: Game,
    ending: Ending | None,
    look: Look = USUAL_LOOK,
    caption: str = "",
    version: tuple[int, ...] = (),
    marks: Marks = NO_MARKS,
) -> Picture:
    """`version` is the id and revision of the game or party."""
    return Picture(
        lambda: draw_board(scene_of(game, ending, look, marks)),
        lambda: describe(game),
        caption,
        version and (*version, look, marks.lit),
        quick=True,
    )


def card_button(
    game: Game,
    card: Card,
    id_: ids.ButtonId | str,
    *,
    selected: bool = False,
    disabled: bool = False,
    look: Look = USUAL_LOOK,
) -> Button:
    if game.variant.suits_matter:
        style = (_SUIT_STYLES if look.four_colours else _RED_AND_BLACK)[card.suit]
    else:
        style = ButtonStyle.primary if selected else ButtonStyle.secondary
    return Button(f"✓ {card}" if selected else str(card), id_, style, disabled)


def grid(game: Game, button_for: Callable[[Card], Button]) -> tuple[tuple[Button, ...], ...]:
    cells = [
        button_for(pile[-1]) if pile else Button("·", ids.Empty(cell), disabled=True)
        for cell, pile in enumerate(game.position.board)
    ]
    return in_rows(game.variant, cells)
