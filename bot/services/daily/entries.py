"""What the board of a daily attempt may know about its challenge."""

from typing import NamedTuple

from bot.services.errors import Refused, Why
from bot.storage import attempts
from bot.storage.attempts import Attempt
from bot.storage.database import Transaction
from bot.storage.games import SavedGame


class Entry(NamedTuple):
    number: int
    late: bool
    """The challenge closed before the game ended."""
    removed: bool = False
    """By an admin."""


async def attempt_of(tx: Transaction, game_id: int) -> Attempt:
    if attempt := await attempts.of_game(tx, game_id):
        return attempt
    raise Refused(Why.GAME_ERASED)


async def entry_of(tx: Transaction, saved: SavedGame, now: float) -> Entry:
    attempt = await attempt_of(tx, saved.id)
    late = not attempt.challenge.is_open(saved.ended_at or now)
    return Entry(attempt.challenge.number, late, attempt.hidden)
