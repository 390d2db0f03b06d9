"""Each league's settings for the daily. A league is a server, or the world."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.rules.variants import SUIT_ELEVENS, VARIANTS, Variant
from bot.storage.transactions import Transaction

WORLD = -1
"""The id of the league for all who play outside the bot's servers. No other id or lock uses -1."""
THE_FIVE, THE_WEEK = "five", "week"
"""Two of the games that a league can play. The others are named by their variants' keys."""
CLOCK_SLACK_SECONDS = 12 * 3600
"""A challenge that opened further than this in the future was dealt by a wrong clock."""


class Problem(StrEnum):
    CHANNEL_GONE = "channel gone"
    FORBIDDEN = "forbidden"
    POST_DELETED = "post deleted"
    THREAD_ARCHIVED = "thread archived"
    THREAD_LOCKED = "thread locked"
    THREAD_NOT_JOINED = "thread not joined"
    UNREACHABLE = "unreachable"


@dataclass(frozen=True)
class Server:
    """A league's settings. The defaults are those of a server that was never set up.

    `variant`, `weekly` and `five` together store one choice, the game, and stay separate because
    the constructor was released that way. Read the choice as `game`, and change it with `playing`.
    """

    id: int
    zone: str = "UTC"
    minute: int = 0
    variant: Variant = SUIT_ELEVENS
    channel_id: int | None = None
    role_id: int | None = None
    problem: Problem | None = None
    weekly: bool = False
    reminds: bool = False
    """The post has a button that gives and takes the role."""
    language: str | None = None
    vouched_role_id: int | None = None
    """A role that is safe to hand out: the bot made it, or an admin said it opens no channel."""
    needs_2fa: bool = False
    """Discord refused the last role change because the bot's host has no two-factor login."""
    five: bool = False
    paused_channel_id: int | None = None
    """While the posts are turned off, the channel that they used to go to."""

    @property
    def was_set_up(self) -> bool:
        return self != Server(self.id)

    @property
    def game(self) -> str:
        return THE_FIVE if self.five else THE_WEEK if self.weekly else self.variant.key

    def posting_in(self, channel_id: int | None) -> "Server":
        return replace(self, channel_id=channel_id, paused_channel_id=None, problem=None)

    def playing(self, game: str) -> "Server":
        variant = VARIANTS.get(game, SUIT_ELEVENS)
        return replace(self, variant=variant, weekly=game == THE_WEEK, five=game == THE_FIVE)


_UNTIL_SET_UP = {WORLD: Server(WORLD).playing(THE_FIVE)}


async def get(tx: Transaction, server_id: int) -> Server:
    row = await tx.row("SELECT * FROM servers WHERE id = $1", server_id)
    if row is None:
        return _UNTIL_SET_UP.get(server_id, Server(server_id))
    return Server(
        id=server_id,
        zone=row["zone"],
        minute=row["minute"],
        channel_id=row["channel_id"],
        role_id=row["role_id"],
        problem=row["problem"] and Problem(row["problem"]),
        reminds=bool(row["reminds"]),
        language=row["language"],
        vouched_role_id=row["vouched_role_id"],
        needs_2fa=bool(row["needs_2fa"]),
        paused_channel_id=row["paused_channel_id"],
    ).playing(row["game"])


async def is_known(tx: Transaction, server_id: int) -> bool:
    return await tx.row("SELECT 1 FROM servers WHERE id = $1", server_id) is not None


async def add_missing(tx: Transaction, server_ids: Collection[int]) -> None:
    """Give the default settings to each of these servers that has no row yet."""
    await tx.run_each(
        """INSERT INTO servers (id, zone, minute, game) VALUES ($1, $2, $3, $4)
           ON CONFLICT DO NOTHING""",
        [(each.id, each.zone, each.minute, each.game) for each in map(Server, server_ids)],
    )


async def save(tx: Transaction, server: Server) -> None:
    """Store the settings, except `vouched_role_id` and `needs_2fa`, which outlast a set-up."""
    await add_missing(tx, [server.id])
    await tx.update(
        "servers",
        id=server.id,
        zone=server.zone,
        minute=server.minute,
        game=server.game,
        channel_id=server.channel_id,
        role_id=server.role_id,
        problem=server.problem,
        reminds=server.reminds,
        language=server.language,
        paused_channel_id=server.paused_channel_id,
    )


async def unwelcomed(tx: Transaction) -> set[int]:
    """The servers that may have added only the commands, and get a welcome if they add the bot."""
    return {row["id"] for row in await tx.rows("SELECT id FROM servers WHERE unwelcomed = 1")}


async def set_welcomed(tx: Transaction, server_ids: Collection[int]) -> None:
    sql = "UPDATE servers SET unwelcomed = 0 WHERE id = $1"
    await tx.run_each(sql, [(server_id,) for server_id in server_ids])


async def vouch(tx: Transaction, server_id: int, role_id: int) -> None:
    await tx.run("UPDATE servers SET vouched_role_id = $1 WHERE id = $2", role_id, server_id)


async def set_needs_2fa(tx: Transaction, server_id: int, needed: bool) -> None:
    await tx.run("UPDATE servers SET needs_2fa = $1 WHERE id = $2", needed, server_id)


async def clear_problem(tx: Transaction, server_id: int) -> None:
    await tx.run("UPDATE servers SET problem = NULL WHERE id = $1", server_id)


async def application(tx: Transaction) -> int | None:
    """The id of the Discord application that the servers have added, if one is recorded."""
    row = await tx.row("SELECT id FROM application")
    return row["id"] if row else None


async def set_application(tx: Transaction, application_id: int) -> None:
    await tx.run("DELETE FROM application")
    await tx.insert("application", id=application_id)


async def present(tx: Transaction) -> set[int]:
    sql = "SELECT id FROM servers WHERE left_at IS NULL AND id != $1"
    return {row["id"] for row in await tx.rows(sql, WORLD)}


async def set_left(tx: Transaction, server_ids: Collection[int], left_at: float | None) -> None:
    sql = "UPDATE servers SET left_at = $1 WHERE id = $2"
    await tx.run_each(sql, [(left_at, server_id) for server_id in server_ids])


async def due(tx: Transaction, now: float) -> list[int]:
    """The servers that need a post, or a new challenge.

    A server without posts gets a new challenge only if its last one was played or posted, or if a
    member holds a spare day. That is enough to end the streaks of absent players, and to mark the
    last post as closed.
    """
    rows = await tx.rows(
        """SELECT s.id FROM servers s
           LEFT JOIN challenges c ON c.id =
               (SELECT id FROM challenges WHERE server_id = s.id ORDER BY number DESC LIMIT 1)
           WHERE s.left_at IS NULL AND CASE
               WHEN s.channel_id IS NOT NULL THEN c.id IS NULL OR c.closes_at <= $1 OR c.posted = 0
                                                OR c.opened_at > $2
               ELSE c.closes_at <= $3 AND (c.message_id IS NOT NULL
                   OR EXISTS (SELECT 1 FROM attempts WHERE challenge_id = c.id)
                   OR EXISTS (SELECT 1 FROM members WHERE server_id = s.id AND spare = 1))
           END""",
        *(now, now + CLOCK_SLACK_SECONDS, now),
    )
    return [row["id"] for row in rows]
