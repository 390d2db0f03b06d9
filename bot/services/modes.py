"""What each kind of play allows, and what follows a move in it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.services.contests import results
from bot.services.daily import entries, scoring
from bot.services.daily.entries import Entry
from bot.services.errors import Why
from bot.storage.database import Transaction
from bot.storage.games import SavedGame, Source


async def _nothing(tx: Transaction, saved: SavedGame, now: float) -> None:
    return None


@dataclass(frozen=True)
class Mode:
    command: str | None
    """The one under which its moves are typed, if they can be."""
    replaceable: bool = False
    """It is the player's one free game, until they deal another."""
    open_deal: bool = False
    """Nothing is ranked: it has a verdict, and its deal can be played again or set for others."""
    one_press: bool = False
    when_stuck: Why = Why.ATTEMPT_OVER
    when_over: Why = Why.ATTEMPT_OVER
    after_move: Callable[[Transaction, SavedGame, float], Awaitable[None]] = _nothing
    """Runs in the move's own transaction."""
    entry: Callable[[Transaction, SavedGame, float], Awaitable[Entry | None]] = _nothing


FREE = Mode(
    command="elevens",
    replaceable=True,
    open_deal=True,
    one_press=True,
    when_stuck=Why.GAME_STUCK,
    when_over=Why.GAME_OVER,
)
DAILY = Mode(command="daily", after_move=scoring.record, entry=entries.entry_of)
CONTEST = Mode(
    command=None,
    when_stuck=Why.CONTEST_ATTEMPT_OVER,
    when_over=Why.CONTEST_ATTEMPT_OVER,
    after_move=results.record,
    entry=results.entry_of,
)

_MODES = {Source.DAILY: DAILY, Source.CONTEST: CONTEST}


def mode_of(source: Source) -> Mode:
    return _MODES.get(source, FREE)
