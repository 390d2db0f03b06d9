"""Running counts of results for the world's league, which is too large to count each time.

Each count is split over several rows, called stripes, and a player's id picks their stripe. So
players seldom wait for one another to update the same row.
"""

from typing import NamedTuple

from bot.storage.challenges import Challenge
from bot.storage.sets import SET_SIZE
from bot.storage.transactions import Transaction

_STRIPES = 64


class Solvers(NamedTuple):
    """How the players did on one puzzle."""

    solved: int
    ended: int


def _stripe(user_id: int) -> int:
    return (user_id >> 22) % _STRIPES


async def tally(
    tx: Transaction, challenge_id: int, user_id: int, solved: int, players: int
) -> None:
    """Add `players` to the count of those who finished the Five with `solved` puzzles solved."""
    await tx.run(
        """INSERT INTO tallies VALUES ($1, $2, $3, $4) ON CONFLICT (challenge_id, solved, stripe)
           DO UPDATE SET players = tallies.players + excluded.players""",
        *(challenge_id, solved, _stripe(user_id), players),
    )


async def spread(tx: Transaction, challenge: Challenge) -> list[int]:
    """How many players finished with none solved, with one, and so on."""
    sql = "SELECT solved, sum(players) FROM tallies WHERE challenge_id = $1 GROUP BY solved"
    counts = {solved: int(players) for solved, players in await tx.rows(sql, challenge.id)}
    return [counts.get(solved, 0) for solved in range(len(challenge.puzzles) + 1)]


async def count_ending(
    tx: Transaction, challenge_id: int, user_id: int, place: int, *, solved: bool
) -> None:
    await tx.run(
        """INSERT INTO puzzle_tallies AS t (challenge_id, place, stripe, ended, solved)
           VALUES ($1, $2, $3, 1, $4) ON CONFLICT (challenge_id, place, stripe)
           DO UPDATE SET ended = t.ended + 1, solved = t.solved + excluded.solved""",
        *(challenge_id, place, _stripe(user_id), solved),
    )


async def solvers(tx: Transaction, challenge_id: int, place: int) -> Solvers:
    (row,) = await tx.rows(
        """SELECT coalesce(sum(solved), 0), coalesce(sum(ended), 0) FROM puzzle_tallies
           WHERE challenge_id = $1 AND place = $2""",
        *(challenge_id, place),
    )
    return Solvers(*map(int, row))


async def take_out(tx: Transaction, user_id: int) -> None:
    """Subtract a player's attempts from every count that includes them."""
    await tx.run(
        """UPDATE tallies SET players = players - 1
           WHERE stripe = $1 AND (challenge_id, solved) IN (
               SELECT challenge_id, cleared FROM attempts
               WHERE user_id = $2 AND length(marks) = $3)""",
        *(_stripe(user_id), user_id, SET_SIZE),
    )
    await tx.run(
        """UPDATE puzzle_tallies AS t SET ended = ended - 1,
               solved = solved - CAST(substr(marks, CAST(place AS int) + 1, 1) = '+' AS int)
           FROM attempts a WHERE a.challenge_id = t.challenge_id AND a.user_id = $2
           AND stripe = $1 AND place < length(marks)""",
        *(_stripe(user_id), user_id),
    )
