"""A game is a deck and the moves made on it."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from bot.rules.cards import Card, Cards, read_cards, write_cards
from bot.rules.position import Move, Position, lay_out, play
from bot.rules.variants import Variant


@dataclass(frozen=True)
class Game:
    deck: Cards
    moves: tuple[Move, ...]
    history: tuple[Position, ...]
    """The position as dealt, and after each move."""

    @classmethod
    def replay(cls, variant: Variant, deck: Cards, moves: tuple[Move, ...] = ()) -> Self:
        return cls(deck, moves, tuple(accumulate(moves, play, initial=lay_out(variant, deck))))

    @property
    def position(self) -> Position:
        return self.history[-1]

    @property
    def variant(self) -> Variant:
        return self.position.variant

    @property
    def fresh(self) -> frozenset[Card]:
        """The cards that the last move brought into play."""
        if not self.moves:
            return frozenset()
        return frozenset(self.position.exposed).difference(self.history[-2].exposed)

    def after(self, move: Move) -> "Game":
        return Game(self.deck, (*self.moves, move), (*self.history, play(self.position, move)))

    def undone(self) -> "Game":
        return self.rewound(len(self.moves) - 1)

    def rewound(self, moves: int) -> "Game":
        """As it was after that many moves."""
        return Game(self.deck, self.moves[:moves], self.history[: moves + 1])


def write_moves(moves: tuple[Move, ...]) -> str:
    return ",".join(map(write_cards, moves))


def read_moves(text: str) -> tuple[Move, ...]:
    return tuple(map(read_cards, text.split(","))) if text else ()
