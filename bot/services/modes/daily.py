"""What the board of a daily attempt may know about its challenge."""

from typing import Literal, NamedTuple

from bot.services.errors import Refused, Why
from bot.storage import attempts, members, standings
from bot.storage.attempts import Attempt
from bot.storage.games import SavedGame
from bot.storage.transactions import Transaction


class Standing(NamedTuple):
    """How an attempt that has ended stands so far."""

    place: int
    players: int
    points: int | None = None
    streak: int = 0
    personal_best: Literal["first", "fastest"] | None = None
    """Among the player's wins at this game and grade."""


class Entry(NamedTuple):
    number: int
    late: bool
    """The challenge closed before the game ended."""
    removed: bool = False
    """By an admin."""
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
    table = await standings.of_day(tx, challenge, 0, attempt.user_id)
    honours = await members.honours(tx, attempt.user_id, challenge.server_id, now)
    standing = Standing(table.lines[0].place, table.players, attempt.points, honours.streak, None)
    if not attempt.won or challenge.puzzles:
        return standing
    if (fastest := await attempts.fastest_other_win(tx, attempt)) is None:
        return standing._replace(personal_best="first" if challenge.grade else None)
    return standing._replace(personal_best="fastest" if attempt.result.seconds < fastest else None)
