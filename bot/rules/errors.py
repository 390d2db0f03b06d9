"""The reasons for refusing a request. Each error carries the facts, and the ui words them."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.rules.cards import Card, Cards, Suit


class Refusal(Exception):
    """A request was turned down for an expected reason, and nothing has changed."""


class Fault(Enum):
    WRONG_SUM = auto()
    SUITS_DIFFER = auto()
    RANKS_DIFFER = auto()
    RANKS_APART = auto()
    RANK_REPEATED = auto()
    PAIR_AND_SET_MIXED = auto()
    PARKED_TOGETHER = auto()
    TOO_FEW = auto()
    TOO_MANY = auto()


@dataclass
class IllegalMove(Refusal):
    fault: Fault
    cards: Cards
    reserve: Cards = ()
    """What the reserve held, if that is what the cards clash with."""


@dataclass
class UnreadableCards(Refusal):
    text: str


@dataclass
class AbsentCard(Refusal):
    rank: int
    suit: Suit | None


@dataclass
class CoveredCard(AbsentCard):
    card: Card
    cover: Card


@dataclass
class ParkedCard(AbsentCard):
    card: Card


@dataclass
class TooLong(Refusal):
    most: int


@dataclass
class RepeatedCard(Refusal):
    card: Card


@dataclass
class AmbiguousCards(Refusal):
    candidates: Cards


class BadDealNumber(Refusal):
    pass


class NoDealFound(Refusal):
    pass
