"""Ids for the rows that posted buttons refer to, and hashes that stand in for a player's id."""

import hashlib
from secrets import randbits

from bot.storage.transactions import Transaction

_RANDOM_BITS = 20


async def new_id(tx: Transaction, table: str, now: float) -> int:
    """A new id for `table`, higher than any that it holds.

    The id comes from the clock and a random number, so a restored or new database does not reuse an
    id that an old button still carries.
    """
    highest = await tx.number(f"SELECT coalesce(max(id), 0) FROM {table}")
    return max(highest, int(now * 1000) << _RANDOM_BITS) + 1 + randbits(_RANDOM_BITS)


def mark_of(context: object, user_id: int) -> bytes:
    """A hash that stands in for a player's id, in the few rows that outlast their erased data.

    For example, such a mark stops a player from erasing their data to get a second attempt.
    """
    return hashlib.sha256(f"{context} {user_id}".encode()).digest()
