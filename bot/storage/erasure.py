"""Deleting a player's data on request, and other data once it has expired."""

from bot.storage import tallies
from bot.storage.challenges import Challenge
from bot.storage.contests import Contest
from bot.storage.identity import mark_of
from bot.storage.transactions import Transaction

_PERSONAL_TABLES = (
    "games",
    "members",
    "preferences",
    "seats",
    "party_scores",
    "contestants",
    "lanes",
    "languages",
    "party_records",
    "climbers",
    "tips",
)
"""Attempts, runs, totals and climbs are deleted with these, by their foreign keys."""


async def erase_user(tx: Transaction, user_id: int, now: float) -> None:
    for table, column in (("members", "server_id"), ("seats", "party_id")):
        sql = f"SELECT {column} FROM {table} WHERE user_id = $1 ORDER BY {column}"
        for (key,) in await tx.rows(sql, user_id):
            await tx.lock(key)
    still_open = await tx.rows(
        """UPDATE challenges SET stale = stale + 1  -- Their posts may show the name.
           WHERE closes_at > $1 AND server_id IN (SELECT server_id FROM members WHERE user_id = $2)
           RETURNING id, deal""",
        *(now, user_id),
    )
    for challenge_id, deal in still_open:
        await tx.run(
            """INSERT INTO spent SELECT challenge_id, $1 FROM attempts
               WHERE challenge_id = $2 AND user_id = $3""",
            *(mark_of(deal, user_id), challenge_id, user_id),
        )
    await tallies.take_out(tx, user_id)
    entered = await tx.rows(
        """SELECT id, deal FROM contests JOIN contestants ON id = contest_id
           WHERE closes_at > $1 AND user_id = $2""",
        *(now, user_id),
    )
    await tx.run_each(
        "INSERT INTO spent_in_contests VALUES ($1, $2)",
        [(contest_id, mark_of(deal, user_id)) for contest_id, deal in entered],
    )
    for table in _PERSONAL_TABLES:
        await tx.run(f"DELETE FROM {table} WHERE user_id = $1", user_id)


async def holds_user(tx: Transaction, user_id: int) -> bool:
    for table in _PERSONAL_TABLES:
        if await tx.row(f"SELECT 1 FROM {table} WHERE user_id = $1 LIMIT 1", user_id):
            return True
    return False


async def is_spent(tx: Transaction, challenge: Challenge, user_id: int) -> bool:
    sql = "SELECT 1 FROM spent WHERE challenge_id = $1 AND mark = $2"
    return await tx.row(sql, challenge.id, mark_of(challenge.deal, user_id)) is not None


async def is_spent_in(tx: Transaction, contest: Contest, user_id: int) -> bool:
    sql = "SELECT 1 FROM spent_in_contests WHERE contest_id = $1 AND mark = $2"
    return await tx.row(sql, contest.id, mark_of(contest.terms.deal, user_id)) is not None


async def erase_old_marks(tx: Transaction, now: float) -> None:
    await tx.run(
        """DELETE FROM spent_in_contests
           WHERE (SELECT closes_at FROM contests WHERE id = contest_id) <= $1""",
        now,
    )
    await tx.run(
        "DELETE FROM spent WHERE (SELECT closes_at FROM challenges WHERE id = challenge_id) <= $1",
        now,
    )


async def erase_old_parties(tx: Transaction, touched_before: float) -> None:
    await tx.run("DELETE FROM parties WHERE touched_at <= $1", touched_before)


async def erase_old_climbers(tx: Transaction, seen_before: float) -> None:
    await tx.run("DELETE FROM climbers WHERE seen_at <= $1", seen_before)


async def erase_old_contests(tx: Transaction, closed_before: float) -> None:
    for table in ("games", "lanes"):
        await tx.run(
            f"""DELETE FROM {table} WHERE id IN (
                    SELECT game_id FROM contestants JOIN contests c ON c.id = contest_id
                    WHERE closes_at <= $1 AND challenger = 0)""",
            closed_before,
        )
    await tx.run("DELETE FROM contests WHERE closes_at <= $1", closed_before)


async def erase_a_server(tx: Transaction, left_before: float) -> bool:
    """Erase one server that removed the bot by `left_before`. False if there is none."""
    if server := await tx.row("SELECT id FROM servers WHERE left_at <= $1 LIMIT 1", left_before):
        for games in (
            "runs JOIN puzzle_sets USING (set_id) WHERE league_id = $1",
            "attempts JOIN challenges c ON c.id = challenge_id WHERE server_id = $1",
        ):
            await tx.run(
                f"DELETE FROM games WHERE id IN (SELECT game_id FROM {games})", server["id"]
            )
        await tx.run("DELETE FROM servers WHERE id = $1", server["id"])
    return server is not None
