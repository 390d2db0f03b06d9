"""Standings. Each query stays on an index, so a long table costs about as much as a short one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.bowling.score import is_over
from bot.storage.attempts import Result, result_in
from bot.storage.challenges import Challenge
from bot.storage.contests import NAMESAKE
from bot.storage.tallies import spread as spread
from bot.storage.tallies import tally as tally
from bot.storage.transactions import Row, Transaction

Score = Result | int
"""A day's result, or the points of a span: a week, a month or all time."""


class Line(NamedTuple):
    place: int
    user_id: int
    name: str
    score: Score
    gave_up: bool = False
    points: int | None = None
    """The points that a day's result earned. None in other tables."""
    effort: tuple[int, int] | None = None
    """The assists and seconds behind a span's points."""
    playing: bool = False
    """In a contest, the player's attempt has not ended yet."""
    marks: str = ""
    """In a Five, + or - for each puzzle that has ended."""
    tied: bool = False
    """Another player has as many points in this span, perhaps one who is not shown."""
    solved: int | None = None
    """How many puzzles of the Five the player solved in this span. Only an export has it."""
    namesake: int = 1
    """2 for the second player here to have this name, and so on."""
    streak: int = 0
    """In a day's table, the streak that the player reached by scoring on that day."""


@dataclass(frozen=True)
class Table:
    lines: list[Line]
    """The top lines, followed by the asking player's line if it is not among them."""
    players: int


def _member(server_id: str, user_id: str) -> str:
    """The columns `name` and `namesake` of the member whom these two SQL expressions pick."""
    member = f"FROM members m WHERE m.server_id = {server_id} AND m.user_id = {user_id}"
    return f"""(SELECT name {member}) AS name,
        (SELECT (SELECT count(*) FROM members WHERE server_id = m.server_id AND name = m.name
                 AND (arrival, user_id) <= (m.arrival, m.user_id)) {member}) AS namesake"""


def placed(ranked: list[tuple[int, str, Score]]) -> list[Line]:
    """Give places to scores that are already sorted, best first. Equal scores share a place."""
    scores = [score for *_, score in ranked]
    return [Line(scores.index(score) + 1, user_id, name, score) for user_id, name, score in ranked]


class _Ranking(NamedTuple):
    """The rows of one table, and their order."""

    rows: str
    """The query's FROM and WHERE clauses."""
    values: tuple[object, ...]
    columns: str
    most: tuple[str, ...]
    """The columns to rank by, highest first. Ties go to fewer assists, and then to less time."""

    @property
    def keys(self) -> tuple[str, ...]:
        return (*self.most, "assists", "seconds")

    async def table(
        self,
        tx: Transaction,
        top: int,
        asker: int | None,
        line: Callable[[int, Row], Line],
        after: int | None = None,
    ) -> Table:
        """The first `top` lines, and the asker's own line.

        With `after`, it returns instead the next `top` players whose ids are above `after`, all
        with place 0. An export uses this to read a whole table in short transactions.
        """
        order = ", ".join(f"{key} DESC" if key in self.most else key for key in self.keys)
        select = f"SELECT {self.columns} {self.rows}"
        if after is not None:
            sql = f"{select} AND user_id > {self._blank(0)} ORDER BY user_id LIMIT {self._blank(1)}"
            page = await tx.rows(sql, *self.values, after, top)
            return Table([line(0, row) for row in page], len(page))
        rows = await tx.rows(f"{select} ORDER BY {order} LIMIT {self._blank(0)}", *self.values, top)
        places: dict[tuple[int, ...], int] = {}
        lines = [
            line(places.setdefault(tuple(row[key] for key in self.keys), number), row)
            for number, row in enumerate(rows, start=1)
        ]
        lacking = asker is not None and all(each.user_id != asker for each in lines)
        if lacking and (
            own := await tx.row(f"{select} AND user_id = {self._blank(0)}", *self.values, asker)
        ):
            lines.append(line(await self._ahead_of(tx, own) + 1, own))
        return Table(lines, await tx.number(f"SELECT count(*) {self.rows}", *self.values))

    async def _ahead_of(self, tx: Transaction, own: Row) -> int:
        """How many players rank above the row `own`.

        The query adds up one count for each ranking column (better in this column, and equal in
        those before it), so that each count reads one range of the index.
        """
        counts, level = [], ""
        for index, key in enumerate(self.keys):
            better = ">" if key in self.most else "<"
            counts.append(
                f"(SELECT count(*) {self.rows}{level} AND {key} {better} {self._blank(index)})"
            )
            level += f" AND {key} = {self._blank(index)}"
        sql = f"SELECT {' + '.join(counts)}"
        return await tx.number(sql, *self.values, *(own[key] for key in self.keys))

    def _blank(self, index: int) -> str:
        """The placeholder, such as $3, for a value that is passed after `self.values`."""
        return f"${len(self.values) + index + 1}"


async def of_day(
    tx: Transaction,
    challenge: Challenge,
    top: int,
    asker: int | None = None,
    after: int | None = None,
) -> Table:
    return await _of_day(tx, challenge, "", top, asker, after)


async def solvers_of(tx: Transaction, challenge: Challenge, place: int, top: int) -> Table:
    """Those who solved the puzzle at that place in a Five."""
    return await _of_day(tx, challenge, f"AND substr(marks, {place + 1:d}, 1) = '+'", top)


async def milestones(tx: Transaction, challenge: Challenge, top: int) -> Table:
    """Those who reached a streak of 7, 14 and so on by scoring in this daily."""
    return await _of_day(tx, challenge, "AND streak > 0 AND streak % 7 = 0", top)


async def _of_day(
    tx: Transaction,
    challenge: Challenge,
    condition: str,
    top: int,
    asker: int | None = None,
    after: int | None = None,
) -> Table:
    def line(place: int, row: Row) -> Line:
        # In a Five, resigning only misses one puzzle, and does not give up the attempt.
        gave_up = row["outcome"] == "resigned" and not row["marks"]
        found = Line(place, row["user_id"], row["name"], result_in(row), gave_up, row["points"])
        return found._replace(marks=row["marks"], namesake=row["namesake"], streak=row["streak"])

    columns = f"""*, (SELECT outcome FROM games WHERE id = game_id) AS outcome,
        {_member("(SELECT server_id FROM challenges WHERE id = $1)", "a.user_id")}"""
    rows = f"FROM attempts a WHERE challenge_id = $1 AND hidden = 0 {condition}"
    most = ("points", "cleared", "has_result")
    return await _Ranking(rows, (challenge.id,), columns, most).table(tx, top, asker, line, after)


async def of_span(
    tx: Transaction,
    server_id: int,
    span: str,
    top: int,
    asker: int | None,
    after: int | None = None,
) -> Table:
    def line(place: int, row: Row) -> Line:
        effort = (row["assists"], row["seconds"])
        found = Line(place, row["user_id"], row["name"], row["points"], effort=effort)
        return found._replace(tied=bool(row["tied"]), namesake=row["namesake"])

    columns = f"""*, {_member("t.server_id", "t.user_id")},
        EXISTS (SELECT 1 FROM totals WHERE server_id = t.server_id AND span = t.span
                AND points = t.points AND user_id != t.user_id) AS tied"""
    rows = "FROM totals t WHERE server_id = $1 AND span = $2 AND points > 0"
    return await _Ranking(rows, (server_id, span), columns, ("points",)).table(
        tx, top, asker, line, after
    )


async def leaders(tx: Transaction, server_id: int, span: str) -> int:
    """How many players share first place in a span's table."""
    return await tx.number(
        """SELECT count(*) FROM totals WHERE server_id = $1 AND span = $2 AND points > 0
           AND (points, assists, seconds) = (
               SELECT points, assists, seconds FROM totals WHERE server_id = $1 AND span = $2
               ORDER BY points DESC, assists, seconds LIMIT 1)""",
        *(server_id, span),
    )


async def of_contest(
    tx: Transaction, contest_id: int, top: int, asker: int | None = None, *, closed: bool = False
) -> Table:
    def line(place: int, row: Row) -> Line:
        outcome = row["outcome"]
        if row["rolls"] is not None:
            outcome = "bowled" if is_over(tuple(map(int, row["rolls"].split()))) else "resigned"
        gave_up, playing = outcome == "resigned", not (outcome or closed or row["challenger"])
        found = Line(place, row["user_id"], row["name"], result_in(row), gave_up, playing=playing)
        return found._replace(namesake=row["namesake"])

    columns = f"""*, {NAMESAKE}, (SELECT outcome FROM games WHERE id = game_id) AS outcome,
        (SELECT rolls FROM lanes WHERE id = game_id AND ended_at IS NOT NULL) AS rolls"""
    rows = "FROM contestants c WHERE contest_id = $1"
    return await _Ranking(rows, (contest_id,), columns, ("cleared",)).table(tx, top, asker, line)


async def spans_led_by(tx: Transaction, server_id: int, user_id: int) -> list[str]:
    rows = await tx.rows(
        """SELECT span FROM totals t WHERE server_id = $1 AND user_id = $2 AND points > 0
           AND (points, assists, seconds) = (
               SELECT points, assists, seconds FROM totals
               WHERE server_id = t.server_id AND span = t.span
               ORDER BY points DESC, assists, seconds LIMIT 1)""",
        *(server_id, user_id),
    )
    return [row["span"] for row in rows]
