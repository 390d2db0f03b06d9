"""What a player has gathered in one server: a name, a streak, podiums and points."""

from typing import NamedTuple

from bot.storage.challenges import Challenge
from bot.storage.database import Transaction

PODIUM = 3


class Honours(NamedTuple):
    streak: int
    podiums: int


async def set_name(tx: Transaction, server_id: int, user_id: int, name: str) -> None:
    await tx.run(
        """INSERT INTO members (server_id, user_id, name) VALUES (?, ?, ?)
           ON CONFLICT DO UPDATE SET name = excluded.name""",
        *(server_id, user_id, name),
    )


async def extend_streak(tx: Transaction, challenge: Challenge, user_id: int) -> None:
    number = challenge.number
    await tx.run(
        """UPDATE members SET streak = CASE WHEN streak_number = ? THEN streak + 1 ELSE 1 END,
                              streak_number = ?
           WHERE server_id = ? AND user_id = ? AND streak_number < ?""",
        *(number - 1, number, challenge.server_id, user_id, number),
    )
    await tx.run(
        """UPDATE members SET best_streak = streak
           WHERE server_id = ? AND user_id = ? AND streak > best_streak""",
        *(challenge.server_id, user_id),
    )


async def best_streak(tx: Transaction, server_id: int, user_id: int) -> int:
    sql = "SELECT coalesce(max(best_streak), 0) FROM members WHERE server_id = ? AND user_id = ?"
    return await tx.number(sql, server_id, user_id)


async def carry_streaks(tx: Transaction, over: Challenge) -> None:
    await tx.run(
        "UPDATE members SET streak_number = ? WHERE server_id = ? AND streak_number = ?",
        *(over.number, over.server_id, over.number - 1),
    )


async def add_points(
    tx: Transaction,
    server_id: int,
    user_id: int,
    span: str,
    points: int,
    assists: int = 0,
    seconds: int = 0,
) -> None:
    await tx.run(
        """INSERT INTO totals (server_id, user_id, span, points, assists, seconds)
           VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (server_id, user_id, span) DO UPDATE SET
               points = totals.points + excluded.points,
               assists = totals.assists + excluded.assists,
               seconds = totals.seconds + excluded.seconds""",
        *(server_id, user_id, span, points, assists, seconds),
    )


async def award_podiums(tx: Transaction, challenge: Challenge, change: int = 1) -> None:
    """With a change of -1, it takes them back."""
    await tx.run(
        """UPDATE members SET podiums = podiums + ? WHERE server_id = ? AND user_id IN (
               SELECT user_id FROM (
                   SELECT user_id,
                       rank() OVER (ORDER BY points DESC, cleared DESC, assists, seconds) AS place
                   FROM (SELECT * FROM attempts WHERE challenge_id = ? AND hidden = 0
                         AND cleared > 0
                         ORDER BY points DESC, cleared DESC, assists, seconds LIMIT 100) AS best
               ) AS ranked WHERE place <= ?)""",
        *(change, challenge.server_id, challenge.id, PODIUM),
    )


async def names(tx: Transaction, server_id: int) -> dict[int, str]:
    rows = await tx.rows("SELECT user_id, name FROM members WHERE server_id = ?", server_id)
    return {row["user_id"]: row["name"] for row in rows}


async def honours(tx: Transaction, user_id: int, server_id: int | None, now: float) -> Honours:
    """With no server: the longest live streak anywhere, and all podiums.

    A streak lives until a challenge after its end has run its full time.
    """
    (row,) = await tx.rows(
        """SELECT total(podiums), max(streak * NOT EXISTS (
               SELECT 1 FROM challenges
               WHERE server_id = m.server_id AND number = m.streak_number + 1 AND closes_at <= ?
               AND shortened = 0))
           FROM members m WHERE user_id = ? AND server_id = coalesce(?, server_id)""",
        *(now, user_id, server_id),
    )
    return Honours(streak=row[1] or 0, podiums=int(row[0]))
