"""Challenges, and the state of their posts. A challenge is one day of a league's daily."""

from dataclasses import dataclass
from datetime import date
from math import inf

from bot.rules.cards import Cards, read_cards, write_cards
from bot.rules.grades import Grade
from bot.rules.variants import VARIANTS, Variant
from bot.storage import sets
from bot.storage.games import grade_in
from bot.storage.identity import new_id
from bot.storage.transactions import Row, Transaction

_SELECT = "SELECT * FROM challenges c LEFT JOIN puzzle_sets USING (set_id)"


@dataclass(frozen=True)
class Challenge:
    id: int
    server_id: int
    number: int
    day: date
    variant: Variant
    deal: int
    deck: Cards
    closes_at: float
    posted: bool
    channel_id: int | None
    message_id: int | None
    stale: int = 0
    """How many changes the post did not show yet when this row was read. 0 means up to date."""
    opened_at: float = 0
    shortened: bool = False
    sends: int = 0
    grade: Grade | None = None
    ping_failed: bool = False
    puzzles: tuple[str, ...] = ()
    """The starting position of each puzzle of a Five. A daily has either puzzles or a deck."""
    rungs: tuple[int, ...] = ()
    """The rung of each of those puzzles."""
    set_id: int | None = None
    hardest: int | None = None
    """Once the daily has closed, the index of the puzzle that most players missed."""
    in_words: bool = False
    """The post has no picture, because the server did not allow one."""

    def is_open(self, moment: float) -> bool:
        return moment < self.closes_at


def challenge_in(row: Row) -> Challenge:
    return Challenge(
        id=row["id"],
        server_id=row["server_id"],
        number=row["number"],
        day=date.fromisoformat(row["day"]),
        variant=VARIANTS[row["variant"]],
        deal=int(row["deal"]),
        deck=read_cards(row["deck"]),
        closes_at=row["closes_at"],
        posted=bool(row["posted"]),
        channel_id=row["channel_id"],
        message_id=row["message_id"],
        stale=row["stale"],
        opened_at=row["opened_at"],
        shortened=bool(row["shortened"]),
        sends=row["sends"],
        grade=grade_in(row),
        ping_failed=bool(row["ping_failed"]),
        puzzles=sets.read_starts(row["starts"]),
        rungs=sets.read_rungs(row["rungs"]),
        set_id=row["set_id"],
        hardest=row["hardest"],
        in_words=bool(row["in_words"]),
    )


async def by_id(tx: Transaction, challenge_id: int) -> Challenge | None:
    row = await tx.row(f"{_SELECT} WHERE id = $1", challenge_id)
    return challenge_in(row) if row else None


async def of_set(tx: Transaction, set_id: int) -> Challenge:
    (row,) = await tx.rows(f"{_SELECT} WHERE set_id = $1", set_id)
    return challenge_in(row)


async def latest(tx: Transaction, server_id: int) -> Challenge | None:
    row = await tx.row(f"{_SELECT} WHERE server_id = $1 ORDER BY number DESC LIMIT 1", server_id)
    return challenge_in(row) if row else None


async def numbered(tx: Transaction, server_id: int, number: int) -> Challenge | None:
    sql = f"{_SELECT} WHERE server_id = $1 AND number = $2"
    row = await tx.row(sql, server_id, number)
    return challenge_in(row) if row else None


async def before(tx: Transaction, challenge: Challenge) -> Challenge | None:
    return await numbered(tx, challenge.server_id, challenge.number - 1)


async def after(tx: Transaction, challenge: Challenge) -> Challenge | None:
    return await numbered(tx, challenge.server_id, challenge.number + 1)


async def opened_after(tx: Transaction, server_id: int, moment: float) -> list[Challenge]:
    sql = f"{_SELECT} WHERE server_id = $1 AND opened_at > $2"
    return [challenge_in(row) for row in await tx.rows(sql, server_id, moment)]


async def open_between(tx: Transaction, start: float, end: float) -> list[Challenge]:
    sql = f"{_SELECT} WHERE closes_at > $1 AND opened_at <= $2"
    return [challenge_in(row) for row in await tx.rows(sql, start, end)]


async def excuse(tx: Transaction, challenge_ids: list[int]) -> None:
    """Mark these challenges as `shortened`, so that missing them breaks no streak."""
    sql = "UPDATE challenges SET shortened = 1 WHERE id = $1"
    await tx.run_each(sql, [(each,) for each in challenge_ids])


async def add(
    tx: Transaction,
    server_id: int,
    number: int,
    day: date,
    variant: Variant,
    deal: int,
    deck: Cards,
    closes_at: float,
    opened_at: float = 0,
    shortened: bool = False,
    grade: Grade | None = None,
    puzzles: tuple[str, ...] = (),
    rungs: tuple[int, ...] = sets.FIRST_RUNGS,
) -> Challenge:
    challenge_id = await new_id(tx, "challenges", opened_at)
    if set_id := challenge_id if puzzles else None:
        await sets.add(tx, set_id, server_id, puzzles, rungs)
    await tx.insert(
        "challenges",
        id=challenge_id,
        server_id=server_id,
        number=number,
        day=day.isoformat(),
        variant=variant.key,
        deal=str(deal),
        deck=write_cards(deck),
        closes_at=closes_at,
        opened_at=opened_at,
        shortened=shortened,
        grade=grade,
        set_id=set_id,
    )
    (row,) = await tx.rows(f"{_SELECT} WHERE id = $1", challenge_id)
    added = challenge_in(row)
    await tx.update("challenges", id=added.id, streak_before=await days_in_a_row(tx, added))
    return added


async def drop_if_unseen(tx: Transaction, challenge_id: int) -> bool:
    """Delete a challenge if nobody has opened it and it was never posted. True if deleted."""
    sql = """DELETE FROM challenges WHERE id = $1 AND sends = 0
             AND NOT EXISTS (SELECT 1 FROM attempts WHERE challenge_id = $1)
             AND NOT EXISTS (SELECT 1 FROM spent WHERE challenge_id = $1) RETURNING set_id"""
    if dropped := await tx.row(sql, challenge_id):
        await tx.run("DELETE FROM puzzle_sets WHERE set_id = $1", dropped["set_id"])
    return dropped is not None


async def set_closing(
    tx: Transaction, challenge_id: int, closes_at: float, whole_at: float = inf
) -> None:
    """Change when a challenge closes.

    A closing before the one that was first planned marks the challenge as `shortened`, so that
    missing it breaks no streak. A closing at or after `whole_at` always counts as a full day.
    """
    planned = "coalesce(planned_close, CASE WHEN shortened = 0 THEN closes_at END)"
    await tx.run(
        f"""UPDATE challenges SET closes_at = $1, stale = stale + 1, planned_close = {planned},
                shortened = CASE WHEN $2 = 1 OR $1 >= {planned} THEN 0 ELSE 1 END
            WHERE id = $3""",
        *(closes_at, closes_at >= whole_at, challenge_id),
    )


async def set_day(tx: Transaction, challenge_id: int, day: date) -> None:
    await tx.run("UPDATE challenges SET day = $1 WHERE id = $2", day.isoformat(), challenge_id)


async def close_all(tx: Transaction, server_id: int, now: float) -> None:
    await tx.run(
        """UPDATE challenges SET closes_at = $1, opened_at = 0, stale = stale + 1, shortened = 1
           WHERE server_id = $2 AND closes_at > $3""",
        *(now, server_id, now),
    )


async def set_post(
    tx: Transaction,
    challenge_id: int,
    channel_id: int | None,
    message_id: int | None,
    posted: bool = True,
) -> None:
    await tx.run(
        """UPDATE challenges SET posted = $1, sends = sends + $2, channel_id = $3, message_id = $4
           WHERE id = $5""",
        *(posted, posted, channel_id, message_id, challenge_id),
    )


async def set_ping_failed(tx: Transaction, challenge_id: int, failed: bool) -> None:
    await tx.run("UPDATE challenges SET ping_failed = $1 WHERE id = $2", failed, challenge_id)


async def set_in_words(tx: Transaction, challenge_id: int, in_words: bool) -> None:
    await tx.update("challenges", id=challenge_id, in_words=in_words)


async def set_hardest(tx: Transaction, challenge_id: int, place: int | None) -> None:
    await tx.update("challenges", id=challenge_id, hardest=place)


async def days_in_a_row(tx: Transaction, today: Challenge) -> int:
    """The server's streak: the number of dailies in a row, up to `today`, in which someone scored.

    A daily without a score does not break the streak if it was cut short, or if it is `today`,
    which may still be open. Each daily stores the streak with which it opened, so the count need
    go back only to the daily before `today`.
    """
    scored = (
        "EXISTS (SELECT 1 FROM attempts WHERE challenge_id = c.id AND hidden = 0 AND points > 0)"
    )
    key = (today.server_id, today.number)
    known = await tx.row(
        """SELECT number, streak_before FROM challenges WHERE server_id = $1 AND number < $2
           AND streak_before IS NOT NULL ORDER BY number DESC LIMIT 1""",
        *key,
    )
    first, days = known or (0, 0)
    since = f"""SELECT number, shortened, {scored} FROM challenges c
                WHERE server_id = $1 AND number BETWEEN $3 AND $2 ORDER BY number"""
    for number, shortened, has_a_score in await tx.rows(since, *key, first):
        if has_a_score:
            days += 1
        elif not shortened and number < today.number:
            days = 0
    return int(days)


async def recount_streak(tx: Transaction, changed: Challenge) -> None:
    """Drop the stored streaks that rest on a daily whose results have changed."""
    sql = "UPDATE challenges SET streak_before = NULL WHERE server_id = $1 AND number > $2"
    await tx.run(sql, changed.server_id, changed.number)


async def forget_post(tx: Transaction, challenge: Challenge) -> None:
    await tx.run(
        """UPDATE challenges SET channel_id = NULL, message_id = NULL
           WHERE id = $1 AND message_id = $2""",
        *(challenge.id, challenge.message_id),
    )


async def set_stale(tx: Transaction, challenge_id: int, stale: bool = True) -> None:
    await tx.run(
        "UPDATE challenges SET stale = (stale + 1) * $1 WHERE id = $2", stale, challenge_id
    )


async def set_latest_stale(tx: Transaction, server_id: int) -> None:
    await tx.run(
        """UPDATE challenges SET stale = stale + 1 WHERE id = (
               SELECT id FROM challenges WHERE server_id = $1 ORDER BY number DESC LIMIT 1)""",
        server_id,
    )


async def one_of_each_format(
    tx: Transaction, server_id: int, first: date, last: date
) -> list[Challenge]:
    """At most two challenges from `first` to `last`: one whole deal and one set of puzzles."""
    rows = await tx.rows(
        f"""{_SELECT} WHERE id IN (
                SELECT max(id) FROM challenges WHERE server_id = $1 AND day BETWEEN $2 AND $3
                GROUP BY set_id IS NULL)""",
        *(server_id, first.isoformat(), last.isoformat()),
    )
    return [challenge_in(row) for row in rows]


async def amend(tx: Transaction, server_id: int, number: int, day: date, moment: float) -> None:
    """Mark as stale the post of the first challenge that is at or after both `number` and `day`.

    `moment` is stored so that `with_stale_posts` finds the post however long ago it closed.
    """
    await tx.run(
        """UPDATE challenges SET stale = stale + 1, amended_at = $4 WHERE id = (
               SELECT id FROM challenges WHERE server_id = $1 AND number >= $2 AND day >= $3
               ORDER BY number LIMIT 1)""",
        *(server_id, number, day.isoformat(), moment),
    )


async def catch_up(tx: Transaction, challenge: Challenge) -> None:
    """Mark the post as up to date, unless something has changed since `challenge` was read."""
    sql = "UPDATE challenges SET stale = 0 WHERE id = $1 AND stale = $2"
    await tx.run(sql, challenge.id, challenge.stale)


async def with_stale_posts(tx: Transaction, closing_after: float) -> list[Challenge]:
    """The challenges whose posts need an edit, oldest first.

    A challenge is included only if it closes, or was amended, after `closing_after`.
    """
    rows = await tx.rows(
        f"""{_SELECT} WHERE stale > 0 AND message_id IS NOT NULL
           AND (closes_at > $1 OR amended_at > $1)
           AND (SELECT left_at FROM servers WHERE id = c.server_id) IS NULL ORDER BY number""",
        closing_after,
    )
    return [challenge_in(row) for row in rows]
