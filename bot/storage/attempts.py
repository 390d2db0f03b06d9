"""A player's one attempt at a challenge."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.storage.challenges import Challenge, challenge_in
from bot.storage.database import Row, Transaction

_SELECT = "SELECT * FROM attempts JOIN challenges ON id = challenge_id"


class Result(NamedTuple):
    cleared: int
    assists: int
    seconds: int


@dataclass(frozen=True)
class Attempt:
    game_id: int
    user_id: int
    challenge: Challenge
    result: Result
    points: int
    sent: bool
    hidden: bool
    shared: int | None


def result_in(row: Row) -> Result:
    return Result(row["cleared"], row["assists"], row["seconds"])


def _attempt(row: Row) -> Attempt:
    return Attempt(
        game_id=row["game_id"],
        user_id=row["user_id"],
        challenge=challenge_in(row),
        result=result_in(row),
        points=row["points"],
        sent=bool(row["sent"]),
        hidden=bool(row["hidden"]),
        shared=row["shared"],
    )


async def of_game(tx: Transaction, game_id: int) -> Attempt | None:
    row = await tx.row(f"{_SELECT} WHERE game_id = ?", game_id)
    return _attempt(row) if row else None


async def at(tx: Transaction, challenge_id: int, user_id: int) -> Attempt | None:
    row = await tx.row(f"{_SELECT} WHERE challenge_id = ? AND user_id = ?", challenge_id, user_id)
    return _attempt(row) if row else None


async def latest(tx: Transaction, server_id: int, user_id: int) -> Attempt | None:
    row = await tx.row(
        f"{_SELECT} WHERE server_id = ? AND user_id = ? ORDER BY number DESC LIMIT 1",
        *(server_id, user_id),
    )
    return _attempt(row) if row else None


async def add(tx: Transaction, game_id: int, challenge_id: int, user_id: int) -> None:
    await tx.run(
        "INSERT INTO attempts (game_id, challenge_id, user_id) VALUES (?, ?, ?)",
        *(game_id, challenge_id, user_id),
    )


async def save(tx: Transaction, attempt: Attempt) -> None:
    await tx.run(
        """UPDATE attempts SET cleared = ?, assists = ?, seconds = ?, points = ?,
                               sent = ?, hidden = ?, shared = ?
           WHERE game_id = ?""",
        *attempt.result,
        *(attempt.points, attempt.sent, attempt.hidden, attempt.shared, attempt.game_id),
    )
