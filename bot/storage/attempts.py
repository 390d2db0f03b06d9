"""Attempts: each player's one result at a challenge, which is one day of the daily."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.storage.challenges import Challenge, challenge_in
from bot.storage.tallies import Solvers
from bot.storage.transactions import Row, Transaction

_SELECT = """SELECT * FROM attempts JOIN challenges ON id = challenge_id
             LEFT JOIN puzzle_sets USING (set_id)"""


class Result(NamedTuple):
    cleared: int
    assists: int
    seconds: int


NO_RESULT = Result(0, 0, 0)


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
    try_number: int = 1
    """The number of the try that set `result`. Undoing a move begins a new try."""
    removal: int | None = None
    """The id of the admin's action that hid this attempt. Attempts hidden together share it."""
    marks: str = ""
    """In a Five, a + (solved) or a - (missed) for each puzzle that ended before the daily closed.

    A Five's `result.cleared` counts solved puzzles, not cards.
    """

    @property
    def puzzles_left(self) -> int:
        return len(self.challenge.puzzles) - len(self.marks)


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
        try_number=row["try_number"],
        removal=row["removal"],
        marks=row["marks"],
    )


async def of_game(tx: Transaction, game_id: int) -> Attempt | None:
    """The attempt that a saved game belongs to.

    A Five has a game for each puzzle. Its attempt stores only the first game's id, but any of the
    games finds it.
    """
    first = """SELECT first.game_id FROM runs own JOIN runs first USING (set_id, user_id, replay)
               WHERE own.game_id = $1 AND first.place = 0"""
    row = await tx.row(f"{_SELECT} WHERE game_id = coalesce(({first}), $1)", game_id)
    return _attempt(row) if row else None


async def at(tx: Transaction, challenge_id: int, user_id: int) -> Attempt | None:
    row = await tx.row(f"{_SELECT} WHERE challenge_id = $1 AND user_id = $2", challenge_id, user_id)
    return _attempt(row) if row else None


async def latest(tx: Transaction, server_id: int, user_id: int) -> Attempt | None:
    row = await tx.row(
        f"{_SELECT} WHERE server_id = $1 AND user_id = $2 ORDER BY number DESC LIMIT 1",
        *(server_id, user_id),
    )
    return _attempt(row) if row else None


async def latest_closed(
    tx: Transaction, server_id: int, user_id: int, now: float
) -> Attempt | None:
    row = await tx.row(
        f"""{_SELECT} WHERE server_id = $1 AND user_id = $2 AND closes_at <= $3
            ORDER BY number DESC LIMIT 1""",
        *(server_id, user_id, now),
    )
    return _attempt(row) if row else None


async def all_of(
    tx: Transaction, server_id: int, user_id: int, *, hidden: bool = False
) -> list[Attempt]:
    """The player's visible attempts in a server, or only the `hidden` ones, oldest first."""
    sql = f"{_SELECT} WHERE server_id = $1 AND user_id = $2 AND hidden = $3 ORDER BY number"
    return [_attempt(row) for row in await tx.rows(sql, server_id, user_id, hidden)]


async def all_at(tx: Transaction, challenge_id: int) -> list[Attempt]:
    return [_attempt(row) for row in await tx.rows(f"{_SELECT} WHERE id = $1", challenge_id)]


async def counts_since(tx: Transaction, server_id: int, first: date) -> dict[date, int]:
    rows = await tx.rows(
        """SELECT day, count(*) FROM attempts JOIN challenges ON id = challenge_id
           WHERE server_id = $1 AND day >= $2 AND hidden = 0 GROUP BY day""",
        *(server_id, first.isoformat()),
    )
    return {date.fromisoformat(day): count for day, count in rows}


async def fastest_other_win(tx: Transaction, attempt: Attempt) -> int | None:
    """The seconds of the player's fastest earlier win in the same server, variant and grade."""
    challenge = attempt.challenge
    (row,) = await tx.rows(
        """SELECT min(seconds) FROM attempts JOIN challenges ON id = challenge_id
           WHERE user_id = $1 AND server_id = $2 AND number < $3 AND variant = $4
           AND coalesce(grade, '') = $5 AND cleared >= $6 AND hidden = 0""",
        *(attempt.user_id, challenge.server_id, challenge.number, challenge.variant.key),
        *(challenge.grade or "", challenge.variant.goal),
    )
    return None if row[0] is None else int(row[0])


async def wins_by_try(tx: Transaction, challenge: Challenge) -> dict[int, int]:
    rows = await tx.rows(
        """SELECT try_number, count(*) FROM attempts
           WHERE challenge_id = $1 AND hidden = 0 AND cleared >= $2 GROUP BY try_number""",
        *(challenge.id, challenge.variant.goal),
    )
    return {row[0]: row[1] for row in rows}


class Marks(Counter[str]):
    """How many players have each string of marks, such as "++-" (solved, solved, missed)."""

    def solvers(self, place: int) -> Solvers:
        ended = {marks: players for marks, players in self.items() if len(marks) > place}
        solved = sum(players for marks, players in ended.items() if marks[place] == "+")
        return Solvers(solved, sum(ended.values()))

    @property
    def hardest(self) -> int | None:
        """The place of the puzzle that most players missed, or the later one on a tie."""
        places = range(max(map(len, self), default=0))
        counts = {place: self.solvers(place) for place in reversed(places)}
        return max(
            counts, key=lambda place: counts[place].ended - counts[place].solved, default=None
        )


async def marks_at(tx: Transaction, challenge_id: int) -> Marks:
    """Count the marks of the players who have ended a puzzle. Hidden results are left out."""
    rows = await tx.rows(
        """SELECT marks, count(*) FROM attempts WHERE challenge_id = $1 AND hidden = 0
           AND marks != '' GROUP BY marks""",
        challenge_id,
    )
    return Marks({row[0]: row[1] for row in rows})


async def puzzles_solved(
    tx: Transaction, server_id: int, days: tuple[date, date], user_ids: tuple[int, int]
) -> dict[int, int]:
    """How many puzzles each player solved in the server's Fives.

    `days` and `user_ids` each give the first and the last of a range, both included.
    """
    rows = await tx.rows(
        """SELECT user_id, sum(cleared) FROM attempts JOIN challenges ON id = challenge_id
           WHERE server_id = $1 AND day BETWEEN $2 AND $3 AND user_id BETWEEN $4 AND $5
           AND hidden = 0 AND marks != '' GROUP BY user_id""",
        *(server_id, *(day.isoformat() for day in days), *user_ids),
    )
    return {user_id: int(solved) for user_id, solved in rows}


async def add(
    tx: Transaction, game_id: int, challenge_id: int, user_id: int, removal: int | None = None
) -> None:
    await tx.run(
        """INSERT INTO attempts (game_id, challenge_id, user_id, hidden, removal)
           VALUES ($1, $2, $3, $4, $5)""",
        *(game_id, challenge_id, user_id, removal is not None, removal),
    )


async def set_sent(tx: Transaction, game_id: int) -> None:
    await tx.update("attempts", game_id=game_id, sent=True)


async def save(tx: Transaction, attempt: Attempt) -> None:
    await tx.update(
        "attempts",
        game_id=attempt.game_id,
        points=attempt.points,
        sent=attempt.sent,
        hidden=attempt.hidden,
        shared=attempt.shared,
        try_number=attempt.try_number,
        removal=attempt.removal,
        marks=attempt.marks,
        has_result=bool(attempt.marks or attempt.result.cleared),
        **attempt.result._asdict(),
    )
