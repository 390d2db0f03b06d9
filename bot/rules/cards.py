"""Cards, and the notation in which they are stored."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

ACE, TEN, JACK, QUEEN, KING = 1, 10, 11, 12, 13
COURTS = (JACK, QUEEN, KING)

_LABELS = "A 2 3 4 5 6 7 8 9 10 J Q K"
_NAMES = "ace two three four five six seven eight nine ten jack queen king"
RANK_LABELS = dict(enumerate(_LABELS.split(), start=ACE))
RANK_NAMES = dict(enumerate(_NAMES.split(), start=ACE))


class Suit(StrEnum):
    CLUBS = "C"
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"

    @property
    def sign(self) -> str:
        return _SIGNS[self]

    @property
    def word(self) -> str:
        return self.name.lower()


_SIGNS = dict(zip(Suit, "♣♠♥♦", strict=True))


class Card(NamedTuple):
    rank: int
    suit: Suit

    def __str__(self) -> str:
        return _SHOWN[self]

    @property
    def code(self) -> str:
        """The stored form: two characters, such as `TD`."""
        return _CODES[self]

    @property
    def name(self) -> str:
        return _FULL_NAMES[self]


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank, suit) for suit in Suit for rank in RANK_LABELS)

_CODES = {card: "A23456789TJQK"[card.rank - 1] + card.suit for card in DECK}
_SHOWN = {card: RANK_LABELS[card.rank] + card.suit.sign for card in DECK}
_FULL_NAMES = {card: f"{RANK_NAMES[card.rank]} of {card.suit.word}" for card in DECK}
_BY_CODE = {code: card for card, code in _CODES.items()}


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join([_CODES[card] for card in cards])


def read_cards(codes: str) -> Cards:
    return tuple([_BY_CODE[code] for code in codes.split()])
