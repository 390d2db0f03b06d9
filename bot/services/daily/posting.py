"""What the scheduler asks and records: which posts are due, what they say, and how they fared."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.services.clock import Clock
from bot.services.shards import ALL_SHARDS, Shards
from bot.storage import challenges, servers, standings
from bot.storage.challenges import Challenge
from bot.storage.database import Database
from bot.storage.servers import Problem, Server
from bot.storage.standings import Line, Table

_TOP = 5
_LAST_EDIT_SECONDS = 3600
"""This long after closing, a post that still cannot be edited is left as it is."""


@dataclass(frozen=True)
class Post:
    server: Server
    challenge: Challenge
    table: Table
    previous: Challenge | None
    podium: list[Line]


class Posting:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def due(self) -> tuple[list[int], list[Challenge]]:
        """The servers that need a new challenge or post, and the challenges with a stale post."""
        async with self._database.transaction() as tx:
            now = self._clock()
            stale = await challenges.with_stale_posts(tx, closing_after=now - _LAST_EDIT_SECONDS)
            return await servers.due(tx, now), stale

    async def compose(self, challenge: Challenge) -> Post:
        async with self._database.transaction() as tx:
            server = await servers.get(tx, challenge.server_id)
            table = await standings.of_day(tx, challenge, _TOP)
            previous = await challenges.before(tx, challenge)
            podium = await standings.podium(tx, previous, _TOP) if previous else []
        return Post(server, challenge, table, previous, podium)

    async def sent(self, challenge: Challenge, channel_id: int, message_id: int) -> None:
        async with self._database.transaction() as tx:
            await challenges.set_post(tx, challenge.id, channel_id, message_id)
            await challenges.catch_up(tx, challenge)
            await servers.clear_problem(tx, challenge.server_id)

    async def edited(self, post: Post) -> None:
        async with self._database.transaction() as tx:
            await challenges.catch_up(tx, post.challenge)
            if post.server.problem and post.server.channel_id == post.challenge.channel_id:
                await servers.clear_problem(tx, post.server.id)

    async def failed(self, challenge: Challenge, channel_id: int, problem: Problem) -> bool:
        """Note a problem for `status`. Returns whether it is news."""
        async with self._database.transaction() as tx:
            gone = problem is Problem.CHANNEL_GONE
            server = await servers.get(tx, challenge.server_id)
            current = server.channel_id == channel_id and challenge.is_open(self._clock())
            if gone or problem is Problem.POST_DELETED:
                await challenges.forget_post(tx, challenge)
            elif not current and problem is not Problem.UNREACHABLE:
                await challenges.set_stale(tx, challenge.id, False)
            if server.channel_id != channel_id or server.problem is problem:
                return False
            kept = None if gone else channel_id
            await servers.save(tx, replace(server, problem=problem, channel_id=kept))
            return True

    async def joined(self, server_id: int) -> None:
        async with self._database.transaction() as tx:
            await servers.set_left(tx, [server_id], None)

    async def left(self, server_id: int) -> None:
        async with self._database.transaction() as tx:
            await servers.set_left(tx, [server_id], self._clock())

    async def reconcile(self, server_ids: Collection[int], shards: Shards = ALL_SHARDS) -> None:
        """These shards have just these servers. Discord does not say what changed meanwhile."""
        async with self._database.transaction() as tx:
            known = set(filter(shards.hold, await servers.present(tx)))
            await servers.set_left(tx, known.difference(server_ids), self._clock())
            await servers.set_left(tx, server_ids, None)
