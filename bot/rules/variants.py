"""The games, as values. Nothing elsewhere branches on a variant's key."""

from dataclasses import dataclass
from functools import cached_property

from bot.rules.cards import COURTS, DECK, TEN, Card, Cards
from bot.rules.patterns import FourOfAKind, Neighbours, OneOfEach, Pairs, SameRank, Sets, SumTo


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
    """How many slots the reserve has. With slots, a set is parked there card by card. With none, a
    set leaves in one move.
    """
    reserve_stops_refill: bool = False
    open_piles: bool = False
    """The whole deck is dealt across the cells, face up, and there is no talon."""
    won_when_talon_ends: bool = False

    @property
    def cells(self) -> int:
        return sum(self.rows)

    @cached_property
    def goal(self) -> int:
        """How many cards of a whole deal must leave for a win."""
        return len(DECK) - (self.cells if self.won_when_talon_ends else 0)

    @cached_property
    def partners(self) -> dict[Card, Cards]:
        """For each card, the cards that it makes a pair with."""
        return {a: tuple(b for b in DECK if a != b and not self.pairs.fault(a, b)) for a in DECK}

    @cached_property
    def set_cards(self) -> frozenset[Card]:
        return frozenset(card for card in DECK if self.sets and card.rank in self.sets.ranks)

    @cached_property
    def suits_matter(self) -> bool:
        return any(getattr(rule, "same_suit", False) for rule in (self.pairs, self.sets))

    @cached_property
    def partners_alike(self) -> bool:
        """Whether each card's partners are all of one rank, so that any of them will do."""
        return all(len({card.rank for card in cards}) <= 1 for cards in self.partners.values())

    @property
    def is_all_luck(self) -> bool:
        """Whether the deal alone decides the game: if one order of moves wins, every order does."""
        choices = self.suits_matter or self.reserve_stops_refill or self.open_piles
        return self.partners_alike and not choices

    def move_size(self, card: Card) -> int:
        """How many cards make up a move that this card is in."""
        if self.sets and card in self.set_cards:
            return 1 if self.slots else len(self.sets.places(()))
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
ELEVENS_TOO = Variant(
    key="elevens-too",
    title="Elevens Too",
    rows=(3, 3, 3),
    pairs=SumTo(11),
    sets=OneOfEach(COURTS),
    slots=3,
    reserve_stops_refill=True,
)
TENS = Variant(
    key="tens",
    title="Tens",
    rows=(5, 5, 3),
    pairs=SumTo(10),
    sets=FourOfAKind((TEN, *COURTS)),
    slots=4,
    reserve_stops_refill=True,
)
SIMPLE_PAIRS = Variant(
    key="simple-pairs",
    title="Simple Pairs",
    rows=(3, 3, 3),
    pairs=SameRank(),
)
NEPTUNE = Variant(
    key="neptune",
    title="Neptune",
    rows=(4, 4),
    pairs=Neighbours(),
    won_when_talon_ends=True,
)
FOURTEEN_OUT = Variant(
    key="fourteen-out",
    title="Fourteen Out",
    rows=(3, 3, 3, 3),
    pairs=SumTo(14),
    open_piles=True,
)
OPEN_ELEVENS = Variant(
    key="open-elevens",
    title="Open Elevens",
    rows=(3, 3, 3),
    pairs=SumTo(11),
    sets=OneOfEach(COURTS),
    slots=3,
    open_piles=True,
)

VARIANTS = {
    variant.key: variant
    for variant in (
        ELEVENS,
        ELEVENS_RESERVE,
        SUIT_ELEVENS,
        OPEN_ELEVENS,
        ELEVENS_TOO,
        TENS,
        SIMPLE_PAIRS,
        NEPTUNE,
        FOURTEEN_OUT,
    )
}

WITH_RESERVE = {ELEVENS.key: ELEVENS_RESERVE}
"""By a variant's key, the easier variant in which a player may try a lost deal again."""
