"""What each kind of play allows, and what follows a move in it. No feature is imported here."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.rules.piles import Piles
from bot.rules.position import Position
from bot.services.errors import Why
from bot.services.modes import contest, daily, five, ladder, scoring
from bot.storage.games import FREE_SOURCES, Outcome, SavedGame, Source
from bot.storage.ladder import Climb
from bot.storage.transactions import Transaction

AnyEntry = daily.Entry | contest.ContestEntry | Climb | five.FiveEntry | five.ReplayEntry
"""What a board shows about the daily, contest or ladder that its game belongs to."""


async def _nothing(tx: Transaction, saved: SavedGame, now: float) -> None:
    return None


def _played_out(position: Position) -> Outcome | None:
    return "won" if position.won else "stuck" if position.stuck else None


def _settled(position: Position) -> Outcome | None:
    """A short puzzle's outcome: "stuck" once it cannot be won, "won" once it cannot be lost.

    Such a puzzle has so few positions that the search takes about a millisecond.
    """
    piles = Piles(position)
    return "stuck" if not piles.wins(piles.start) else "won" if piles.is_safe(piles.start) else None


class Kind(Enum):
    """What a game, a lane or a party seat is part of. Players know it by that name."""

    OWN = auto()
    DAILY = auto()
    CONTEST = auto()
    LADDER = auto()
    PRACTICE = auto()
    PARTY = auto()


@dataclass(frozen=True, eq=False)
class Mode:
    command: str | None
    """The slash command with which this mode's moves are typed, or None if they cannot be."""
    replaceable: bool = False
    """The game is the player's one free game, which their next deal replaces."""
    open_deal: bool = False
    """The deal is no secret, as nothing is ranked on it.

    So a lost game gets the solver's verdict, and the deal can be replayed or set for others.
    """
    one_press: bool = False
    when_stuck: Why = Why.ATTEMPT_STUCK
    when_over: Why = Why.ATTEMPT_OVER
    after_move: Callable[[Transaction, SavedGame, float], Awaitable[None]] = _nothing
    """Runs in the move's own transaction."""
    entry: Callable[[Transaction, SavedGame, float], Awaitable[AnyEntry | None]] = _nothing
    judge: Callable[[Position], Outcome | None] = _played_out
    assisted: bool = True
    """Hints and undos are allowed."""
    short: bool = False
    """The games are short puzzles, which end as soon as they are lost or cannot be lost."""
    counts: bool = True
    """Results are kept. If they are not, Try again restarts the same saved game."""
    kind: Kind = Kind.OWN


FREE = Mode(
    command="elevens",
    replaceable=True,
    open_deal=True,
    one_press=True,
    when_stuck=Why.GAME_STUCK,
    when_over=Why.GAME_OVER,
)
DAILY = Mode(command="daily", kind=Kind.DAILY, after_move=scoring.record, entry=daily.entry_of)
CONTEST = Mode(
    command="elevens",
    kind=Kind.CONTEST,
    when_over=Why.CONTEST_ATTEMPT_OVER,
    after_move=contest.record,
    entry=contest.entry_of,
)
PRACTICE = Mode(
    command="elevens",
    kind=Kind.PRACTICE,
    when_stuck=Why.GAME_STUCK,
    when_over=Why.GAME_OVER,
    counts=False,
)
RETRY = Mode(
    command="ladder",
    kind=Kind.LADDER,
    when_stuck=Why.PUZZLE_OVER,
    when_over=Why.PUZZLE_OVER,
    judge=_settled,
    assisted=False,
    short=True,
    counts=False,
)
LADDER = replace(RETRY, counts=True, after_move=ladder.record, entry=ladder.entry_of)
FIVE = replace(
    LADDER,
    command="daily",
    kind=Kind.DAILY,
    when_stuck=Why.FIVE_PUZZLE_OVER,
    when_over=Why.FIVE_PUZZLE_OVER,
    after_move=five.record,
    entry=five.entry_of,
)
PUZZLE_CONTEST = replace(
    RETRY,
    kind=Kind.CONTEST,
    counts=True,
    when_stuck=Why.CONTEST_ATTEMPT_OVER,
    when_over=Why.CONTEST_ATTEMPT_OVER,
    entry=contest.puzzle_entry_of,
)
FIVE_REPLAY = replace(RETRY, command="daily", kind=Kind.DAILY, entry=five.replay_entry_of)

_MODES = dict.fromkeys(FREE_SOURCES, FREE) | {
    Source.DAILY: DAILY,
    Source.CONTEST: CONTEST,
    Source.PUZZLE_CONTEST: PUZZLE_CONTEST,
    Source.PRACTICE: PRACTICE,
    Source.RETRY: RETRY,
    Source.LADDER: LADDER,
    Source.FIVE: FIVE,
    Source.FIVE_REPLAY: FIVE_REPLAY,
}
REVIVABLE = tuple(each for each, mode in _MODES.items() if mode.assisted and not mode.replaceable)
"""The sources, other than those of the free game, whose stuck games an undo can bring back."""


def mode_of(source: Source) -> Mode:
    return _MODES[source]
