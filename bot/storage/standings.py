"""Standings. Each query stays on an index, so a long table costs about as much as a short one."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.storage.attempts import Result, result_in
from bot.storage.challenges import Challenge
from bot.storage.database import Row, Transaction
from bot.storage.members import PODIUM

Score = Result | int
"""A day's result, or the points of a longer span."""


class Line(NamedTuple):
    place: int
    user_id: int
    name: str
    score: Score
    gave_up: bool = False


@dataclass(frozen=True)
class Table:
    lines: list[Line]
    """The first few, and then the asker's if it is not among them."""
    players: int


def placed(ranked: list[tuple[int, str, Score]]) -> list[Line]:
    """Equal scores share a place."""
    scores = [score for *_, score in ranked]
    return [Line(scores.index(score) + 1, user_id, name, score) for user_id, name, score in ranked]


def _lacks(lines: list[Line], user_id: int | None) -> bool:
    return user_id is not None and all(line.user_id != user_id for line in lines)


def _day_line(place: int, row: Row) -> Line:
    return Line(place, row["user_id"], row["name"], result_in(row), row["outcome"] == "resigned")


async def of_day(
    tx: Transaction, challenge: Challenge, top: int, asker: int | None = None
) -> Table:
    listed = "FROM attempts a WHERE challenge_id = ? AND hidden = 0"
    select = f"""SELECT *, (SELECT name FROM members WHERE server_id = ? AND user_id = a.user_id)
                 AS name, (SELECT outcome FROM games WHERE id = game_id) AS outcome {listed}"""
    ids = (challenge.server_id, challenge.id)
    rows = await tx.rows(f"{select} ORDER BY cleared DESC, assists, seconds LIMIT ?", *ids, top)
    lines = placed([(row["user_id"], row["name"], result_in(row)) for row in rows])
    lines = [_day_line(line.place, row) for line, row in zip(lines, rows, strict=True)]
    if _lacks(lines, asker) and (own := await tx.row(f"{select} AND user_id = ?", *ids, asker)):
        result = result_in(own)
        ahead = await tx.number(
            f"""SELECT (SELECT count(*) {listed} AND cleared > ?) +
                (SELECT count(*) {listed} AND cleared = ? AND (assists, seconds) < (?, ?))""",
            *(challenge.id, result.cleared, challenge.id, *result),
        )
        lines.append(_day_line(ahead + 1, own))
    return Table(lines, await tx.number(f"SELECT count(*) {listed}", challenge.id))


async def podium(tx: Transaction, challenge: Challenge, most: int) -> list[Line]:
    lines = (await of_day(tx, challenge, most)).lines
    scored = [line for line in lines if isinstance(line.score, Result) and line.score.cleared]
    return [line for line in scored if line.place <= PODIUM]


async def of_span(tx: Transaction, server_id: int, span: str, top: int, asker: int) -> Table:
    listed = "WHERE server_id = ? AND span = ? AND points > ?"
    count = f"SELECT count(*) FROM totals {listed}"
    select = f"SELECT * FROM totals CROSS JOIN members USING (server_id, user_id) {listed}"
    ids = (server_id, span)
    rows = await tx.rows(f"{select} ORDER BY points DESC LIMIT ?", *ids, 0, top)
    lines = placed([(row["user_id"], row["name"], row["points"]) for row in rows])
    if _lacks(lines, asker) and (own := await tx.row(f"{select} AND user_id = ?", *ids, 0, asker)):
        ahead = await tx.number(count, *ids, own["points"])
        lines.append(Line(ahead + 1, asker, own["name"], own["points"]))
    return Table(lines, await tx.number(count, *ids, 0))
