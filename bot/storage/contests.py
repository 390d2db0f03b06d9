"""Contests, which players call challenges: a deal or a puzzle that a player has set for others."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.grades import Grade
from bot.storage.attempts import NO_RESULT, Result, result_in
from bot.storage.games import Source, grade_in
from bot.storage.identity import new_id
from bot.storage.transactions import Row, Transaction

NAMESAKE = """(SELECT count(*) FROM contestants WHERE contest_id = c.contest_id AND name = c.name
               AND game_id <= c.game_id) AS namesake"""
"""A column for the contestant `c`: 2 if they are the second to enter with their name, and so on."""


@dataclass(frozen=True)
class Terms:
    game: str
    """A variant's key, or "bowling". In bowling, a result's `cleared` holds the score."""
    grade: Grade | None
    deal: int
    source: Source
    start: str | None = None
    """The starting cards, written as in a saved game.

    None for bowling and for contests stored before database version 12, which use `deal` alone.
    """
    rung: int | None = None
    """Only a short puzzle has a rung. Its result has `cleared` = 1 if the puzzle was solved."""
    one_press: bool = False
    """The challenger used One-press pairs, so entrants may too."""


@dataclass(frozen=True)
class Contest:
    id: int
    terms: Terms
    closes_at: float
    posted_at: float
    language: str | None

    def is_open(self, moment: float) -> bool:
        return moment < self.closes_at


@dataclass(frozen=True)
class Contestant:
    contest_id: int
    user_id: int
    name: str
    game_id: int
    challenger: bool = False
    result: Result = NO_RESULT


class Roll(NamedTuple):
    """The players who solved a short puzzle, or those who missed it."""

    names: tuple[str, ...] = ()
    """The names of the first few to finish. `players` counts them all."""
    players: int = 0
    namesakes: tuple[int, ...] = ()
    """For each of those names, 2 if its player is the second to enter with it, and so on."""


def _contestant(row: Row | None) -> Contestant | None:
    if row is None:
        return None
    ids = (row["contest_id"], row["user_id"], row["name"], row["game_id"])
    return Contestant(*ids, bool(row["challenger"]), result_in(row))


async def by_id(tx: Transaction, contest_id: int) -> Contest | None:
    if (row := await tx.row("SELECT * FROM contests WHERE id = $1", contest_id)) is None:
        return None
    deal, source = int(row["deal"]), Source(row["source"])
    terms = Terms(
        row["game"], grade_in(row), deal, source, row["start"], row["rung"], bool(row["one_press"])
    )
    return Contest(contest_id, terms, row["closes_at"], row["posted_at"], row["language"])


async def add(
    tx: Transaction, terms: Terms, now: float, closes_at: float, language: str
) -> Contest:
    contest = Contest(await new_id(tx, "contests", now), terms, closes_at, 0, language)
    await tx.insert(
        "contests",
        id=contest.id,
        game=terms.game,
        grade=terms.grade,
        deal=str(terms.deal),
        source=terms.source,
        start=terms.start,
        rung=terms.rung,
        one_press=terms.one_press,
        closes_at=closes_at,
        posted_at=0,
        language=language,
    )
    return contest


async def set_posted(tx: Transaction, contest_id: int, moment: float) -> None:
    await tx.run("UPDATE contests SET posted_at = $1 WHERE id = $2", moment, contest_id)


async def allow_one_press(tx: Transaction, contest_id: int) -> None:
    await tx.update("contests", id=contest_id, one_press=True)


async def next_above(tx: Transaction, one: Contestant) -> int | None:
    """How many cards the player just above this one has cleared. None if nobody is above."""
    (row,) = await tx.rows(
        """SELECT min(cleared) FROM contestants WHERE contest_id = $1
           AND (cleared > $2 OR cleared = $2 AND (assists, seconds) < ($3, $4))""",
        *(one.contest_id, *one.result),
    )
    return None if row[0] is None else int(row[0])


async def player_of(tx: Transaction, game_id: int) -> Contestant | None:
    return _contestant(await tx.row("SELECT * FROM contestants WHERE game_id = $1", game_id))


async def contestant(tx: Transaction, contest_id: int, user_id: int) -> Contestant | None:
    sql = "SELECT * FROM contestants WHERE contest_id = $1 AND user_id = $2"
    return _contestant(await tx.row(sql, contest_id, user_id))


async def challenger(tx: Transaction, contest_id: int) -> Contestant | None:
    sql = "SELECT * FROM contestants WHERE contest_id = $1 AND challenger = 1"
    return _contestant(await tx.row(sql, contest_id))


async def roll(tx: Transaction, contest: Contest, most_names: int, *, solved: bool) -> Roll:
    """Who solved, or missed, a contest's puzzle before it closed. The challenger is left out."""
    rows = await tx.rows(
        f"""SELECT name, count(*) OVER () AS players, {NAMESAKE}
            FROM contestants c JOIN games ON id = game_id
            WHERE contest_id = $1 AND challenger = 0 AND ended_at < $2
            AND outcome {"=" if solved else "!="} 'won' ORDER BY ended_at, id LIMIT $3""",
        *(contest.id, contest.closes_at, most_names),
    )
    names, namesakes = (tuple(row[key] for row in rows) for key in ("name", "namesake"))
    return Roll(names, rows[0]["players"] if rows else 0, namesakes)


async def save_contestant(tx: Transaction, one: Contestant) -> None:
    await tx.run(
        """INSERT INTO contestants VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
           ON CONFLICT (contest_id, user_id) DO UPDATE SET name = excluded.name,
               cleared = excluded.cleared, assists = excluded.assists,
               seconds = excluded.seconds""",
        *(one.contest_id, one.user_id, one.name, one.game_id, one.challenger, *one.result),
    )
