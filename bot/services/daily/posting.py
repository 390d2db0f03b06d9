"""What the scheduler asks and records: which posts are due, what they say, and how they fared."""

from dataclasses import dataclass, field, replace

from bot.services.clock import Clock
from bot.services.daily.formats import format_of
from bot.services.daily.summaries import Summary
from bot.services.modes.scoring import spans_of
from bot.storage import challenges, servers, standings
from bot.storage.challenges import Challenge
from bot.storage.members import PODIUM
from bot.storage.servers import Problem, Server
from bot.storage.shards import ALL_SHARDS, Shards
from bot.storage.standings import Line, Table
from bot.storage.transactions import Database, Transaction

_CHAMPIONS, _MILESTONES = 3, 25
_LAST_EDIT_SECONDS = 7 * 24 * 3600
"""This long after closing, a post that still cannot be edited is left as it is."""


@dataclass(frozen=True)
class DailyPost:
    server: Server
    today: Summary
    closed: bool = False
    days_in_a_row: int = 0
    """The server's streak."""
    last: Summary | None = None
    """The daily before this one."""
    milestones: Table = field(default_factory=lambda: Table([], 0))
    """Those who reached a streak of 7, 14 and so on in that daily."""
    champions: dict[str, list[Line]] = field(default_factory=dict)
    """The champions of the `week` and the `month`, if either ended with that daily."""
    champion_counts: dict[str, int] = field(default_factory=dict)
    """How many champions each of those has, including any that `champions` leaves out."""

    @property
    def challenge(self) -> Challenge:
        return self.today.challenge

    @property
    def moved(self) -> bool:
        """Whether the daily is still open, but set-up has moved the posts to another channel."""
        ours, wanted = self.challenge.channel_id, self.server.channel_id
        return bool(ours and wanted and ours != wanted) and not self.closed

    @property
    def follows_yesterday(self) -> bool:
        return self.last is not None and (self.challenge.day - self.last.challenge.day).days == 1

    @property
    def features_today(self) -> bool:
        """Whether this daily has the post's one long list. If not, the daily before it has."""
        has_a_past = self.last and self.last.table.players
        return self.closed or self.today.finishers >= PODIUM or not has_a_past

    def with_at_most(self, names: int) -> "DailyPost":
        """The same post with no list of more than that many names, but for a podium."""
        return replace(
            self,
            today=self.today.with_at_most(max(PODIUM, names)),
            last=self.last and self.last.with_at_most(max(PODIUM, names)),
            milestones=replace(self.milestones, lines=self.milestones.lines[:names]),
            champions={kind: each[:names] for kind, each in self.champions.items()},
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

    async def draft(self, challenge: Challenge) -> DailyPost:
        async with self._database.transaction() as tx:
            post = DailyPost(
                await servers.get(tx, challenge.server_id),
                await _summary(tx, challenge),
                closed=not challenge.is_open(self._clock()),
                days_in_a_row=await challenges.days_in_a_row(tx, challenge),
            )
            previous = await challenges.before(tx, challenge)
            return await _looking_back(tx, post, previous) if previous else post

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

    async def edited(self, post: DailyPost) -> None:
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


async def _summary(tx: Transaction, challenge: Challenge) -> Summary:
    format_ = format_of(challenge)
    table = await standings.of_day(tx, challenge, format_.most_named)
    return await format_.summary(tx, challenge, table)


async def _looking_back(tx: Transaction, post: DailyPost, previous: Challenge) -> DailyPost:
    """The post, with what it says about the daily before it."""
    ended, server = _ended(previous, post.challenge).items(), post.server
    return replace(
        post,
        last=await _summary(tx, previous),
        milestones=await standings.milestones(tx, previous, _MILESTONES),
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
