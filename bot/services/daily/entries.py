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


async def attempt_of(tx: Transaction, game_id: int) -> Attempt:
    if attempt := await attempts.of_game(tx, game_id):
        return attempt
    raise Refused(Why.GAME_ERASED)


async def entry_of(tx: Transaction, saved: SavedGame, now: float) -> Entry:
    challenge = (await attempt_of(tx, saved.id)).challenge
    return Entry(challenge.number, not challenge.is_open(saved.ended_at or now))
