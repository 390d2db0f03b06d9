"""Contests, which players call challenges: a deal that one of them has set for others."""

from dataclasses import dataclass

from bot.rules.grades import Grade
from bot.storage.attempts import NO_RESULT, Result, result_in
from bot.storage.games import Source, grade_in
from bot.storage.identity import new_id
from bot.storage.transactions import Row, Transaction


@dataclass(frozen=True)
class Terms:
    game: str
    """A variant's key, or bowling's. There a result's `cleared` is the score."""
    grade: Grade | None
    deal: int
    source: Source
    start: str | None = None
    """As a saved game has it. Bowling, and a contest from before version 12, have only `deal`."""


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


def _contestant(row: Row | None) -> Contestant | None:
    if row is None:
        return None
    ids = (row["contest_id"], row["user_id"], row["name"], row["game_id"])
    return Contestant(*ids, bool(row["challenger"]), result_in(row))


async def by_id(tx: Transaction, contest_id: int) -> Contest | None:
    if (row := await tx.row("SELECT * FROM contests WHERE id = $1", contest_id)) is None:
        return None
    terms = Terms(row["game"], grade_in(row), int(row["deal"]), Source(row["source"]), row["start"])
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
        closes_at=closes_at,
        posted_at=0,
        language=language,
    )
    return contest


async def set_posted(tx: Transaction, contest_id: int, moment: float) -> None:
    await tx.run("UPDATE contests SET posted_at = $1 WHERE id = $2", moment, contest_id)


async def player_of(tx: Transaction, game_id: int) -> Contestant | None:
    return _contestant(await tx.row("SELECT * FROM contestants WHERE game_id = $1", game_id))


async def contestant(tx: Transaction, contest_id: int, user_id: int) -> Contestant | None:
    sql = "SELECT * FROM contestants WHERE contest_id = $1 AND user_id = $2"
    return _contestant(await tx.row(sql, contest_id, user_id))


async def challenger(tx: Transaction, contest_id: int) -> Contestant | None:
    sql = "SELECT * FROM contestants WHERE contest_id = $1 AND challenger = 1"
    return _contestant(await tx.row(sql, contest_id))


async def save_contestant(tx: Transaction, one: Contestant) -> None:
    await tx.run(
        """INSERT INTO contestants VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
           ON CONFLICT (contest_id, user_id) DO UPDATE SET name = excluded.name,
               cleared = excluded.cleared, assists = excluded.assists,
               seconds = excluded.seconds""",
        *(one.contest_id, one.user_id, one.name, one.game_id, one.challenger, *one.result),
    )
