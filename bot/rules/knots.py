"""Why a position with open piles is lost.

A family is a group of ranks that leave together, such as the 4s and 7s where pairs add up to 11.
Take all the board's cards of one or more families. They are a knot if they could not be cleared
even with every other card lifted off. A position is lost if and only if it has a knot.

Here each pile's top card is on the right. The 5♠ and 6♦ can still leave, but the game is lost:
even with the 2♦ lifted off, the 4♥ would lie on the only 7.

    7♠ 2♦ 4♥
    9♣ 5♠
    6♦

>>> from bot.rules import game, variants
>>> knot = knot_in(game.read_game(variants.OPEN_ELEVENS, "7S 2D 4H,9C 5S,6D|||6"))
>>> knot.families
((4, 7),)
>>> print(*knot.cards)
7♠ 4♥

(In that text, commas part the piles, and the end says: no reserve, no talon, 6 cards in all.)

In the next position, each family could be cleared if it were alone. But the 2♦ covers the 7 that
the 4♥ needs, and the 4♥ covers the 9 that the 2♦ needs, so together they are a knot:

    7♠ 2♦ 5♠
    9♣ 4♥
    6♦

>>> knot_in(game.read_game(variants.OPEN_ELEVENS, "7S 2D 5S,9C 4H,6D|||6")).families
((2, 9), (4, 7))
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
"""The most cards in a small knot. A larger knot teaches a player little at a glance."""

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
    """Finds knots in any state of one `Piles`, and remembers what it has searched."""

    def __init__(self, piles: Piles, variant: Variant) -> None:
        self._piles, self._family = piles, _families(variant)
        self._cleared: dict[tuple[frozenset[int], State], bool] = {}

    def smallest(
        self, state: State, most_cards: int = len(DECK), most_families: int = 13
    ) -> Iterator[tuple[int, tuple[Family, ...]]]:
        """Yield each knot within the limits, as its number of cards and its families.

        Smaller knots come first, and among knots of one size, those of lower ranks.
        """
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
    """The smallest knot in the game's position, or None if there is none within the limits.

    Ties go to a knot with a card in a pile that the last move took from, then to the lowest ranks.
    """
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
