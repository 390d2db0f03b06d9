"""What a player has gathered in one server: a name, a streak, podiums and points."""

from typing import NamedTuple

from bot.storage import challenges
from bot.storage.challenges import Challenge
from bot.storage.identity import mark_of
from bot.storage.transactions import Transaction

PODIUM = 3
_DAYS_FOR_A_SPARE = 7
_ARRIVAL = "(SELECT coalesce(max(arrival), 0) + 1 FROM members WHERE server_id = $1 AND name = $3)"
"""Puts a member after the others who have their name, so that they are the one shown with (2)."""


class Honours(NamedTuple):
    streak: int
    podiums: int


async def set_name(tx: Transaction, server_id: int, user_id: int, name: str) -> None:
    await tx.run(
        f"""INSERT INTO members (server_id, user_id, name, arrival) VALUES ($1, $2, $3, {_ARRIVAL})
           ON CONFLICT (server_id, user_id) DO UPDATE SET name = excluded.name""",
        *(server_id, user_id, name),
    )


async def rename(tx: Transaction, server_id: int, user_id: int, name: str) -> None:
    """Give a player their new name in all of this server's tables, and in its open post."""
    key = (server_id, user_id, name)
    outdated = "WHERE server_id = $1 AND user_id = $2 AND name != $3"
    await tx.run(f"UPDATE climbers SET name = $3 {outdated}", *key)
    renaming = f"UPDATE members SET name = $3, arrival = {_ARRIVAL} {outdated} RETURNING name"
    if await tx.row(renaming, *key):
        await challenges.set_latest_stale(tx, server_id)


async def bar_on(tx: Transaction, server_id: int, user_id: int) -> int | None:
    """The id of the admin's removal that hides this player's future results too, if any."""
    sql = "SELECT removal FROM bars WHERE server_id = $1 AND mark = $2"
    row = await tx.row(sql, server_id, mark_of(server_id, user_id))
    return row["removal"] if row else None


async def set_bar(tx: Transaction, server_id: int, user_id: int, removal: int | None) -> None:
    key = (server_id, mark_of(server_id, user_id))
    await tx.run("DELETE FROM bars WHERE server_id = $1 AND mark = $2", *key)
    if removal is not None:
        await tx.run("INSERT INTO bars VALUES ($1, $2, $3)", *key, removal)
    sql = "UPDATE climbers SET hidden = $1 WHERE server_id = $2 AND user_id = $3"
    await tx.run(sql, removal is not None, server_id, user_id)


async def extend_streak(tx: Transaction, challenge: Challenge, user_id: int) -> None:
    number = challenge.number
    await tx.run(
        """UPDATE members SET streak = CASE WHEN streak_number = $1 THEN streak + 1 ELSE 1 END,
                              streak_number = $2
           WHERE server_id = $3 AND user_id = $4 AND streak_number < $5""",
        *(number - 1, number, challenge.server_id, user_id, number),
    )
    await tx.run(
        """UPDATE members SET spare = CASE WHEN streak = 1 THEN 0 ELSE 1 END
           WHERE server_id = $1 AND user_id = $2 AND (streak = 1 OR streak % $3 = 0)""",
        *(challenge.server_id, user_id, _DAYS_FOR_A_SPARE),
    )
    await tx.run(
        """UPDATE members SET best_streak = streak
           WHERE server_id = $1 AND user_id = $2 AND streak > best_streak""",
        *(challenge.server_id, user_id),
    )
    await tx.run(
        """UPDATE attempts SET streak = (
               SELECT streak FROM members WHERE server_id = $1 AND user_id = $2)
           WHERE challenge_id = $3 AND user_id = $2""",
        *(challenge.server_id, user_id, challenge.id),
    )


async def best_streak(tx: Transaction, server_id: int, user_id: int) -> int:
    sql = "SELECT coalesce(max(best_streak), 0) FROM members WHERE server_id = $1 AND user_id = $2"
    return await tx.number(sql, server_id, user_id)


async def carry_streaks(tx: Transaction, over: Challenge) -> None:
    await tx.run(
        "UPDATE members SET streak_number = $1 WHERE server_id = $2 AND streak_number = $3",
        *(over.number, over.server_id, over.number - 1),
    )


async def spend_spares(tx: Transaction, missed: Challenge) -> None:
    """Save the streaks of players who earned no point in `missed` but hold a spare day.

    A player earns a spare day on every seventh day of a streak, and this uses it up.
    """
    await tx.run(
        """UPDATE members SET streak_number = $1, spare = 0
           WHERE server_id = $2 AND streak_number = $3 AND spare = 1""",
        *(missed.number, missed.server_id, missed.number - 1),
    )


async def has_a_spare(tx: Transaction, server_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM members WHERE server_id = $1 AND user_id = $2 AND spare = 1"
    return await tx.row(sql, server_id, user_id) is not None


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
           VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (server_id, user_id, span) DO UPDATE SET
               points = totals.points + excluded.points,
               assists = totals.assists + excluded.assists,
               seconds = totals.seconds + excluded.seconds""",
        *(server_id, user_id, span, points, assists, seconds),
    )


async def award_podiums(tx: Transaction, challenge: Challenge) -> None:
    """Credit a podium to the players in a daily's first three places.

    The daily's earlier podiums are taken back first, so call this again if its results change.
    """
    count = """UPDATE members SET podiums = podiums + $3 WHERE server_id = $1 AND user_id IN (
                   SELECT user_id FROM attempts WHERE challenge_id = $2 AND podium = 1)"""
    await tx.run(count, challenge.server_id, challenge.id, -1)
    await tx.run(
        "UPDATE attempts SET podium = 0 WHERE challenge_id = $1 AND podium = 1", challenge.id
    )
    await tx.run(
        """UPDATE attempts SET podium = 1 WHERE game_id IN (
               SELECT game_id FROM (
                   SELECT game_id,
                       rank() OVER (ORDER BY points DESC, cleared DESC, assists, seconds) AS place
                   FROM attempts WHERE challenge_id = $1 AND hidden = 0 AND points > 0
               ) AS ranked WHERE place <= $2)""",
        *(challenge.id, PODIUM),
    )
    await tx.run(count, challenge.server_id, challenge.id, 1)


async def names(tx: Transaction, server_id: int) -> dict[int, str]:
    """The name of each player in the server's daily or ladder standings, by user id."""
    return {
        user_id: name
        for table in ("climbers", "members")
        for user_id, name in await tx.rows(
            f"SELECT user_id, name FROM {table} WHERE server_id = $1", server_id
        )
    }


async def honours(tx: Transaction, user_id: int, server_id: int | None, now: float) -> Honours:
    """A player's current streak and podiums in a server.

    With no server, the streak is their longest current one anywhere, and the podiums are summed. A
    streak counts as broken once the next challenge has closed without a point from the player,
    unless that challenge was cut short or the player holds a spare day.
    """
    (row,) = await tx.rows(
        """SELECT coalesce(sum(podiums), 0), max(CASE WHEN spare = 0 AND EXISTS (
               SELECT 1 FROM challenges WHERE server_id = m.server_id
               AND number = m.streak_number + 1 AND closes_at <= $1 AND shortened = 0
           ) THEN 0 ELSE streak END)
           FROM members m WHERE user_id = $2 AND server_id = coalesce($3, server_id)""",
        *(now, user_id, server_id),
    )
    return Honours(streak=row[1] or 0, podiums=int(row[0]))
