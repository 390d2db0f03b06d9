"""What the scheduler asks and records: which posts are due, what they say, and how they fared."""

from dataclasses import dataclass, field, replace

from bot.services.clock import Clock
from bot.services.daily.formats import format_of
from bot.services.modes.scoring import spans_of
from bot.storage import attempts, challenges, servers, standings
from bot.storage.attempts import Marks
from bot.storage.challenges import Challenge
from bot.storage.servers import Problem, Server
from bot.storage.shards import ALL_SHARDS, Shards
from bot.storage.standings import Line, Table
from bot.storage.transactions import Database, Transaction

_TOP = 5
_CHAMPIONS = _LEADERS = 3
_LAST_EDIT_SECONDS = 7 * 24 * 3600
"""This long after closing, a post that still cannot be edited is left as it is."""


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

    @property
    def moved(self) -> bool:
        """Whether the daily is still open, but set-up has moved the posts to another channel."""
        ours, wanted = self.challenge.channel_id, self.server.channel_id
        return bool(ours and wanted and ours != wanted) and not self.closed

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


class Posting:
    def __init__(self, database: Database, clock: Clock, shards: Shards = ALL_SHARDS) -> None:
        self._ours = shards.hold
        self._database = database
        self._clock = clock

    async def due(self) -> tuple[list[int], list[Challenge]]:
        """The servers that need a new challenge or post, and the challenges with a stale post."""
        async with self._database.transaction() as tx:
            now = self._clock()
            stale = await challenges.with_stale_posts(tx, closing_after=now - _LAST_EDIT_SECONDS)
            server_ids = await servers.due(tx, now)
        return [*filter(self._ours, server_ids)], [c for c in stale if self._ours(c.server_id)]

    async def compose(self, challenge: Challenge) -> Post:
        async with self._database.transaction() as tx:
            server = await servers.get(tx, challenge.server_id)
            week = spans_of(challenge.day).week
            post = Post(
                server,
                challenge,
                await standings.of_day(tx, challenge, format_of(challenge).most_named),
                previous=await challenges.before(tx, challenge),
                podium=[],
                closed=not challenge.is_open(self._clock()),
                leaders=tuple((await standings.of_span(tx, server.id, week, _LEADERS, None)).lines),
                marks=await attempts.marks_at(tx, challenge.id),
                days_in_a_row=await challenges.days_in_a_row(tx, challenge),
            )
            return await _looking_back(tx, post, post.previous) if post.previous else post

    async def sent(
        self,
        challenge: Challenge,
        channel_id: int,
        message_id: int,
        ping_failed: bool = False,
        in_words: bool = False,
    ) -> None:
        async with self._database.transaction(challenge.server_id) as tx:
            await challenges.set_post(tx, challenge.id, channel_id, message_id)
            await challenges.set_ping_failed(tx, challenge.id, ping_failed)
            await challenges.set_in_words(tx, challenge.id, in_words)
            await challenges.catch_up(tx, challenge)
            await servers.clear_problem(tx, challenge.server_id)

    async def edited(self, post: Post) -> None:
        async with self._database.transaction(post.server.id) as tx:
            await challenges.catch_up(tx, post.challenge)
            if post.server.problem and post.server.channel_id == post.challenge.channel_id:
                await servers.clear_problem(tx, post.server.id)

    async def failed(self, challenge: Challenge, channel_id: int, problem: Problem) -> bool:
        """Record why a post failed, for the `status` command. True if the problem is a new one."""
        async with self._database.transaction(challenge.server_id) as tx:
            gone = problem is Problem.CHANNEL_GONE
            server = await servers.get(tx, challenge.server_id)
            current = server.channel_id == channel_id and challenge.is_open(self._clock())
            if gone or problem is Problem.POST_DELETED:
                await challenges.forget_post(tx, challenge)
            elif not current and problem is not Problem.UNREACHABLE:
                await challenges.set_stale(tx, challenge.id, False)
            old_post_gone = problem is Problem.POST_DELETED and not current
            if server.channel_id != channel_id or server.problem is problem or old_post_gone:
                return False
            kept = None if gone else channel_id
            await servers.save(tx, replace(server, problem=problem, channel_id=kept))
            return True

    async def disown(self, challenge: Challenge) -> None:
        """Forget a post that another application sent. If the daily is open, a new one is due."""
        async with self._database.transaction(challenge.server_id) as tx:
            if challenge.is_open(self._clock()):
                await challenges.set_post(tx, challenge.id, None, None, posted=False)
            else:
                await challenges.forget_post(tx, challenge)

    async def role_deleted(self, server_id: int, role_id: int) -> None:
        """Mark the latest post as stale if the deleted role is the one that it pings.

        The role's id stays in the settings, so that `status` can say what became of the ping.
        """
        async with self._database.transaction(server_id) as tx:
            if (await servers.get(tx, server_id)).role_id == role_id:
                await challenges.set_latest_stale(tx, server_id)

    async def vouch(self, server_id: int, role_id: int) -> None:
        """Make this the role that posts ping, and that the reminder button may hand out."""
        async with self._database.transaction(server_id) as tx:
            await servers.save(tx, replace(await servers.get(tx, server_id), role_id=role_id))
            await servers.vouch(tx, server_id, role_id)
            await challenges.set_latest_stale(tx, server_id)

    async def set_needs_2fa(self, server_id: int, needed: bool) -> None:
        async with self._database.transaction(server_id) as tx:
            await servers.set_needs_2fa(tx, server_id, needed)


async def _looking_back(tx: Transaction, post: Post, previous: Challenge) -> Post:
    """The post, with what it says about the daily before it."""
    ended, server = _ended(previous, post.challenge).items(), post.server
    table = await standings.of_day(tx, previous, format_of(previous).most_named)
    marks = await attempts.marks_at(tx, previous.id)
    return replace(
        post,
        podium=await standings.podium(tx, previous, _TOP),
        previous_players=table.players,
        previous_lines=tuple(table.lines),
        previous_wins=await attempts.wins_by_try(tx, previous),
        previous_marks=marks,
        solvers=tuple(marks.solvers(place).solved for place in range(len(previous.puzzles))),
        champions={kind: await _champions(tx, server, span) for kind, span in ended},
        champion_counts={
            kind: await standings.leaders(tx, server.id, span) for kind, span in ended
        },
    )


def _ended(previous: Challenge, today: Challenge) -> dict[str, str]:
    """The week and the month, if they ended between two challenges, as in {"week": "2025-W07"}.

    Span keys of one kind sort in date order, so they are compared as strings.
    """
    before, now = spans_of(previous.day)._asdict(), spans_of(today.day)._asdict()
    return {kind: span for kind, span in before.items() if span < now[kind]}


async def _champions(tx: Transaction, server: Server, span: str) -> list[Line]:
    table = await standings.of_span(tx, server.id, span, _CHAMPIONS, None)
    return [line for line in table.lines if line.place == 1]
