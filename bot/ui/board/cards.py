"""A game's cards on a message: the picture, and buttons that lie in its grid."""

from collections.abc import Callable
from functools import partial

from discord import ButtonStyle

from bot.rules.cards import Card, Suit, write_cards
from bot.rules.game import Game
from bot.rules.position import legal_moves
from bot.storage.games import SavedGame
from bot.ui import ids
from bot.ui.board.scenes import NO_MARKS, USUAL_LOOK, Marks, describe, in_rows, scene_of
from bot.ui.language import later, tr
from bot.ui.screens import Button, Picture
from bot.ui.words import joined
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
    heading: str = "",
) -> Picture:
    """`version` is the id and revision of the game or party. A `heading` replaces the title."""
    size = game.position.size
    all_clear = partial(tr, later("Cleared: {cards} of {goal}."), cards=size, goal=size)
    return Picture(
        lambda: draw_board(scene_of(game, ending, look, marks, heading)),
        all_clear if ending == "solved" else lambda: describe(game),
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


def whole_move_button(saved: SavedGame, card: Card) -> Button | None:
    """For a short puzzle. None for a card that is selected, or that has several partners."""
    moves = [move for move in legal_moves(saved.game.position) if card in move]
    if len(moves) > 1 or card in saved.selection:
        return None
    cards = (card, *(other for move in moves for other in move if other != card))
    take = ids.Take(saved.id, saved.revision, write_cards(cards))
    return Button(joined(cards), take, disabled=not moves)


def grid(game: Game, button_for: Callable[[Card], Button | None]) -> tuple[tuple[Button, ...], ...]:
    """A cell with no card, or whose card gets no button, has a blank one."""
    cells = [
        (button_for(pile[-1]) if pile else None) or Button("·", ids.Empty(cell), disabled=True)
        for cell, pile in enumerate(game.position.board)
    ]
    return in_rows(game.variant, cells)
