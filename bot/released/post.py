"""The released record of a daily's post, which had the fields of both formats.

It offers all that the bot reads from a `DailyPost`, so every function that took it still does.
"""

from dataclasses import dataclass, field, replace

from bot.services.daily.posting import DailyPost
from bot.services.daily.summaries import DealSummary, SetSummary, Summary
from bot.storage import standings
from bot.storage.attempts import Marks
from bot.storage.challenges import Challenge
from bot.storage.members import PODIUM
from bot.storage.servers import Server
from bot.storage.standings import Line, Table
from bot.storage.transactions import Transaction

_TOP = 5


@dataclass(frozen=True)
class Post:
    server: Server
    challenge: Challenge
    table: Table
    previous: Challenge | None
    podium: list[Line]
    closed: bool = False
    previous_players: int = 0
    previous_wins: dict[int, int] = field(default_factory=dict)
    """For each try number, how many players won the previous challenge on that try."""
    champions: dict[str, list[Line]] = field(default_factory=dict)
    """The champions of the `week` and the `month`, if either ended with the previous challenge."""
    champion_counts: dict[str, int] = field(default_factory=dict)
    """How many champions each of those has, including any that `champions` leaves out."""
    solvers: tuple[int, ...] = ()
    """How many players solved each puzzle, if the previous challenge was a Five."""
    leaders: tuple[Line, ...] = ()
    """The top of this week's table so far."""
    marks: Marks = field(default_factory=Marks)
    previous_marks: Marks = field(default_factory=Marks)
    previous_lines: tuple[Line, ...] = ()
    days_in_a_row: int = 0
    """The server's streak."""

    moved, features_today = DailyPost.moved, DailyPost.features_today
    follows_yesterday = DailyPost.follows_yesterday
    milestones = Table([], 0)

    @property
    def today(self) -> Summary:
        if self.challenge.puzzles:
            return SetSummary(self.challenge, self.table, self.marks, [])
        return DealSummary(self.challenge, self.table, {}, [*self.leaders])

    @property
    def last(self) -> Summary | None:
        if not self.previous:
            return None
        table = Table([*self.previous_lines] or self.podium, self.previous_players)
        if self.previous.puzzles:
            return SetSummary(self.previous, table, self.previous_marks, [])
        return DealSummary(self.previous, table, self.previous_wins, [])

    def with_at_most(self, lines: int) -> "Post":
        table = replace(self.table, lines=self.table.lines[:lines])
        champions = {kind: each[:lines] for kind, each in self.champions.items()}
        return replace(
            self,
            table=table,
            podium=self.podium[:lines],
            champions=champions,
            leaders=self.leaders[:lines],
            previous_lines=self.previous_lines[:lines],
        )


def from_draft(draft: DailyPost, leaders: list[Line]) -> Post:
    today, last = draft.today, draft.last
    before = last.table if last else Table([], 0)
    marks = last.marks if isinstance(last, SetSummary) else Marks()
    places = range(len(last.challenge.puzzles) if last else 0)
    return Post(
        draft.server,
        today.challenge,
        today.table,
        last.challenge if last else None,
        [line for line in before.lines[:_TOP] if line.points and line.place <= PODIUM],
        draft.closed,
        before.players,
        last.wins if isinstance(last, DealSummary) else {},
        draft.champions,
        draft.champion_counts,
        tuple(marks.solvers(place).solved for place in places),
        tuple(leaders),
        today.marks if isinstance(today, SetSummary) else Marks(),
        marks,
        tuple(before.lines),
        draft.days_in_a_row,
    )


async def podium(tx: Transaction, challenge: Challenge, most: int) -> list[Line]:
    lines = (await standings.of_day(tx, challenge, most)).lines
    return [line for line in lines if line.points and line.place <= PODIUM]
