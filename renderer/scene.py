"""The immutable values that describe a picture. Each `draw_` function takes one of them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Face(NamedTuple):
    rank: str
    """As printed: `A`, `10`, `Q`."""
    suit: str
    """`C`, `S`, `H` or `D`."""


class Slot(NamedTuple):
    """A place in the reserve. If it is filled, `rank` and `suit` are those of its card.

    If it is empty, they say what may go there, and `suit` is "" until the suit is settled.
    """

    rank: str
    suit: str
    filled: bool


Pile = tuple[Face, ...]
"""The last card is on top."""
Ending = Literal["won", "shared", "stuck", "resigned", "solved", "missed"]
"""How a game ended. `shared` is a party's win. `solved` and `missed` end a short puzzle."""


class Look(NamedTuple):
    four_colours: bool = True
    high_contrast: bool = False


class Legend(NamedTuple):
    """The words on a board. An empty `of_goal`, `progress` or `banner` is drawn in English."""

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
    """How many cards the talon holds, or None in a game that has no talon."""
    slots: tuple[Slot, ...]
    cleared: int
    goal: int
    ending: Ending | None
    look: Look
    legend: Legend = field(default_factory=Legend)
    lit: frozenset[Face] = frozenset()
    """The cards to highlight. If there are any, all other cards are dimmed."""
    crossed: frozenset[Face] = frozenset()
    """The cards of a wrong move."""
    ticked: frozenset[Face] = frozenset()
    """The cards of a right move."""
    numbered: tuple[tuple[Face, ...], ...] = ()
    """Moves in their order. Each card carries the number of its move."""


class Need(NamedTuple):
    """In a dead end, `card` waits for any one of `cards`."""

    card: Face
    cards: tuple[Face, ...]
    words: str
    """Such as "needs a 7"."""


class MissLegend(NamedTuple):
    crossed: str
    ticked: str
    robbed: str
    dead_end: str


@dataclass(frozen=True)
class MissScene:
    """Why a move lost a short puzzle."""

    before: Scene
    """The position before the move, with its ticks, crosses and faded cards."""
    robbed: frozenset[Face]
    circle: tuple[Pile, ...]
    """The piles of the dead end, from the lowest to the highest card that takes part in it."""
    needs: tuple[Need, ...]
    legend: MissLegend
    slots: tuple[Slot, ...] = ()
    """The reserve in the dead end, if a card waits for its slot."""


@dataclass(frozen=True)
class Poster:
    number: int
    title: str
    date: str
    heading: str = "Daily challenge"
    motto: str = "One deal, one attempt"
    stakes: str = ""
    """A line that gives the daily's grade and what it is worth."""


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
    """A second share, drawn as a mark on the bar for comparison."""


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
    """The calendar's cells, which are drawn in rows of seven."""
    course: tuple[int, ...] = ()
    """A player's ratings over time, oldest first, which are drawn as a line chart."""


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
    """A caption that says what the columns' heights measure."""
    courses: tuple[Course, ...]
    moves: int
    """How many columns the chart has room for: at least as many as a win takes moves."""
    look: Look


@dataclass(frozen=True)
class RecordPanel:
    title: str
    figures: tuple[str, ...]
    """Games, wins, wins without assists, best time, and runs. `draw_record` does not draw them."""
    won: float
    """The share of games won, from 0 to 1. `odds` is on the same scale."""
    odds: float
    rates: str
    """`won` and `odds` as text, shown beside the bar."""
    apart: str
    """A line about the games that are counted separately. `draw_record` does not draw it."""


@dataclass(frozen=True)
class RecordSheet:
    panels: tuple[RecordPanel, ...]
    honours: tuple[tuple[str, str], ...]
    """A label and a value for each tile."""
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
    """The pins in rows, from the back. None stands for a fallen pin."""
    piles: tuple[BallPile, ...]
    banner: tuple[str, str] | None
    """The words and the score that replace the pins once the game has ended."""
    look: Look
