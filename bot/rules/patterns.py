"""The ways in which cards go together: pairs, and the sets that other cards form."""

from dataclasses import dataclass

from bot.rules.cards import Card, Cards
from bot.rules.errors import Fault


@dataclass(frozen=True)
class SumTo:
    total: int
    same_suit: bool = False

    def fault(self, a: Card, b: Card) -> Fault | None:
        if a.rank + b.rank != self.total:
            return Fault.WRONG_SUM
        return Fault.SUITS_DIFFER if self.same_suit and a.suit != b.suit else None


@dataclass(frozen=True)
class OneOfEach:
    ranks: tuple[int, ...]
    same_suit: bool = False

    @property
    def size(self) -> int:
        return len(self.ranks)

    def fault(self, cards: Cards) -> Fault | None:
        """Why these cards are not a set, or the beginning of one."""
        if self.same_suit and len({card.suit for card in cards}) > 1:
            return Fault.SUITS_DIFFER
        return Fault.RANK_REPEATED if len({card.rank for card in cards}) < len(cards) else None


Pairs = SumTo
Sets = OneOfEach
