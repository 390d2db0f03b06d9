"""A game's cards on a message: the picture, and card buttons laid out in the same grid."""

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
    """The picture of a game's board. A `heading` replaces the game's title.

    `version` identifies the position, such as a game's id and revision. With it, a message that
    already shows this picture needs no new upload.
    """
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
    """A short puzzle's button that makes the card's whole move, or is disabled if it has none.

    Returns None if the card is selected or has several partners: it then needs an ordinary button.
    """
    moves = [move for move in legal_moves(saved.game.position) if card in move]
    if len(moves) > 1 or card in saved.selection:
        return None
    cards = (card, *(other for move in moves for other in move if other != card))
    take = ids.Take(saved.id, saved.revision, write_cards(cards))
    return Button(joined(cards), take, disabled=not moves)


def grid(game: Game, button_for: Callable[[Card], Button | None]) -> tuple[tuple[Button, ...], ...]:
    """The rows of card buttons. An empty cell, or a card that gets no button, is a disabled dot."""
    cells = [
        (button_for(pile[-1]) if pile else None) or Button("·", ids.Empty(cell), disabled=True)
        for cell, pile in enumerate(game.position.board)
    ]
    return in_rows(game.variant, cells)
