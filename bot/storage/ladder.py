"""The ladder: each player's rated puzzles (climbs), and each server's list of climbers."""

from typing import Literal, NamedTuple

from bot.storage import members
from bot.storage.standings import Line, Table
from bot.storage.transactions import Row, Transaction

Lesson = Literal["knots", "courts", "circles"]


class Climb(NamedTuple):
    game_id: int
    user_id: int
    number: int
    rating: int
    """The player's rating before this puzzle."""
    change: int | None = None
    lesson: Lesson | None = None

    @property
    def new_rating(self) -> int:
        return self.rating + (self.change or 0)

    @property
    def reviewable(self) -> bool:
        return self.change is not None


def _climb(row: Row | None) -> Climb | None:
    return Climb(**{name: row[name] for name in Climb._fields}) if row else None


async def of_game(tx: Transaction, game_id: int) -> Climb | None:
    return _climb(await tx.row("SELECT * FROM climbs WHERE game_id = $1", game_id))


async def latest(tx: Transaction, user_id: int) -> Climb | None:
    sql = "SELECT * FROM climbs WHERE user_id = $1 ORDER BY number DESC LIMIT 1"
    return _climb(await tx.row(sql, user_id))


async def has_had(tx: Transaction, user_id: int, lesson: Lesson) -> bool:
    sql = "SELECT 1 FROM climbs WHERE user_id = $1 AND lesson = $2 LIMIT 1"
    return await tx.row(sql, user_id, lesson) is not None


async def ratings(tx: Transaction, user_id: int) -> list[int]:
    """The player's rating after each puzzle that has ended, oldest first."""
    sql = "SELECT rating + change FROM climbs WHERE user_id = $1 AND change IS NOT NULL"
    return [rating for (rating,) in await tx.rows(f"{sql} ORDER BY number", user_id)]


async def solved(tx: Transaction, user_id: int) -> int:
    sql = "SELECT count(*) FROM climbs c JOIN games ON id = game_id WHERE c.user_id = $1"
    return await tx.number(f"{sql} AND outcome = 'won'", user_id)


async def add(tx: Transaction, climb: Climb) -> None:
    await tx.insert("climbs", **climb._asdict())


async def save_change(tx: Transaction, climb: Climb) -> None:
    await tx.run("UPDATE climbs SET change = $1 WHERE game_id = $2", climb.change, climb.game_id)
    sql = "UPDATE climbers SET rating = $1 WHERE user_id = $2"
    await tx.run(sql, climb.new_rating, climb.user_id)


async def visit(tx: Transaction, server_id: int, name: str, climb: Climb, now: float) -> None:
    await tx.run(
        """INSERT INTO climbers (server_id, user_id, name, rating, seen_at, hidden)
           VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (user_id, server_id)
           DO UPDATE SET name = excluded.name, seen_at = excluded.seen_at""",
        *(server_id, climb.user_id, name, climb.new_rating, now),
        await members.bar_on(tx, server_id, climb.user_id) is not None,
    )


async def standings(tx: Transaction, server_id: int, since: float, top: int, asker: int) -> Table:
    rows = await tx.rows(
        """SELECT * FROM (
               SELECT user_id, name, rating, count(*) OVER () AS players,
                      rank() OVER (ORDER BY rating DESC) AS place,
                      rank() OVER (PARTITION BY name ORDER BY user_id) AS namesake,
                      row_number() OVER (ORDER BY rating DESC, user_id) AS line
               FROM climbers WHERE server_id = $1 AND seen_at > $2 AND hidden = 0
           ) AS ranked WHERE line <= $3 OR user_id = $4 ORDER BY line""",
        *(server_id, since, top, asker),
    )
    lines = [
        Line(row["place"], row["user_id"], row["name"], row["rating"], namesake=row["namesake"])
        for row in rows
    ]
    return Table(lines, rows[0]["players"] if rows else 0)
