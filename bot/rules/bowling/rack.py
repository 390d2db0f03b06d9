"""One rack: ten pins, three piles of balls, and which throws are legal."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from bot.rules.cards import TEN, Card, Cards, Suit
from bot.rules.deals import MAX_DEAL, shuffled
from bot.rules.errors import Refusal

ROWS = ((0, 1, 2, 3), (4, 5, 6), (7, 8), (9,))
"""The ten places where pins stand, numbered row by row from the back."""
MOST_PINS = 3
_MIDDLE = 5
_MOST_RACKS = 12

_SPOTS = {place: (y, 2 * x + y) for y, row in enumerate(ROWS) for x, place in enumerate(row)}
_TOUCHING = {
    a: {b for b, (y, x) in _SPOTS.items() if (abs(y - ay), abs(x - ax)) in ((0, 2), (1, 1))}
    for a, (ay, ax) in _SPOTS.items()
}
_GROUPS = [
    group
    for size in range(1, MOST_PINS + 1)
    for group in combinations(_SPOTS, size)
    if sum(b in _TOUCHING[a] for a, b in combinations(group, 2)) >= size - 1
]
"""Every group of one to three places that are connected by touching."""


class Foul(Enum):
    NO_PINS = auto()
    NO_BALL = auto()
    TOO_MANY_PINS = auto()
    APART = auto()
    BACK_ROW = auto()
    MIDDLE_ALONE = auto()
    OUT_OF_REACH = auto()
    WRONG_DIGIT = auto()


class Throw(NamedTuple):
    pins: Cards
    ball: Card


@dataclass
class IllegalThrow(Refusal):
    foul: Foul
    pins: Cards = ()
    ball: Card | None = None


def last_digit(cards: Cards) -> int:
    return sum(card.rank for card in cards) % 10


def rack_cards(deal: int, number: int) -> Cards:
    """The 20 cards of a deal's rack, counting racks from 0."""
    deck = shuffled((_MOST_RACKS * (deal - 1) + number) % MAX_DEAL + 1)
    return tuple(c for c in deck if c.rank <= TEN and c.suit in (Suit.SPADES, Suit.HEARTS))


class Rack(NamedTuple):
    pins: tuple[Card | None, ...]
    """The pin at each place, or None where the pin has fallen."""
    piles: tuple[Cards, ...]
    """The piles of ball cards. The first card of a pile is on top, and only that card shows."""

    @classmethod
    def of(cls, cards: Cards) -> "Rack":
        return cls(cards[:10], (cards[10:15], cards[15:18], cards[18:]))

    @property
    def standing(self) -> Cards:
        return tuple([pin for pin in self.pins if pin])

    @property
    def balls(self) -> Cards:
        return tuple([pile[0] for pile in self.piles if pile])

    @property
    def in_reach(self) -> set[int]:
        """The places of the pins that a throw can reach.

        While all pins stand, a throw must keep to these places: all but the back row. After that
        they are the places next to a fallen pin, and a throw must include at least one.
        """
        fallen = [place for place, pin in enumerate(self.pins) if not pin]
        if not fallen:
            return set(_SPOTS).difference(ROWS[0])
        return {place for gap in fallen for place in _TOUCHING[gap] if self.pins[place]}

    def foul(self, throw: Throw) -> Foul | None:
        places = tuple(sorted(map(self.pins.index, throw.pins)))
        if not places or len(places) > MOST_PINS:
            return Foul.TOO_MANY_PINS if places else Foul.NO_PINS
        if foul := self._geometry(places, self.in_reach) if places in _GROUPS else Foul.APART:
            return foul
        return None if last_digit(throw.pins) == last_digit((throw.ball,)) else Foul.WRONG_DIGIT

    def throws(self) -> Iterator[Throw]:
        reach, balls = self.in_reach, self.balls
        for places in _GROUPS:
            pins = tuple([pin for place in places if (pin := self.pins[place])])
            if len(pins) == len(places) and not self._geometry(places, reach):
                digit = last_digit(pins)
                yield from (Throw(pins, ball) for ball in balls if ball.rank % 10 == digit)

    def after(self, throw: Throw) -> "Rack":
        pins = tuple(None if pin in throw.pins else pin for pin in self.pins)
        return Rack(pins, tuple(p[1:] if p[:1] == (throw.ball,) else p for p in self.piles))

    def discarded(self) -> "Rack":
        return self._replace(piles=tuple(pile[1:] for pile in self.piles))

    def _geometry(self, places: tuple[int, ...], reach: set[int]) -> Foul | None:
        if None in self.pins:
            return Foul.OUT_OF_REACH if reach.isdisjoint(places) else None
        if not reach.issuperset(places):
            return Foul.BACK_ROW
        return Foul.MIDDLE_ALONE if places == (_MIDDLE,) else None
