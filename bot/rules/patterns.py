"""The ways in which cards go together: pairs, and the sets that other cards form."""

from dataclasses import dataclass

from bot.rules.cards import Card, Cards, Suit
from bot.rules.errors import Fault

Place = tuple[int | None, Suit | None]
"""The rank and suit that belong in one slot of the reserve. Each is None until it is settled."""


@dataclass(frozen=True)
class SumTo:
    total: int
    same_suit: bool = False

    def fault(self, a: Card, b: Card) -> Fault | None:
        if a.rank + b.rank != self.total:
            return Fault.WRONG_SUM
        return Fault.SUITS_DIFFER if self.same_suit and a.suit != b.suit else None


@dataclass(frozen=True)
class SameRank:
    def fault(self, a: Card, b: Card) -> Fault | None:
        return Fault.RANKS_DIFFER if a.rank != b.rank else None


@dataclass(frozen=True)
class Neighbours:
    def fault(self, a: Card, b: Card) -> Fault | None:
        return Fault.RANKS_APART if abs(a.rank - b.rank) != 1 else None


@dataclass(frozen=True)
class OneOfEach:
    ranks: tuple[int, ...]
    same_suit: bool = False

    def fault(self, cards: Cards) -> Fault | None:
        """Why these cards are neither a set nor the beginning of one, or None if they fit."""
        if self.same_suit and len({card.suit for card in cards}) > 1:
            return Fault.SUITS_DIFFER
        return Fault.RANK_REPEATED if len({card.rank for card in cards}) < len(cards) else None

    def places(self, begun: Cards) -> list[Place]:
        suits = {card.rank: card.suit for card in begun}
        fixed = begun[0].suit if begun and self.same_suit else None
        return [(rank, suits.get(rank, fixed)) for rank in self.ranks]


@dataclass(frozen=True)
class FourOfAKind:
    ranks: tuple[int, ...]

    def fault(self, cards: Cards) -> Fault | None:
        return Fault.RANKS_DIFFER if len({card.rank for card in cards}) > 1 else None

    def places(self, begun: Cards) -> list[Place]:
        return [(begun[0].rank, suit) if begun else (None, None) for suit in Suit]


Pairs = SumTo | SameRank | Neighbours
Sets = OneOfEach | FourOfAKind
