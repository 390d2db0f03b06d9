"""A game is a start position and the moves made from it."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from bot.rules.cards import Card, Cards, read_cards, write_cards
from bot.rules.position import Move, Position, lay_out, play
from bot.rules.variants import Variant


@dataclass(frozen=True)
class Game:
    deck: Cards
    """The cards in the order in which they were dealt. Empty if the game began from a position that
    was set up, such as a short puzzle.
    """
    moves: tuple[Move, ...]
    history: tuple[Position, ...]
    """The start position, and then the position after each move."""

    @classmethod
    def begin(cls, start: Position, moves: tuple[Move, ...] = (), deck: Cards = ()) -> Self:
        return cls(deck, moves, tuple(accumulate(moves, play, initial=start)))

    @classmethod
    def replay(cls, variant: Variant, deck: Cards, moves: tuple[Move, ...] = ()) -> Self:
        return cls.begin(lay_out(variant, deck), moves, deck)

    @property
    def start(self) -> Position:
        return self.history[0]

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

    def again(self, moves: tuple[Move, ...] = (), variant: Variant | None = None) -> "Game":
        """A game from the same start, with other moves or under a variant with the same layout."""
        return Game.begin(self.start._replace(variant=variant or self.variant), moves, self.deck)

    def undone(self) -> "Game":
        return self.rewound(len(self.moves) - 1)

    def rewound(self, moves: int) -> "Game":
        """The game as it was after that many moves."""
        return Game(self.deck, self.moves[:moves], self.history[: moves + 1])


def write_moves(moves: tuple[Move, ...]) -> str:
    return ",".join(map(write_cards, moves))


def read_moves(text: str) -> tuple[Move, ...]:
    return tuple(map(read_cards, text.split(","))) if text else ()


def write_start(game: Game) -> str:
    """The stored form of a game's start: its deck, if the game was dealt.

    A position that was set up is written `piles|reserve|talon|size`, with commas between the piles
    and each pile's top card last. For example: `7S 4H,7D,4C|||4`.
    """
    if game.deck:
        return write_cards(game.deck)
    _, board, reserve, talon, size = game.start
    return f"{write_moves(board)}|{write_cards(reserve)}|{write_cards(talon)}|{size}"


def read_game(variant: Variant, start: str, moves: str = "") -> Game:
    if "|" not in start:
        return Game.replay(variant, read_cards(start), read_moves(moves))
    board, reserve, talon, size = start.split("|")
    cards = (read_moves(board), read_cards(reserve), read_cards(talon))
    return Game.begin(Position(variant, *cards, int(size)), read_moves(moves))
