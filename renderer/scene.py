"""What there is to draw."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Face(NamedTuple):
    rank: str
    """As printed: `A`, `10`, `Q`."""
    suit: str
    """`C`, `S`, `H` or `D`."""


class Slot(NamedTuple):
    """A place in the reserve: its card, or else what it needs, as far as that is settled."""

    rank: str
    suit: str
    filled: bool


@dataclass(frozen=True)
class Scene:
    title: str
    rule: str
    """A few words on what makes a pair."""
    rows: tuple[tuple[Face | None, ...], ...]
    fresh: frozenset[Face]
    talon: int
    slots: tuple[Slot, ...]
    cleared: int
    goal: int
    ending: Literal["won", "stuck", "resigned"] | None = None


@dataclass(frozen=True)
class Poster:
    number: int
    title: str
    date: str


@dataclass(frozen=True)
class RecordPanel:
    title: str
    figures: tuple[str, ...]
    """Games, wins, wins without assists, best time, and runs."""
    won: float
    """A share from 0 to 1, like the odds."""
    odds: float
    rates: str
    """Those two in words."""
    apart: str
    """A line on the games that are counted apart."""


@dataclass(frozen=True)
class RecordSheet:
    panels: tuple[RecordPanel, ...]
    honours: tuple[tuple[str, str], ...]
    """Labels and values."""
