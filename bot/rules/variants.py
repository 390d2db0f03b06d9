"""The games, as values. Nothing elsewhere branches on a variant's key."""

from dataclasses import dataclass
from functools import cached_property

from bot.rules.cards import COURTS, DECK, Card, Cards
from bot.rules.patterns import OneOfEach, Pairs, Sets, SumTo


@dataclass(frozen=True)
class Variant:
    key: str
    """Stored with every game, and part of the commands."""
    title: str
    rows: tuple[int, ...]
    """How many cells each row of the board has."""
    pairs: Pairs
    sets: Sets | None = None
    slots: int = 0
    """With slots, a set is parked in the reserve card by card. Without, it leaves in one move."""

    @property
    def goal(self) -> int:
        """How many cards must leave for a win."""
        return len(DECK)

    @cached_property
    def partners(self) -> dict[Card, Cards]:
        """For each card, the cards that it makes a pair with."""
        return {a: tuple(b for b in DECK if a != b and not self.pairs.fault(a, b)) for a in DECK}

    @cached_property
    def set_cards(self) -> frozenset[Card]:
        return frozenset(card for card in DECK if self.sets and card.rank in self.sets.ranks)

    @cached_property
    def suits_matter(self) -> bool:
        return self.pairs.same_suit or bool(self.sets and self.sets.same_suit)

    def move_size(self, card: Card) -> int:
        """How many cards make up a move that this card is in."""
        if self.sets and card in self.set_cards:
            return 1 if self.slots else self.sets.size
        return 2


ELEVENS = Variant(
    key="elevens",
    title="Elevens",
    rows=(3, 3, 3),
    pairs=SumTo(11),
    sets=OneOfEach(COURTS),
)
ELEVENS_RESERVE = Variant(
    key="elevens-reserve",
    title="Elevens with Reserve",
    rows=(3, 3, 3),
    pairs=SumTo(11),
    sets=OneOfEach(COURTS),
    slots=3,
)
SUIT_ELEVENS = Variant(
    key="suit-elevens",
    title="Suit Elevens",
    rows=(5, 5, 5),
    pairs=SumTo(11, same_suit=True),
    sets=OneOfEach(COURTS, same_suit=True),
    slots=3,
)

VARIANTS = {variant.key: variant for variant in (ELEVENS, ELEVENS_RESERVE, SUIT_ELEVENS)}

WITH_RESERVE = {ELEVENS.key: ELEVENS_RESERVE}
"""The gentler game in which a lost deal can be tried again."""
