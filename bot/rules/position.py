"""Where every card lies, which moves are legal, and what a move does.

In Elevens, two cards that add up to 11 leave the board, and the talon refills their cells:

    4♣ 9♥ K♠                     A♠ 9♥ K♠
    5♦ 7♥ 3♣    take 4♣ 7♥ ->    5♦ Q♦ 3♣
    J♦ 5♠ 9♣                     J♦ 5♠ 9♣
    talon: A♠ Q♦ 6♥              talon: 6♥

>>> from bot.rules import cards, variants
>>> before = lay_out(variants.ELEVENS, cards.read_cards("4C 9H KS 5D 7H 3C JD 5S 9C AS QD 6H"))
>>> (move,) = legal_moves(before)
>>> print(*move)
4♣ 7♥
>>> after = play(before, move)
>>> print(*after.exposed)
A♠ 9♥ K♠ 5♦ Q♦ 3♣ J♦ 5♠ 9♣

A position never changes. `play` returns a new position:

>>> before.cleared, after.cleared
(0, 2)
"""

from itertools import combinations
from typing import NamedTuple

from bot.rules.cards import DECK, Cards
from bot.rules.errors import Fault, IllegalMove
from bot.rules.variants import Variant

Move = Cards
"""The cards that leave the board together, sorted. A move of one card parks that card in the
reserve. If that fills the reserve, all of the reserve's cards leave.
"""


class Position(NamedTuple):
    variant: Variant
    board: tuple[Cards, ...]
    """A pile for each cell, in reading order. The last card of a pile is the exposed one."""
    reserve: Cards
    talon: Cards
    """The face-down cards that refill empty cells, with the next card first."""
    size: int = len(DECK)
    """How many cards the game began with."""

    @property
    def exposed(self) -> Cards:
        return tuple([pile[-1] for pile in self.board if pile])

    @property
    def cleared(self) -> int:
        return self.size - sum(map(len, self.board)) - len(self.reserve) - len(self.talon)

    @property
    def goal(self) -> int:
        """How many cards must leave for a win."""
        return self.size - (len(self.board) if self.variant.won_when_talon_ends else 0)

    @property
    def won(self) -> bool:
        return self.cleared >= self.goal

    @property
    def stuck(self) -> bool:
        return not self.won and not legal_moves(self)


def lay_out(variant: Variant, deck: Cards) -> Position:
    cells = variant.cells
    dealt = len(deck) if variant.open_piles else cells
    piles = tuple(deck[cell:dealt:cells] for cell in range(cells))
    return Position(variant, piles, (), deck[dealt:], len(deck))


def legal_moves(position: Position) -> list[Move]:
    """Every legal move: pairs first, then the moves of set cards."""
    if position.won:
        return []
    variant, exposed = position.variant, position.exposed
    partners, showing = variant.partners, set(exposed)
    moves: list[Move] = [(a, b) for a in exposed for b in partners[a] if b in showing and a < b]
    members = [card for card in exposed if card in variant.set_cards]
    if variant.sets and members:
        groups = combinations(sorted(members), variant.move_size(members[0]))
        moves += [group for group in groups if not variant.sets.fault(position.reserve + group)]
    return moves


def objection(position: Position, cards: Cards) -> IllegalMove | None:
    """Why these exposed cards are neither a move nor the beginning of one, or None if they fit."""
    variant, reserve = position.variant, position.reserve
    members = variant.set_cards.intersection(cards)
    if members and len(members) < len(cards):
        return IllegalMove(Fault.PAIR_AND_SET_MIXED, cards)
    if len(cards) > variant.move_size(cards[0]):
        parked = members and variant.slots
        return IllegalMove(Fault.PARKED_TOGETHER if parked else Fault.TOO_MANY, cards)
    if variant.sets and members:
        fault = variant.sets.fault(reserve + cards)
        return IllegalMove(fault, cards, reserve) if fault else None
    fault = variant.pairs.fault(*cards) if len(cards) == 2 else None
    return IllegalMove(fault, cards) if fault else None


def as_move(position: Position, cards: Cards) -> Move:
    """These exposed cards as a move. Raises IllegalMove unless they are a whole legal move."""
    if refusal := objection(position, cards):
        raise refusal
    if len(cards) < position.variant.move_size(cards[0]):
        raise IllegalMove(Fault.TOO_FEW, cards)
    return tuple(sorted(cards))


def play(position: Position, move: Move) -> Position:
    """The position after a legal move."""
    variant, piles, reserve, talon, size = position
    board = [pile[:-1] if pile and pile[-1] in move else pile for pile in piles]
    if len(move) == 1:
        reserve = () if len(reserve) + 1 == variant.slots else reserve + move
    refills = not (reserve and variant.reserve_stops_refill)
    while refills and talon and () in board:
        board[board.index(())], talon = talon[:1], talon[1:]
    return Position(variant, tuple(board), reserve, talon, size)
