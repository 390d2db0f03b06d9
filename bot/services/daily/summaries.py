"""What a post says about one day. Each format makes its own kind of summary."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Self

from bot.services.modes.scoring import spans_of
from bot.storage import attempts, standings
from bot.storage.attempts import Marks
from bot.storage.challenges import Challenge
from bot.storage.standings import Line, Table
from bot.storage.transactions import Transaction

_LEADERS = _MOST_SOLVERS = 3


@dataclass(frozen=True)
class Summary(ABC):
    challenge: Challenge
    table: Table
    """The top of the day's standings."""

    @abstractmethod
    def has_finished(self, line: Line) -> bool: ...

    @property
    def finishers(self) -> int:
        return sum(map(self.has_finished, self.table.lines))

    def with_at_most(self, names: int) -> Self:
        return replace(self, table=replace(self.table, lines=self.table.lines[:names]))


@dataclass(frozen=True)
class DealSummary(Summary):
    wins: dict[int, int]
    """For each try number, how many players won on that try."""
    leaders: list[Line]
    """The top of the table for this day's week."""

    def has_finished(self, line: Line) -> bool:
        return bool(line.points or line.gave_up)


@dataclass(frozen=True)
class SetSummary(Summary):
    marks: Marks
    solvers: list[Line]
    """Who solved the puzzle that is stored as the hardest. Empty if more than three did."""

    def has_finished(self, line: Line) -> bool:
        return len(line.marks) == len(self.challenge.puzzles)

    @property
    def finishers(self) -> int:
        """Counted from all the marks, since players who have not finished may fill the table."""
        whole = len(self.challenge.puzzles)
        return sum(players for marks, players in self.marks.items() if len(marks) == whole)


async def of_a_deal(tx: Transaction, challenge: Challenge, table: Table) -> DealSummary:
    week = spans_of(challenge.day).week
    leaders = await standings.of_span(tx, challenge.server_id, week, _LEADERS, None)
    return DealSummary(challenge, table, await attempts.wins_by_try(tx, challenge), leaders.lines)


async def of_a_set(tx: Transaction, challenge: Challenge, table: Table) -> SetSummary:
    marks, place, solvers = await attempts.marks_at(tx, challenge.id), challenge.hardest, []
    if place is not None and marks.solvers(place).solved <= _MOST_SOLVERS:
        solvers = (await standings.solvers_of(tx, challenge, place, _MOST_SOLVERS)).lines
    return SetSummary(challenge, table, marks, solvers)
