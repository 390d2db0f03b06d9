"""One description for each thing that a player can have in play: a game, a lane or a party seat.

Typed commands choose among those things by their descriptions alone.
"""

from enum import Enum, auto
from typing import Literal, NamedTuple

from bot.rules.grades import Grade
from bot.rules.variants import Variant
from bot.services.modes import Kind
from bot.services.modes.contest import ContestEntry
from bot.services.modes.daily import Entry
from bot.services.modes.five import FiveEntry, ReplayEntry
from bot.services.play import Turn
from bot.storage.games import Source
from bot.storage.lanes import Lane
from bot.storage.parties import Party, Stage

Command = Literal["elevens", "ladder", "daily", "bowling"]
"""`/suitelevens` counts as `elevens`."""
Board = Turn | Lane


class Cost(Enum):
    """What resigning costs a player."""

    NOTHING = auto()
    LOSS = auto()
    MISS = auto()
    ATTEMPT = auto()
    """Their one attempt at a daily or a contest."""


class Name(NamedTuple):
    """The parts from which the ui makes a name, such as "Daily #3: Open Elevens, easy"."""

    kind: Kind
    variant: Variant | None
    """None for bowling."""
    grade: Grade | None = None
    rung: int | None = None
    daily: int | None = None
    """The number of the daily that the game belongs to."""


class Description(NamedTuple):
    id: int
    revision: int
    name: Name
    command: str | None
    """The slash command with which its moves are typed. A party seat has none."""
    played_at: float
    going: bool
    """A move can be made on it."""
    cost: Cost
    league_id: int | None = None
    closed: bool = False
    """Its daily or contest has closed."""
    counts: bool = True
    """Its result is kept."""
    one_try: bool = False
    """A wrong move counts against the player for good."""
    assisted: bool = False
    """Hints and undos are allowed."""
    revivable: bool = False
    """It is stuck, and an undo can bring it back."""

    @property
    def recency(self) -> tuple[float, bool, int]:
        """A key that sorts things by when they were last played.

        On equal times, anything else is later than the player's own game, and then the newer is.
        """
        return self.played_at, self.name.kind is not Kind.OWN, self.id


def describe(thing: Board | Party) -> Description:
    match thing:
        case Turn():
            return _of_game(thing)
        case Lane():
            return _of_lane(thing)
        case Party():
            return _of_seat(thing)


def _of_game(turn: Turn) -> Description:
    saved, mode = turn.saved, turn.mode
    league_id, number, closed = None, None, False
    match turn.entry:
        case Entry() as entry:
            league_id, number, closed = entry.league_id, entry.number, entry.closed
        case FiveEntry() as entry:
            league_id, number, closed = entry.league_id, entry.challenge.number, entry.closed
        case ReplayEntry(challenge):
            league_id, number = challenge.server_id, challenge.number
        case ContestEntry() as entry:
            closed = entry.closed
    one_try = mode.short and mode.counts
    cost = Cost.MISS if one_try else Cost.ATTEMPT
    if mode.kind is Kind.OWN:
        cost = Cost.LOSS if saved.begun else Cost.NOTHING
    return Description(
        saved.id,
        saved.revision,
        Name(mode.kind, saved.game.variant, saved.grade, saved.rung, number),
        mode.command,
        saved.played_at,
        going=not saved.ended_at,
        cost=cost if mode.counts and not closed else Cost.NOTHING,
        league_id=league_id,
        closed=closed,
        counts=mode.counts,
        one_try=one_try,
        assisted=mode.assisted,
        revivable=mode.assisted and saved.outcome == "stuck",
    )


def _of_lane(lane: Lane) -> Description:
    own = lane.source is not Source.CONTEST
    name, cost = (
        Name(Kind.OWN if own else Kind.CONTEST, None),
        Cost.NOTHING if own else Cost.ATTEMPT,
    )
    going = not lane.ended_at
    return Description(lane.id, lane.revision, name, "bowling", lane.played_at, going, cost)


def _of_seat(party: Party) -> Description:
    going = party.stage is Stage.PLAYING
    name, cost = Name(Kind.PARTY, party.next_variant), Cost.LOSS if going else Cost.NOTHING
    return Description(party.id, party.revision, name, None, party.touched_at, going, cost)
