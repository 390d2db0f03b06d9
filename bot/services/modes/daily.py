"""What the board of an attempt at a whole-deal daily may know about its challenge."""

from typing import NamedTuple

from bot.services.errors import Refused, Why
from bot.services.modes.leagues import Standing as Standing
from bot.services.modes.leagues import league_by_id
from bot.storage import attempts
from bot.storage.attempts import Attempt
from bot.storage.games import SavedGame
from bot.storage.transactions import Transaction


class Entry(NamedTuple):
    number: int
    late: bool
    """The challenge closed before the game ended."""
    removed: bool = False
    """An admin has hidden the result."""
    closed: bool = False
    standing: Standing | None = None
    reviewable: bool = False
    """Nothing that the player learns can change a ranking any more."""


async def attempt_of(tx: Transaction, game_id: int) -> Attempt:
    if attempt := await attempts.of_game(tx, game_id):
        return attempt
    raise Refused(Why.GAME_ERASED)


async def entry_of(tx: Transaction, saved: SavedGame, now: float) -> Entry:
    attempt = await attempt_of(tx, saved.id)
    challenge = attempt.challenge
    late = not challenge.is_open(saved.ended_at or now)
    ranked = saved.outcome and not (late or attempt.hidden)
    standing = await standing_of(tx, attempt, now) if ranked else None
    closed = not challenge.is_open(now)
    return Entry(challenge.number, late, attempt.hidden, closed, standing, reviewable=closed)


async def standing_of(tx: Transaction, attempt: Attempt, now: float) -> Standing:
    challenge = attempt.challenge
    standing = await league_by_id(challenge.server_id).standing(tx, attempt, now)
    if attempt.result.cleared < challenge.variant.goal:
        return standing
    if (fastest := await attempts.fastest_other_win(tx, attempt)) is None:
        return standing._replace(personal_best="first" if challenge.grade else None)
    return standing._replace(personal_best="fastest" if attempt.result.seconds < fastest else None)
