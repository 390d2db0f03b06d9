"""A compact form of the games with open piles, for long searches. Suits do not matter in them.

Cards only ever leave the top of a pile. So once the start is known, the piles' heights and the
reserve describe any later position, and they fit in one integer: a state. In this example, top
cards that add up to 11 leave together, and each pile's top card is on the right:

    pile 0:  7♠ 4♥
    pile 1:  7♦
    pile 2:  4♣

>>> from bot.rules import game, variants
>>> piles = Piles(game.read_game(variants.OPEN_ELEVENS, "7S 4H,7D,4C|||4").position)
>>> f"{piles.start:03x}"  # One hex digit for each pile's height, with pile 0 on the right.
'112'

The 7♦ can leave with either 4, but taking the 4♣ leaves the 4♥ on top of the last 7:

>>> for move in piles.moves(piles.start):
...     state = piles.after(piles.start, move)
...     print(move, *piles.cards(piles.start, move), f"{state:03x}", piles.wins(state))
(0, 1) 4♥ 7♦ 101 True
(1, 2) 4♣ 7♦ 002 False
"""

from functools import cache
from itertools import accumulate
from operator import or_

from bot.rules.cards import RANK_LABELS, Card, Suit
from bot.rules.position import Move, Position
from bot.rules.variants import Variant

State = int
"""A position as one integer. Each pile's height takes four bits, with the first pile lowest. Above
the heights is one bit for each rank in the reserve.
"""
Cells = tuple[int, ...]
"""A move, as the indexes of the piles that it takes a card from."""


class OutOfBudget(Exception):
    pass


class Piles:
    """Searches the states that can follow from one position, and remembers the results."""

    def __init__(self, position: Position, budget: int = 1_000_000) -> None:
        variant, self._board = position.variant, position.board
        self.budget = budget
        """How many more states may be searched before OutOfBudget is raised."""
        self._parked_at = 4 * len(self._board)
        self._heights = (1 << self._parked_at) - 1
        self._set, self._partner = _by_rank(variant)
        self._ranks = [[card.rank for card in pile] for pile in self._board]
        self._buried = [
            [0, *accumulate((1 << rank for rank in pile[:-1]), or_, initial=0)]
            for pile in self._ranks
        ]
        self._wins: dict[State, bool] = {}
        self._safe: dict[State, bool] = {}
        self.start = self.state_of(position)

    def state_of(self, position: Position) -> State:
        parked = sum(1 << card.rank for card in position.reserve) << self._parked_at
        return parked + sum(len(pile) << 4 * cell for cell, pile in enumerate(position.board))

    def cards(self, state: State, move: Cells) -> Move:
        return tuple(sorted(self._board[cell][_height(state, cell) - 1] for cell in move))

    def is_won(self, state: State) -> bool:
        return not state & self._heights

    def left(self, state: State) -> int:
        """How many cards are on the board or in the reserve."""
        on_board = sum(_height(state, cell) for cell in range(len(self._board)))
        return on_board + (state >> self._parked_at).bit_count()

    def ranks(self, state: State) -> list[list[int]]:
        """The ranks in each pile, from bottom to top."""
        return [pile[: _height(state, cell)] for cell, pile in enumerate(self._ranks)]

    def lifted(self, state: State, kept: frozenset[int]) -> State:
        """The state after lifting cards off each pile until it shows a `kept` rank or is empty."""
        for cell, pile in enumerate(self._ranks):
            height = _height(state, cell)
            while height and pile[height - 1] not in kept:
                height, state = height - 1, state - (1 << 4 * cell)
        return state

    def moves(self, state: State) -> list[Cells]:
        return self._moves(state, all_of_them=True)

    def after(self, state: State, move: Cells) -> State:
        if len(move) == 2:
            return state - (1 << 4 * move[0]) - (1 << 4 * move[1])
        (cell,) = move
        state += (1 << self._ranks[cell][_height(state, cell) - 1] + self._parked_at) - (
            1 << 4 * cell
        )
        return state & self._heights if state >> self._parked_at == self._set else state

    def tallness(self, state: State, move: Cells) -> int:
        """The summed heights of the move's two piles. A move of one card counts its pile twice."""
        return _height(state, move[0]) + _height(state, move[-1])

    def frees(self, state: State, move: Cells) -> int:
        """How many cards lie under the move's cards and need them in order to leave.

        Under a pair's card, its partners count. Under a set card, set cards of other ranks do.
        """
        count = 0
        for cell in move:
            *under, top = self._ranks[cell][: _height(state, cell)]
            if len(move) == 2:
                count += under.count(self._partner[top])
            else:
                count += sum(rank != top and self._set >> rank & 1 for rank in under)
        return count

    def choices(self, state: State) -> list[Cells]:
        """The moves that a search must try, tallest piles first, since that finds wins sooner."""
        moves = self._moves(state, all_of_them=False)
        if len(moves) > 1:
            moves.sort(key=lambda move: -self.tallness(state, move))
        return moves

    def wins(self, state: State) -> bool:
        """Whether some order of moves wins. The answer is exact, or OutOfBudget is raised."""
        if (known := self._wins.get(state)) is None:
            self.spend()
            known = self._wins[state] = self.is_won(state) or any(
                self.wins(self.after(state, move)) for move in self.choices(state)
            )
        return known

    def is_safe(self, state: State) -> bool:
        """Whether every order of moves wins. The answer is exact, or OutOfBudget is raised."""
        if (known := self._safe.get(state)) is None:
            self.spend()
            moves = self._moves(state, all_of_them=False)
            known = self._safe[state] = (
                all(self.is_safe(self.after(state, move)) for move in moves)
                if moves
                else self.is_won(state)
            )
        return known

    def spend(self) -> None:
        self.budget -= 1
        if self.budget < 0:
            raise OutOfBudget

    def _moves(self, state: State, *, all_of_them: bool) -> list[Cells]:
        """The legal moves or, without `all_of_them`, only those that a search must try.

        Once no card of a family (such as the 4s and 7s) is buried, its moves cannot hurt and their
        order does not matter. A search then needs to try just one of those moves.
        """
        showing: dict[int, list[int]] = {}
        moves: list[Cells] = []
        wanted, buried, heights = self._set & ~(state >> self._parked_at), 0, state
        for cell, pile in enumerate(self._ranks):
            if height := heights & 15:
                rank = pile[height - 1]
                buried |= self._buried[cell][height]
                if wanted >> rank & 1:
                    moves.append((cell,))
                for other in showing.get(self._partner[rank], ()):
                    moves.append((other, cell))
                showing.setdefault(rank, []).append(cell)
            heights >>= 4
        if not all_of_them:
            for rank, cells in showing.items():
                partner = self._partner[rank]
                pair = (cells[0], showing.get(partner, cells[:1])[-1])
                if pair[0] != pair[1] and not buried & (1 << rank | 1 << partner):
                    return [pair]
            if not buried & self._set:
                return next(([move] for move in moves if not move[1:]), moves)
        return moves


@cache
def _by_rank(variant: Variant) -> tuple[int, dict[int, int]]:
    """A bit for each rank that can be parked, and each rank's partner or else 0."""
    partners = {
        rank: next((other.rank for other in variant.partners[Card(rank, Suit.CLUBS)]), 0)
        for rank in RANK_LABELS
    }
    return sum({1 << card.rank for card in variant.set_cards}), partners


def _height(state: State, cell: int) -> int:
    return state >> 4 * cell & 15
