"""Building a move one press at a time."""

from typing import NamedTuple

from bot.rules.cards import Card, Cards
from bot.rules.errors import IllegalMove
from bot.rules.position import Move, Position, legal_moves, objection


class Pressed(NamedTuple):
    selection: Cards
    move: Move | None = None
    mistake: IllegalMove | None = None


def press(position: Position, selection: Cards, card: Card) -> Pressed:
    """Add a card to a selection. A card that is gone or already selected changes nothing."""
    if card in selection or card not in position.exposed:
        return Pressed(selection)
    size = position.variant.move_size(card)
    cards = (card,) if size == 1 else (*selection, card)
    if mistake := objection(position, cards):
        return Pressed(selection if size == 1 else (card,), mistake=mistake)
    return Pressed((), move=tuple(sorted(cards))) if len(cards) == size else Pressed(cards)


def only_pair(position: Position, card: Card) -> Move | None:
    """The pair or the set that this card can leave with, if there is exactly one."""
    moves = [move for move in legal_moves(position) if len(move) > 1 and card in move]
    return moves[0] if len(moves) == 1 else None
