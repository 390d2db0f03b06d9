"""What the scheduler asks and records: which posts are due, what they say, and how they fared."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from bot.services.clock import Clock
from bot.services.modes.scoring import spans_of
from bot.storage import attempts, challenges, servers, standings
from bot.storage.challenges import Challenge
from bot.storage.servers import Problem, Server
from bot.storage.shards import ALL_SHARDS, Shards
from bot.storage.standings import Line, Table
from bot.storage.transactions import Database, Transaction

_TOP = 5
_CHAMPIONS = 3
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
    """How many won on each try."""
    champions: dict[str, list[Line]] = field(default_factory=dict)
    """Of the `week` and the `month`, if one ended with the previous challenge."""

    def with_at_most(self, lines: int) -> "Post":
        table = replace(self.table, lines=self.table.lines[:lines])
        champions = {kind: each[:lines] for kind, each in self.champions.items()}
        return replace(self, table=table, podium=self.podium[:lines], champions=champions)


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
            table = await standings.of_day(tx, challenge, _TOP)
            post = Post(server, challenge, table, None, [], not challenge.is_open(self._clock()))
            if previous := await challenges.before(tx, challenge):
                post = replace(
                    post,
                    previous=previous,
                    podium=await standings.podium(tx, previous, _TOP),
                    previous_players=(await standings.of_day(tx, previous, 0)).players,
                    previous_wins=await attempts.wins_by_try(tx, previous),
                    champions=await _champions(tx, previous, challenge),
                )
        return post

    async def sent(self, challenge: Challenge, channel_id: int, message_id: int) -> None:
        async with self._database.transaction(challenge.server_id) as tx:
            await challenges.set_post(tx, challenge.id, channel_id, message_id)
            await challenges.catch_up(tx, challenge)
            await servers.clear_problem(tx, challenge.server_id)

    async def edited(self, post: Post) -> None:
        async with self._database.transaction(post.server.id) as tx:
            await challenges.catch_up(tx, post.challenge)
            if post.server.problem and post.server.channel_id == post.challenge.channel_id:
                await servers.clear_problem(tx, post.server.id)

    async def failed(self, challenge: Challenge, channel_id: int, problem: Problem) -> bool:
        """Note a problem for `status`. Returns whether it is news."""
        async with self._database.transaction(challenge.server_id) as tx:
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
            await servers.set_left(tx, set(server_ids) - known, None)


async def _champions(
    tx: Transaction, previous: Challenge, today: Challenge
) -> dict[str, list[Line]]:
    champions = {}
    for kind, span in spans_of(previous.day)._asdict().items():
        if span not in spans_of(today.day):
            table = await standings.of_span(tx, today.server_id, span, _CHAMPIONS, None)
            champions[kind] = [line for line in table.lines if line.place == 1]
    return champions
