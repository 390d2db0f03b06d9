"""What a board shows about its daily, when that daily is a whole deal."""

from typing import NamedTuple

from bot.services.errors import Refused, Why
from bot.services.modes.leagues import Standing as Standing
from bot.services.modes.leagues import league_by_id
from bot.services.modes.scoring import points_of
from bot.storage import attempts, challenges
from bot.storage.attempts import Attempt
from bot.storage.games import SavedGame
from bot.storage.transactions import Transaction


class Entry(NamedTuple):
    number: int
    late: bool
    """The challenge had closed when the game ended, so the ending is unranked."""
    removed: bool = False
    """An admin has hidden the result."""
    closed: bool = False
    standing: Standing | None = None
    reviewable: bool = False
    """The game may be reviewed, since nothing the player learns can change a ranking any more."""
    league_id: int = 0


async def attempt_of(tx: Transaction, game_id: int) -> Attempt:
    if attempt := await attempts.of_game(tx, game_id):
        return attempt
    raise Refused(Why.GAME_ERASED)


async def entry_of(tx: Transaction, saved: SavedGame, now: float) -> Entry:
    attempt = await attempt_of(tx, saved.id)
    challenge = attempt.challenge
    late = not challenge.is_open(saved.ended_at or now) or await _came_too_late(tx, attempt, saved)
    ranked = saved.outcome and not (late or attempt.hidden)
    standing = await standing_of(tx, attempt, now) if ranked else None
    closed = not challenge.is_open(now)
    return Entry(
        challenge.number, late, attempt.hidden, closed, standing, closed, challenge.server_id
    )


async def _came_too_late(tx: Transaction, attempt: Attempt, saved: SavedGame) -> bool:
    """Whether the game's result went unrecorded because a later daily had already opened.

    That happens when the clock runs ahead and comes back: this daily then only looks open.
    """
    unrecorded = (
        points_of(saved) > attempt.points or saved.game.position.cleared > attempt.result.cleared
    )
    return unrecorded and await challenges.after(tx, attempt.challenge) is not None


async def standing_of(tx: Transaction, attempt: Attempt, now: float) -> Standing:
    challenge = attempt.challenge
    standing = await league_by_id(challenge.server_id).standing(tx, attempt, now)
    if attempt.result.cleared < challenge.variant.goal:
        return standing
    if (fastest := await attempts.fastest_other_win(tx, attempt)) is None:
        return standing._replace(personal_best="first" if challenge.grade else None)
    return standing._replace(personal_best="fastest" if attempt.result.seconds < fastest else None)
