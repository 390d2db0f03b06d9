"""Why a position with open piles is lost.

A family is the ranks that leave together. A knot is all the board's cards of some families that
could not be cleared even if every other card were lifted off. A position is lost exactly if it
has one.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain, combinations
from typing import NamedTuple

from bot.rules.cards import DECK, Card, Cards
from bot.rules.game import Game
from bot.rules.piles import Piles, State
from bot.rules.variants import Variant

SMALL = 8
"""A knot of more cards teaches little at a glance."""

Family = tuple[int, ...]


class Knot(NamedTuple):
    families: tuple[Family, ...]
    cards: Cards


@cache
def _families(variant: Variant) -> dict[int, Family]:
    def family(card: Card) -> Family:
        others = variant.set_cards if card in variant.set_cards else variant.partners[card]
        return tuple(sorted({card.rank, *(other.rank for other in others)}))

    return {card.rank: family(card) for card in DECK}


class Knots:
    """Of all that can follow from one position. It remembers what it has searched."""

    def __init__(self, piles: Piles, variant: Variant) -> None:
        self._piles, self._family = piles, _families(variant)
        self._cleared: dict[tuple[frozenset[int], State], bool] = {}

    def smallest(
        self, state: State, most_cards: int = len(DECK), most_families: int = 13
    ) -> Iterator[tuple[int, tuple[Family, ...]]]:
        """The size and families of each knot within these limits, by size and then by rank."""
        sizes = Counter(self._family[rank] for rank in chain(*self._piles.ranks(state)))
        groups = chain(*(combinations(sorted(sizes), n + 1) for n in range(most_families)))
        for size, group in sorted((sum(map(sizes.__getitem__, each)), each) for each in groups):
            if size > most_cards:
                return
            if not self._clears(frozenset(chain(*group)), state):
                yield size, group

    def _clears(self, ranks: frozenset[int], state: State) -> bool:
        piles = self._piles
        state = piles.lifted(state, ranks)
        if (known := self._cleared.get((ranks, state))) is None:
            piles.spend()
            known = self._cleared[ranks, state] = piles.is_won(state) or any(
                self._clears(ranks, piles.after(state, move)) for move in piles.choices(state)
            )
        return known


def knot_in(game: Game, most_cards: int = len(DECK), most_families: int = 13) -> Knot | None:
    """The one with the fewest cards; among equals, one in a pile just played, then the lowest."""
    position, found = game.position, list[Knot]()
    piles = Piles(position)
    for size, group in Knots(piles, game.variant).smallest(piles.start, most_cards, most_families):
        if found and size > len(found[0].cards):
            break
        ranks = set(chain(*group))
        found.append(Knot(group, tuple(c for c in chain(*position.board) if c.rank in ranks)))
    before = game.history[-2 if game.moves else -1].board
    played = {
        card for old, new in zip(before, position.board, strict=True) if old != new for card in new
    }
    return min(found, key=lambda knot: played.isdisjoint(knot.cards), default=None)
