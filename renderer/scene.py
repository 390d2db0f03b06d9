"""What there is to draw."""

from dataclasses import dataclass, field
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


Pile = tuple[Face, ...]
"""The last card is on top."""
Ending = Literal["won", "shared", "stuck", "resigned", "solved", "missed"]
"""A `shared` win is that of a party. The last two are a short puzzle's."""


class Look(NamedTuple):
    four_colours: bool = True
    high_contrast: bool = False


class Legend(NamedTuple):
    """The words on a board. Where one is empty, the renderer has the English."""

    talon: str = "Talon"
    reserve: str = "Reserve"
    cleared: str = "Cleared"
    of_goal: str = ""
    progress: str = ""
    banner: str = ""


@dataclass(frozen=True)
class Scene:
    title: str
    rule: str
    """A few words on what makes a pair."""
    rows: tuple[tuple[Pile, ...], ...]
    most_buried: int
    """How many cards a pile can have under its top one."""
    fresh: frozenset[Face]
    talon: int | None
    """None in a game that has no talon."""
    slots: tuple[Slot, ...]
    cleared: int
    goal: int
    ending: Ending | None
    look: Look
    legend: Legend = field(default_factory=Legend)
    lit: frozenset[Face] = frozenset()
    """If there are any, all other cards are dimmed."""
    crossed: frozenset[Face] = frozenset()
    """The cards of a wrong move."""
    ticked: frozenset[Face] = frozenset()
    """The cards of a right move."""
    numbered: tuple[tuple[Face, ...], ...] = ()
    """Moves in their order. Each card carries the number of its move."""


@dataclass(frozen=True)
class Poster:
    number: int
    title: str
    date: str
    heading: str = "Daily challenge"
    motto: str = "One deal, one attempt"
    stakes: str = ""
    """Its grade and worth."""


class Tile(NamedTuple):
    label: str
    value: str


@dataclass(frozen=True)
class ResultCard:
    """How a player did on a set of puzzles. It shows no playing card, so anyone may see it."""

    title: str
    headline: str
    solved: tuple[bool, ...]
    tiles: tuple[Tile, ...]
    look: Look


class Bar(NamedTuple):
    label: str
    value: str
    share: float
    """From 0 to 1."""
    mark: float | None = None
    """A share to compare it with."""


class Day(NamedTuple):
    text: str
    kind: Literal["heading", "won", "played", "missed", "future"]
    date: str = ""


@dataclass(frozen=True)
class Sheet:
    """A page of statistics."""

    title: str
    tiles: tuple[Tile, ...]
    bars: tuple[Bar, ...]
    look: Look
    calendar: tuple[Day, ...] = ()
    """In rows of seven."""
    course: tuple[int, ...] = ()
    """Of a rating."""


class Column(NamedTuple):
    height: float | None
    """From 0 to 1, or None if it is unknown."""
    mark: Literal["slip", "find"] | None = None


class Course(NamedTuple):
    """One try at a game, with a column for each move."""

    label: str
    ending: str
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class Chart:
    title: str
    measure: str
    """What the heights are."""
    courses: tuple[Course, ...]
    moves: int
    """How many a win takes."""
    look: Look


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
    look: Look


class Pin(NamedTuple):
    face: Face
    in_reach: bool


class BallPile(NamedTuple):
    top: Face | None
    cards: int


class FrameBox(NamedTuple):
    marks: str = ""
    total: str = ""
    current: bool = False


@dataclass(frozen=True)
class LaneScene:
    title: str
    frames: tuple[FrameBox, ...]
    pins: tuple[tuple[Pin | None, ...], ...]
    """In rows, from the back."""
    piles: tuple[BallPile, ...]
    banner: tuple[str, str] | None
    """At the end: some words, and the score."""
    look: Look
